import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Request, type RequestHandler, Router } from "express";
import sirv from "sirv";
import { gameIdProblem, normalizeGameId } from "../../shared/protocol/game-id.ts";
import { PLAIN_HOST } from "./headers.ts";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** What a chat program shows for a pasted link. It says nothing of whether the game exists. */
function previewCard(request: Request): string {
  const id = normalizeGameId(request.path);
  const verb = request.path.toLowerCase().startsWith("/join") ? "Join" : "Watch";
  const scheme = request.get("X-Forwarded-Proto")?.startsWith("https") ? "https" : "http";
  const host = request.get("Host") ?? "";
  const properties = {
    "og:type": "website",
    "og:site_name": "NSnipes",
    "og:title": gameIdProblem(id) || !request.params.id ? "NSnipes" : `${verb} game ${id} of NSnipes`,
    "og:description": "Snipes, the 1983 text-mode maze shooter. It plays in your browser, with nothing to install.",
    "og:image": `${PLAIN_HOST.test(host) ? `${scheme}://${host}` : ""}/preview.png`,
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
export async function pageRoutes(folder: string): Promise<Router> {
  const page = await readFile(join(folder, "index.html"), "utf8");
  return Router()
    .get(["/", "/join/:id", "/watch", "/watch/:id", "/play/:game"], (request, response) => {
      response.set("Cache-Control", "no-cache").type("html");
      response.send(page.replace("</head>", `${previewCard(request)}</head>`));
    })
    .use(guardFiles)
    .use("/assets", sirv(join(folder, "assets"), { brotli: true, gzip: true, immutable: true, maxAge: YEAR_SECONDS }))
    .use(sirv(folder, { etag: true }));
}
