import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { temporaryFolder } from "./environment.ts";
import { eventuallyShows, SPARINGLY_MS, type Wanted } from "./eventually.ts";
import { describeNeeding, findProgram } from "./programs.ts";

const MODES = ["alternate_on", "cursor_flag", "wrap_flag", "keypad_cursor_flag", "mouse_any_flag", "pane_title"];

export const hasTmux = findProgram("tmux") !== undefined;

export const describeWithTmux = describeNeeding(hasTmux, "tmux: sudo apt-get install tmux");

/** A shell in a tmux server of its own. It is `sh`, since bash would repair a terminal that was left broken. */
export class Pane {
  readonly folder = temporaryFolder();
  readonly socket = join(this.folder, "tmux");
  private commands = 0;

  static async open(environment: Record<string, string> = {}, cols = 80, rows = 25): Promise<Pane> {
    const pane = new Pane();
    const PATH = `${dirname(process.execPath)}:${process.env.PATH}`;
    const variables = { PATH, HOME: pane.folder, TERM: "screen", PS1: "$ ", ...environment };
    const shell = ["env", "-i", ...Object.entries(variables).map((pair) => pair.join("=")), "sh", "-i"];
    await pane.tmux("new-session", "-d", "-x", `${cols}`, "-y", `${rows}`, "-c", pane.folder, ...shell);
    await pane.waitFor("$");
    return pane;
  }

  async tmux(...words: string[]): Promise<string> {
    return (await promisify(execFile)("tmux", ["-u", "-f", "/dev/null", "-S", this.socket, ...words])).stdout;
  }

  type(...keys: string[]): Promise<string> {
    return this.tmux("send-keys", ...keys);
  }

  start(command: string): Promise<string> {
    return this.type(command, "Enter");
  }

  /** Returns the screen once the command has ended. */
  async run(command: string): Promise<string> {
    const mark = ++this.commands;
    await this.start(`${command}; echo "done"${mark}`);
    return this.waitFor(`done${mark}`);
  }

  text(...flags: string[]): Promise<string> {
    return this.tmux("capture-pane", "-p", "-J", ...flags);
  }

  waitFor(wanted: Wanted): Promise<string> {
    return eventuallyShows(() => this.text(), wanted, SPARINGLY_MS);
  }

  /** The line discipline and the terminal's modes. */
  async state(): Promise<string> {
    await this.run("stty -g >stty");
    const modes = await this.tmux("display-message", "-p", MODES.map((mode) => `${mode}=#{${mode}}`).join(" "));
    return readFileSync(join(this.folder, "stty"), "utf8") + modes;
  }

  close(): Promise<string> {
    return this.tmux("kill-server");
  }
}
