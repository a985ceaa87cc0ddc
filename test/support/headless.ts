import xterm, { type Terminal } from "@xterm/headless";
import { App } from "../../client/app.ts";
import type { Platform } from "../../client/platform/platform.ts";
import * as routes from "../../client/routes.ts";
import { ansiDiff } from "../../client/screen/ansi.ts";
import { Screen } from "../../client/screen/screen.ts";
import { eventuallyShows, GAME_ID, type Wanted } from "./eventually.ts";
import { afterThisTest, barePlatform } from "./server.ts";

const codeOf = (key: string): string => {
  if (/^[a-z]$/i.test(key)) return `Key${key.toUpperCase()}`;
  return /^\d$/.test(key) ? `Digit${key}` : key;
};

export interface Setup {
  path?: string;
  cols?: number;
  rows?: number;
  saved?: object;
  platform?: Partial<Platform>;
}

/** Someone who has given initials before, and so is not asked. */
export const known = (initials = "AA"): Setup => ({ saved: { initials } });

/** The whole client on a headless terminal: one person's keyboard and screen. */
export class Person {
  readonly app: App;
  readonly platform: Platform;
  readonly screen: Screen;
  private readonly terminal: Terminal;
  private shown: Uint32Array | undefined;

  constructor(server: string, { path = "/", cols = 80, rows = 25, saved, platform }: Setup = {}) {
    this.platform = { ...barePlatform(server, saved), ...platform };
    this.app = new App(this.platform, routes);
    this.screen = new Screen(cols, rows);
    this.terminal = new xterm.Terminal({ cols, rows, allowProposedApi: true });
    this.app.open(path);
    afterThisTest(() => this.app.showTitle());
  }

  down(key: string, { code = codeOf(key), repeat = false } = {}): void {
    this.app.press({ key, code, repeat });
  }

  up(key: string, code = codeOf(key)): void {
    this.app.release(code);
  }

  press(...keys: string[]): void {
    for (const key of keys) {
      this.down(key);
      this.up(key);
    }
  }

  async click(label: string): Promise<void> {
    const rows = (await this.sees(label)).split("\n");
    const row = rows.findIndex((text) => text.includes(label));
    this.screen.buttonAt(rows[row]!.indexOf(label), row)?.press();
  }

  async text(): Promise<string> {
    const { screen, terminal } = this;
    this.app.update();
    screen.clear();
    this.app.draw(screen);
    const ansi = ansiDiff(this.shown, screen.cells, screen.cols);
    this.shown = screen.cells.slice();
    await new Promise<void>((done) => terminal.write(ansi, done));
    return Array.from({ length: screen.rows }, (_, row) =>
      terminal.buffer.active.getLine(row)!.translateToString(),
    ).join("\n");
  }

  /** Updates and draws until the screen matches, and returns it. */
  sees(wanted: Wanted): Promise<string> {
    return eventuallyShows(() => this.text(), wanted);
  }

  async gameId(): Promise<string> {
    return GAME_ID.exec(await this.sees(GAME_ID))![1]!;
  }
}
