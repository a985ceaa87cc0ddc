import { createHash } from "node:crypto";
import { copyFile, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, extname, join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, gzip } from "node:zlib";
import { type BuildOptions, build, type Plugin } from "esbuild";

const require = createRequire(import.meta.url);
// The package ships no types.
const subsetFont: (font: Buffer, text: string, options: { targetFormat: "woff2" }) => Promise<Buffer> =
  require("subset-font");

const PUBLIC = "dist/public";
const ASSETS = `${PUBLIC}/assets`;
const PRINTABLE_ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 0x20 + i));

async function sourceOf(folder: string): Promise<string> {
  const names = (await readdir(folder, { recursive: true })).filter((name) => name.endsWith(".ts")).sort();
  const texts = await Promise.all(names.map((name) => readFile(join(folder, name), "utf8")));
  return texts.join("");
}

/** Cuts the font to the characters that the source can draw: 3 kB instead of 1.6 MB. */
function cutFont(source: string): Plugin {
  const characters = PRINTABLE_ASCII + source.replace(/\p{ASCII}/gu, "");
  return {
    name: "cut-font",
    setup(bundler) {
      bundler.onLoad({ filter: /\.woff2?$/ }, async ({ path }) => ({
        contents: await subsetFont(await readFile(path), characters, { targetFormat: "woff2" }),
        loader: "file",
      }));
    },
  };
}

async function writeCompressed(path: string, contents: Uint8Array | string): Promise<void> {
  await writeFile(path, contents);
  if (extname(path) === ".woff2") return;
  await writeFile(`${path}.br`, await promisify(brotliCompress)(contents));
  await writeFile(`${path}.gz`, await promisify(gzip)(contents, { level: 9 }));
}

async function buildPage(common: BuildOptions, source: string): Promise<void> {
  const { outputFiles } = await build({
    ...common,
    entryPoints: ["client/browser/main.ts", "client/browser/style.css", "client/browser/icon.svg"],
    outdir: ASSETS,
    publicPath: "/assets",
    entryNames: "[name]-[hash]",
    loader: { ".svg": "copy" },
    plugins: [cutFont(source)],
    minify: true,
    write: false,
  });
  await mkdir(ASSETS, { recursive: true });
  let page = await readFile("client/browser/index.html", "utf8");
  for (const { path, contents } of outputFiles) {
    await writeCompressed(path, contents);
    const hashed = basename(path);
    page = page.replace(`"/assets/${hashed.replace(/-\w+\./, ".")}"`, `"/assets/${hashed}"`);
  }
  await writeCompressed(`${PUBLIC}/index.html`, page);
  await copyFile("client/browser/preview.png", `${PUBLIC}/preview.png`);
  await copyFile("node_modules/@fontsource/unifont/LICENSE", `${PUBLIC}/unifont-license.txt`);
}

async function buildServer(common: BuildOptions): Promise<void> {
  await build({
    ...common,
    entryPoints: ["server/main.ts"],
    outfile: "dist/server.js",
    platform: "node",
    packages: "external",
  });
}

const shared = await sourceOf("shared");
const release = createHash("sha256").update(shared).digest("hex").slice(0, 8);
const common: BuildOptions = {
  bundle: true,
  format: "esm",
  // Minified for anything older, xterm.js can freeze.
  target: "es2022",
  define: { RELEASE: JSON.stringify(release) },
};

await rm("dist", { recursive: true, force: true });
await Promise.all([buildServer(common), buildPage(common, shared + (await sourceOf("client")))]);
if (process.argv.includes("--serve")) await import(new URL("dist/server.js", import.meta.url).href);
