import { copyFileSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { temporaryFolder } from "./environment.ts";
import { RELEASE } from "./server.ts";

/** The built server as another release, with some numbers of its tuning changed. It is outside dist, which tests share. */
export function bundleOfRelease(release: string, tuning: Record<string, number> = {}): string {
  const folder = temporaryFolder();
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  symlinkSync(resolve("dist/public"), join(folder, "public"));
  copyFileSync("dist/sqlite-thread.js", join(folder, "sqlite-thread.js"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  let code = readFileSync("dist/server.js", "utf8").replaceAll(RELEASE, release);
  for (const [name, value] of Object.entries(tuning)) {
    const changed = code.replace(new RegExp(`\\b${name}: \\d+`, "g"), `${name}: ${value}`);
    if (changed === code) throw new Error(`The server has no tuning named ${name}.`);
    code = changed;
  }
  const bundle = join(folder, "server.js");
  writeFileSync(bundle, code);
  return bundle;
}
