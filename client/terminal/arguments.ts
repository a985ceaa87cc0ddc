import { isIP } from "node:net";
import { unescape as decode } from "node:querystring";
import { parseArgs } from "node:util";
import { playAt } from "../scenes/menus/more-games.ts";
import { StartError } from "./exit-handler.ts";
import { DATA_FOLDER, SETTINGS_FILE } from "./user-files.ts";

export const USAGE = `Usage: nsnipes [--ascii] [URL] [--cast FILE]

Plays NSnipes in this terminal.

  URL            A server's address, or the link of a game or a replay. Without
                 one, it uses the server on this machine, or starts one.
  --ascii        Draw with ASCII characters only.
  --cast FILE    Write the replay at URL to FILE, as an asciicast.
  -h, --help     Show this text.
  -v, --version  Show the version.

Environment:
  PORT           The port of the server on this machine (2567).
  NO_COLOR       When set, draw without colour.

Ctrl+C quits, Ctrl+Z suspends and Ctrl+L redraws. In a game, ? shows the keys.

Settings:     ${SETTINGS_FILE}
Local scores: ${DATA_FOLDER}`;

const OPTIONS = {
  ascii: { type: "boolean" },
  cast: { type: "string" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
} as const;

export function readArguments(args: string[]) {
  try {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    if (positionals.length > 1) throw new Error("Give one address at most");
    return { ...values, address: positionals[0] };
  } catch (error) {
    throw new StartError(`${(error as Error).message.split(". ")[0]}. See nsnipes --help.`);
  }
}

/** Without a scheme, a public name is taken to have HTTPS, and anything that looks like a LAN not to. */
export function urlOf(address: string): URL {
  const hasScheme = address.includes("://");
  const url = URL.parse(hasScheme ? address : `http://${address}`);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new StartError(`"${address}" is not an address like https://snipes.example/join/K7QM2X.`);
  }
  const isNearby = url.port !== "" || isIP(url.hostname) !== 0 || /^[^.]+(\.local)?$/.test(url.hostname);
  if (!hasScheme && !isNearby) url.protocol = "https:";
  return url;
}

/** What a link says: where the server is, the login for it, and where to go in the game. */
export function readLink(url: URL): { server: string; headers: Record<string, string>; path: string } {
  const [place = ""] = /\/((join|watch|replay|play)\/[^/]+|watch)\/?$/i.exec(url.pathname) ?? [];
  // A site may keep the game at /play/snipes.
  const path = /^\/play/i.test(place) && !playAt(place) ? "" : place;
  const base = url.pathname.slice(0, url.pathname.length - path.length).replace(/\/+$/, "");
  const login = Buffer.from(`${decode(url.username)}:${decode(url.password)}`).toString("base64");
  return {
    server: url.origin + base,
    headers: url.username ? { Authorization: `Basic ${login}` } : {},
    path: (path || "/") + url.search,
  };
}
