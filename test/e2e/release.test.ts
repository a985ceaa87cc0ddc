import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect } from "chai";
import { copyCheckout, run } from "../support/checkout.ts";
import { describeOnUnix } from "../support/programs.ts";
import { RELEASE } from "../support/server.ts";

describeOnUnix("the release hash", () => {
  it("follows the rules, and not their comments or line ends", async () => {
    const folder = await copyCheckout();
    symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
    const tuning = join(folder, "shared/games/snipes/rules/tuning.ts");
    const releaseAfter = async (edit: (source: string) => string) => {
      writeFileSync(tuning, edit(readFileSync(tuning, "utf8")));
      await run("npm", ["run", "build"], { cwd: folder });
      return /release: "(\w+)"/.exec(readFileSync(join(folder, "dist/server.js"), "utf8"))![1];
    };
    expect(await releaseAfter((source) => `/** A remark. */\n${source}`.replaceAll("\n", "\r\n"))).to.equal(RELEASE);
    expect(await releaseAfter((source) => source.replace("lives: 5", "lives: 6"))).to.not.equal(RELEASE);
  });
});
