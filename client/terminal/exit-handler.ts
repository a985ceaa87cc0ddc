import { Console } from "node:console";
import { writeSync } from "node:fs";
import { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import type { Tty } from "./tty.ts";

const FATAL_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const GIVE_BACK_WITHIN_MS = 3000;
const STDERR = 2;

/** An error may quote a server, whose text must not control the terminal. */
export const withoutControls = (text: string): string => text.replace(/(?!\n)\p{Cc}/gu, "?");

interface ExitHooks {
  /** Returns anything that the player should be told. */
  beforeExit(): Iterable<string>;
  beforeSuspend(): void;
  afterSuspend(): void;
}

/** Every way of leaving the game, each of which gives the terminal back first. */
export class ExitHandler {
  private readonly tty: Tty;
  private readonly hooks: ExitHooks;
  private isLeaving = false;

  constructor(tty: Tty, hooks: ExitHooks) {
    this.tty = tty;
    this.hooks = hooks;
    // Colyseus logs what a server tells it, word for word.
    globalThis.console = new Console(new Writable({ write: (_text, _encoding, done) => done() }));
    process.on("uncaughtException", (error) => this.exit(1, `NSnipes has crashed.\n${inspect(error)}`));
    for (const signal of FATAL_SIGNALS) process.on(signal, () => this.exit(signal));
    process.on("SIGTSTP", () => this.suspend(process.pid));
    tty.onHangUp = () => this.exit("SIGHUP");
  }

  /** Ending by the signal itself tells the shell what happened. */
  async exit(status: number | NodeJS.Signals, ...farewell: string[]): Promise<void> {
    if (this.isLeaving) return;
    this.isLeaving = true;
    const givenBack = Promise.race([this.tty.giveBack(), sleep(GIVE_BACK_WITHIN_MS)]);
    try {
      farewell.push(...this.hooks.beforeExit());
    } finally {
      await givenBack;
      this.end(status, farewell);
    }
  }

  /** Process 0 is the whole job, as for the terminal's own Ctrl+Z: npx must stop too. */
  async suspend(pid = 0): Promise<void> {
    if (process.platform === "win32") return;
    this.hooks.beforeSuspend();
    await this.tty.giveBack();
    if (this.isLeaving) return;
    process.removeAllListeners("SIGTSTP").kill(pid, "SIGTSTP");
    process.on("SIGTSTP", () => this.suspend(process.pid));
    this.tty.take();
    this.hooks.afterSuspend();
  }

  private end(status: number | NodeJS.Signals, farewell: string[]): void {
    try {
      for (const line of farewell) writeSync(STDERR, `${withoutControls(line)}\n`);
    } finally {
      if (typeof status === "number") process.exit(status);
      process.removeAllListeners(status).kill(process.pid, status);
    }
  }
}

/** Something the player can put right, told in a sentence and with no stack. */
export class StartError extends Error {}
