import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { startBuiltServer } from "./built-server.ts";
import { QUIETLY, run } from "./checkout.ts";
import { temporaryFolder } from "./environment.ts";

export const MANIFEST = JSON.parse(readFileSync("package.json", "utf8"));

/** Returns the prefix under which it is installed. */
export async function install(source: string): Promise<string> {
  const prefix = temporaryFolder();
  await run(
    "npm",
    ["install", "--global", "--install-links", "--allow-git=root", "--prefix", prefix, ...QUIETLY, source],
    { cwd: prefix },
  );
  return prefix;
}

export async function expectBothCommands(prefix: string): Promise<void> {
  for (const name of ["nsnipes", "nsnipes-server"]) {
    expect((await run(join(prefix, "bin", name), ["--version"])).stdout.trim()).to.equal(MANIFEST.version);
    expect((await run(join(prefix, "bin", name), ["--help"])).stdout).to.contain(`Usage: ${name} `);
  }
  const server = await startBuiltServer({}, [join(prefix, "bin/nsnipes-server")], { cwd: prefix });
  const page = await (await fetch(server.url)).text().finally(server.stop);
  expect(page).to.contain("<title>NSnipes");
  expect(readdirSync(join(prefix, "lib/node_modules/nsnipes/node_modules"))).not.to.contain("esbuild");
}
