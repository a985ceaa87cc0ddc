#!/usr/bin/env node
import { replayAt } from "../scenes/replay/link.ts";
import { readArguments, readLink, USAGE, urlOf } from "./arguments.ts";
import { writeCast } from "./cast.ts";
import { StartError, withoutControls } from "./exit-handler.ts";
import { LocalServer } from "./local-server.ts";
import { play } from "./play.ts";
import { SettingsFile } from "./settings-file.ts";
import { SETTINGS_FILE } from "./user-files.ts";

declare const VERSION: string;

async function start(): Promise<void> {
  const { help, version, ascii = false, cast, address } = readArguments(process.argv.slice(2));
  if (help || version) return console.log(help ? USAGE : VERSION);
  const url = address === undefined ? undefined : urlOf(address);
  if (cast !== undefined) {
    const link = url && replayAt(readLink(url).path);
    if (!link)
      throw new StartError("--cast needs the link of a replay, such as https://snipes.example/replay/k7qm2xk7qm2x.");
    return console.log(withoutControls(await writeCast(readLink(url), link, cast, ascii)));
  }
  if (!process.stdin.isTTY || !process.stdout.isTTY || process.env.TERM === "dumb") {
    throw new StartError("NSnipes needs a terminal. Run it in one, with no pipe or redirection.");
  }
  const setup = { settings: new SettingsFile(SETTINGS_FILE), isAscii: ascii };
  if (url) return play({ ...setup, url });

  const localServer = new LocalServer();
  await localServer.findOrStart();
  localServer.keepAwake();
  play({ ...setup, url: localServer.url, localServer });
}

await start().catch((error) => {
  if (!(error instanceof StartError)) throw error;
  console.error(withoutControls(error.message));
  process.exit(1);
});
