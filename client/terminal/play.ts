import { App } from "../app.ts";
import * as routes from "../routes.ts";
import { Display } from "../screen/display.ts";
import type { Screen } from "../screen/screen.ts";
import { readLink } from "./arguments.ts";
import { colourCodes, NO_COLOURS } from "./colour-codes.ts";
import { ExitHandler } from "./exit-handler.ts";
import { KEY_NAMES } from "./key-names.ts";
import type { LocalServer } from "./local-server.ts";
import { keepToAscii, removeColour } from "./plain-cells.ts";
import type { SettingsFile } from "./settings-file.ts";
import { Tty } from "./tty.ts";
import { DATA_FOLDER, deviceSecret, newSecret } from "./user-files.ts";

declare const RELEASE: string;

const FRAME_MS = 16;
/** Busy frames come further apart, to stay under 24 kB a second at 80 by 25, but never under about 20 a second. */
const CHARACTERS_PER_CELL_MS = 0.01;
const LONGEST_REST_MS = 40;

interface Setup {
  url: URL;
  localServer?: LocalServer;
  settings: SettingsFile;
  isAscii: boolean;
}

/** Runs the client in this terminal, until the process ends. */
export function play({ url, localServer, settings, isAscii }: Setup): void {
  const { stdout, env } = process;
  const hasTrueColour = /^(truecolor|24bit)$/.test(env.COLORTERM ?? "");
  const isColourless = Boolean(env.NO_COLOR);
  const tty = new Tty();

  const draw = (screen: Screen) => {
    app.draw(screen);
    if (isColourless) removeColour(screen);
    if (isAscii) keepToAscii(screen);
  };
  let restsUntil = 0;
  const write = (ansi: string, done: () => void) => {
    restsUntil =
      performance.now() +
      Math.min(LONGEST_REST_MS, ansi.length / (CHARACTERS_PER_CELL_MS * stdout.columns * stdout.rows));
    tty.showFrame(ansi, done);
  };
  const display = new Display(stdout.columns, stdout.rows, write, draw);
  const fit = () => display.resize(stdout.columns, stdout.rows);

  const { server, headers, path } = readLink(url);
  const app = new App(
    {
      server,
      headers,
      keyNames: KEY_NAMES,
      openToNetwork: localServer && (() => localServer.openToNetwork()),
      release: RELEASE,
      token: newSecret(),
      device: deviceSecret(DATA_FOLDER),
      get reportsReleases() {
        return tty.reportsReleases;
      },

      prefersCalm: false,
      now: () => performance.now(),
      loadSettings: () => settings.load(),
      saveSettings: (changed) => settings.save(changed),
      applyAppearance: ({ palette }) =>
        display.useColours(isColourless ? NO_COLOURS : colourCodes(palette, hasTrueColour)),
      showAddress() {},
      showTitle() {},

      copy(text) {
        tty.copy(text);
        return true;
      },
      exit: () => exitHandler.exit(0),
      reload: () =>
        exitHandler.exit(
          1,
          `The server at ${url.host} runs another version of NSnipes.`,
          `Install that version with npm install --global, or play in a browser: ${server}${path}`,
        ),
    },
    routes,
  );

  const exitHandler: ExitHandler = new ExitHandler(tty, {
    beforeExit() {
      // Leaving the scene gives up the seat, so that nobody waits for this player to come back.
      app.showTitle();
      return settings.problems;
    },
    beforeSuspend: () => app.setHidden(true),
    afterSuspend() {
      app.setHidden(false);
      // A stopped job is not told of a resize.
      process.kill(process.pid, "SIGWINCH");
      display.repaint();
      // It may have exited meanwhile. If it cannot start again, the game says that it is out of reach.
      localServer?.findOrStart().catch(() => {});
    },
  });

  const chords: Record<string, () => void> = {
    KeyC: () => exitHandler.exit("SIGINT"),
    Backslash: () => exitHandler.exit("SIGQUIT"),
    KeyZ: () => exitHandler.suspend(),
    KeyL: () => display.repaint(),
  };
  tty.onEvent = (event) => {
    if (event.type === "press") app.press(event.key);
    else if (event.type === "release") app.release(event.code);
    else if (event.type === "paste") app.paste(event.text);
    else if (event.type === "control") chords[event.code]?.();
    else if (event.type === "blur") app.releaseAll();
    display.paint();
  };

  tty.take();
  app.open(path);
  stdout.on("resize", fit);
  setInterval(() => {
    app.update();
    if (performance.now() >= restsUntil) display.paint();
  }, FRAME_MS);
}
