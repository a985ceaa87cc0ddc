import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Request, type RequestHandler, Router } from "express";
import sirv from "sirv";
import { gameIdProblem, normalizeGameId } from "../../shared/protocol/game-id.ts";
import { PLAIN_HOST } from "./headers.ts";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** It says nothing of whether a game exists. */
function titleOf({ path, params }: Request): string {
  const [id, kind] = [normalizeGameId(path), path.toLowerCase().split("/")[1]];
  if (kind === "replay") return "Watch a replay of NSnipes";
  return gameIdProblem(id) || !params.id ? "NSnipes" : `${kind === "join" ? "Join" : "Watch"} game ${id} of NSnipes`;
}

/** What a chat program shows for a pasted link. */
function previewCard(request: Request, basePath: string, title = titleOf(request)): string {
  const scheme = request.get("X-Forwarded-Proto")?.startsWith("https") ? "https" : "http";
  const host = request.get("Host") ?? "";
  const properties = {
    "og:type": "website",
    "og:site_name": "NSnipes",
    "og:title": title,
    "og:description": "Snipes, the 1983 text-mode maze shooter. It plays in your browser, with nothing to install.",
    "og:image": `${PLAIN_HOST.test(host) ? `${scheme}://${host}` : ""}${basePath}/preview.png`,
    "twitter:card": "summary_large_image",
  };
  return Object.entries(properties)
    .map(([property, content]) => `<meta property="${property}" content="${content}">`)
    .join("");
}

/** sirv throws on a backward range, and leaves a file open when its download is dropped. */
const guardFiles: RequestHandler = (request, response, next) => {
  delete request.headers.range;
  response.once("pipe", (file) => response.once("close", () => file.destroy()));
  next();
};

/** The one page, at each of its addresses, and the files that it loads. */
export async function pageRoutes(folder: string, basePath: string): Promise<Router> {
  const page = (await readFile(join(folder, "index.html"), "utf8")).replaceAll('="/', `="${basePath}/`);
  return Router()
    .get(["/", "/join/:id", "/watch", "/watch/:id", "/play/:game", "/replay/:id"], (request, response) => {
      response.set("Cache-Control", "no-cache").type("html");
      response.send(page.replace("</head>", `${previewCard(request, basePath, response.locals.title)}</head>`));
    })
    .use(guardFiles)
    .use("/assets", sirv(join(folder, "assets"), { brotli: true, gzip: true, immutable: true, maxAge: YEAR_SECONDS }))
    .use(sirv(folder, { etag: true }));
}
