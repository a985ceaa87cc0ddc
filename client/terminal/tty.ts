import { createWriteStream } from "node:fs";
import type { Writable } from "node:stream";
import { setImmediate } from "node:timers";
import { InputParser, type TerminalEvent } from "./input-parser.ts";

const CSI = "\x1b[";

/** The alternate screen, bracketed paste, focus reports, and all of the kitty protocol, then asks which of it is supported. */
const TAKE = `${CSI}?1049h${CSI}?2004h${CSI}?1004h${CSI}>31u${CSI}?u`;
/** Each screen has its own keyboard mode, so that is left first. */
const GIVE_BACK = `${CSI}<u${CSI}?1004l${CSI}?2004l${CSI}0m${CSI}?7h${CSI}?25h${CSI}?1049l`;
const ASK_ATTRIBUTES = `${CSI}c`;

const LONE_ESC_MS = 50;
const ANSWER_WITHIN_MS = 1000;

/** The terminal, which the game takes over and gives back as it was. */
export class Tty {
  reportsReleases = false;
  onEvent = (_event: TerminalEvent): void => {};
  onHangUp = (): void => {};
  // Except on Windows, process.stdout stops the whole process for as long as a terminal is slow.
  private readonly output: Writable = process.platform === "win32" ? process.stdout : createWriteStream("", { fd: 1 });
  private readonly parser = new InputParser();
  private isTaken = false;
  private givenBack = Promise.resolve();
  private onAttributes = (): void => {};
  private silence: NodeJS.Timeout | undefined;

  constructor() {
    const hangUp = () => this.onHangUp();
    this.output.on("error", hangUp);
    process.stdin.setEncoding("utf8").on("error", hangUp).on("end", hangUp);
    process.stdin.on("data", (text: string) => this.receive(text));
  }

  take(): void {
    process.stdin.setRawMode(true).resume();
    this.isTaken = true;
    this.output.write(TAKE);
  }

  /** Reads on until the terminal has caught up, or key reports still on their way would land in the shell. */
  giveBack(): Promise<void> {
    if (!this.isTaken) return this.givenBack;
    this.isTaken = false;
    this.givenBack = new Promise<void>((resolve) => {
      this.onAttributes = resolve;
      this.output.write(GIVE_BACK + ASK_ATTRIBUTES, () => setTimeout(resolve, ANSWER_WITHIN_MS));
    }).then(() => void process.stdin.setRawMode(false).pause());
    return this.givenBack;
  }

  /** The frame is marked as one update, so that it is never seen half drawn. */
  showFrame(ansi: string, done: () => void): void {
    if (this.isTaken) this.output.write(`${CSI}?2026h${ansi}${CSI}?2026l`, done);
    else done();
  }

  /** A terminal does not say whether it obeyed. */
  copy(text: string): void {
    this.output.write(`\x1b]52;c;${Buffer.from(text).toString("base64")}\x07`);
  }

  private receive(text: string): void {
    clearTimeout(this.silence);
    // After a stall, timers run before the input that came meanwhile is read.
    const silence = setTimeout(
      () => setImmediate(() => this.silence === silence && this.dispatch(this.parser.flush())),
      LONE_ESC_MS,
    );
    this.silence = silence;
    this.dispatch(this.parser.feed(text));
  }

  private dispatch(events: TerminalEvent[]): void {
    for (const event of events) {
      if (event.type === "attributes") this.onAttributes();
      else if (event.type === "keyboard") this.reportsReleases = event.reportsReleases;
      else if (this.isTaken) this.onEvent(event);
    }
  }
}
