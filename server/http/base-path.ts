import type { IncomingMessage, Server } from "node:http";
import type { Config } from "../common/config.ts";

/** Takes the game's path off each request, where a proxy has not. Call it last, since it must see each request first. */
export function stripBasePath(http: Server, { BASE_PATH, PUBLIC_ADDRESS = "" }: Config): void {
  const prefixes = [PUBLIC_ADDRESS.replace(/^[^/]*/, ""), BASE_PATH].filter(Boolean);
  const strip = (request: IncomingMessage) => {
    const { url = "" } = request;
    const prefix = prefixes.find((prefix) => url.startsWith(prefix) && /^($|[/?])/.test(url.slice(prefix.length)));
    if (prefix) request.url = url.slice(prefix.length).replace(/^\/?/, "/");
  };
  http.prependListener("request", strip).prependListener("upgrade", strip);
}
