import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "chai";

/** For each folder of the source, the other folders that its own files import, types included. */
function folderImports(): Map<string, Set<string>> {
  const imports = new Map<string, Set<string>>();
  for (const root of ["shared", "server", "client"]) {
    for (const name of readdirSync(root, { recursive: true, encoding: "utf8" }).filter((name) =>
      /\.[jt]s$/.test(name),
    )) {
      const folder = dirname(join(root, name));
      const targets = imports.get(folder) ?? new Set();
      for (const [, path] of readFileSync(join(root, name), "utf8").matchAll(/(?:from |import\(?\s*)"(\.[^"]+)"/g))
        targets.add(dirname(join(folder, path!)));
      targets.delete(folder);
      imports.set(folder, targets);
    }
  }
  return imports;
}

describe("the source's folders", () => {
  it("form layers: none imports itself by way of others", () => {
    const imports = folderImports();
    const cycles: string[] = [];
    const done = new Set<string>();
    const visit = (folder: string, path: string[]): void => {
      if (path.includes(folder)) cycles.push([...path.slice(path.indexOf(folder)), folder].join(" → "));
      else if (!done.has(folder)) for (const target of imports.get(folder) ?? []) visit(target, [...path, folder]);
      done.add(folder);
    };
    for (const folder of imports.keys()) visit(folder, []);
    expect(imports.get(join("server", "rooms"))).to.include(join("shared", "match"));
    expect(cycles).to.deep.equal([]);
  });
});
