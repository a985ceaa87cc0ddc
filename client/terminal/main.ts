#!/usr/bin/env node
import { readArguments, USAGE, urlOf } from "./arguments.ts";
import { StartError, withoutControls } from "./exit-handler.ts";
import { LocalServer } from "./local-server.ts";
import { play } from "./play.ts";
import { SettingsFile } from "./settings-file.ts";
import { SETTINGS_FILE } from "./user-files.ts";

declare const VERSION: string;

async function start(): Promise<void> {
  const { help, version, ascii = false, address } = readArguments(process.argv.slice(2));
  if (help || version) return console.log(help ? USAGE : VERSION);
  const url = address === undefined ? undefined : urlOf(address);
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
