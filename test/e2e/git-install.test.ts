import { copyCheckout, run } from "../support/checkout.ts";
import { expectBothCommands, install } from "../support/installing.ts";
import { describeOnUnix } from "../support/programs.ts";

describeOnUnix("the installed package", () => {
  it("has both commands, from a git URL", async () => {
    const cwd = await copyCheckout();
    const commit = "git init -q && git add . && git -c user.name=A -c user.email=a@example.com commit -qm Copy";
    await run("sh", ["-c", commit], { cwd });
    await expectBothCommands(await install(`git+file://${cwd}`));
  }).timeout(600_000);
});
