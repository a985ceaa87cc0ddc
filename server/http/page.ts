import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Router } from "express";
import sirv from "sirv";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** The one page, at each of its addresses, and the files that it loads. */
export async function pageRoutes(folder: string): Promise<Router> {
  const page = await readFile(join(folder, "index.html"), "utf8");
  return Router()
    .get(["/", "/join/:id", "/watch/:id"], (_request, response) => {
      response.set("Cache-Control", "no-cache").type("html").send(page);
    })
    .use("/assets", sirv(join(folder, "assets"), { brotli: true, gzip: true, immutable: true, maxAge: YEAR_SECONDS }))
    .use(sirv(folder, { etag: true }));
}
