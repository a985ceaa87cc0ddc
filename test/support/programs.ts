import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Looks on the PATH, and then in the other folders. */
export const findProgram = (name: string, ...others: string[]): string | undefined =>
  [...(process.env.PATH ?? "").split(delimiter), ...others].map((folder) => join(folder, name)).find(existsSync);

/** Returns a `describe` whose tests are pending without the programs they need, except in CI, where that fails. */
export const describeNeeding =
  (isInstalled: boolean, programs: string) =>
  (title: string, tests: (this: Mocha.Suite) => void): void => {
    if (isInstalled) describe(title, tests);
    else if (process.env.CI !== "true") describe.skip(`${title} (needs ${programs})`, tests);
    else {
      it(title, () => {
        throw new Error(`This needs ${programs}`);
      });
    }
  };

/** For tests that send signals, or need a POSIX shell or symbolic links. */
export const describeOnUnix = describeNeeding(process.platform !== "win32", "Linux or macOS");
export const describeOnLinux = describeNeeding(process.platform === "linux", "Linux");
