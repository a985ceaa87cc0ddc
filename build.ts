import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, extname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, gzip } from "node:zlib";
import { type BuildOptions, build, type Plugin, transform } from "esbuild";
import { thicken } from "./client/font/thicken.ts";
import { redrawn } from "./client/font/truetype.ts";

const require = createRequire(import.meta.url);
// The package ships no types.
const subsetFont: (font: Buffer, text: string, options: { targetFormat: "sfnt" | "woff2" }) => Promise<Buffer> =
  require("subset-font");

const manifest: { version: string; bin: Record<string, string> } = require("./package.json");

const PUBLIC = "dist/public";
const ASSETS = `${PUBLIC}/assets`;
const TERMINAL_HOST = join("client", "terminal");
const COMMANDS: string[] = Object.values(manifest.bin);
const PRINTABLE_ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 0x20 + i));

async function sourceOf(folder: string): Promise<string[]> {
  const paths = (await readdir(folder, { recursive: true })).map((name) => join(folder, name));
  const sources = paths.filter((path) => path.endsWith(".ts") && !path.startsWith(TERMINAL_HOST));
  return Promise.all(sources.map((path) => readFile(path, "utf8")));
}

/** Cuts the font to the characters that the source can draw, 3 kB instead of 1.6 MB, and thickens them. */
function cutFont(source: string): Plugin {
  const characters = PRINTABLE_ASCII + source.replace(/\p{ASCII}/gu, "");
  return {
    name: "cut-font",
    setup(bundler) {
      bundler.onLoad({ filter: /\.woff2?$/ }, async ({ path }) => {
        const thin = await subsetFont(await readFile(path), characters, { targetFormat: "sfnt" });
        const contents = await subsetFont(redrawn(thin, thicken), characters, { targetFormat: "woff2" });
        return { contents, loader: "file" };
      });
    },
  };
}

const withoutAuth: Plugin = {
  name: "without-auth",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\/Auth\.mjs$/ }, () => ({ path: resolve("client/browser/without-auth.ts") })),
};

/** Nothing is written until all is built, so a build that fails leaves the last one as it was. */
const outputs = new Map<string, Uint8Array | string>();

async function addCompressed(path: string, contents: Uint8Array | string): Promise<void> {
  outputs.set(path, contents);
  if (extname(path) === ".woff2") return;
  outputs.set(`${path}.br`, await promisify(brotliCompress)(contents));
  outputs.set(`${path}.gz`, await promisify(gzip)(contents, { level: 9 }));
}

/** Each file is replaced in one step, since a server or a test may be reading it. */
async function writeOutputs(): Promise<void> {
  await mkdir(ASSETS, { recursive: true });
  const draft = `dist/draft-${process.pid}`;
  for (const [path, contents] of outputs) {
    await writeFile(draft, contents, { mode: COMMANDS.includes(path) ? 0o755 : 0o644 });
    await rename(draft, path);
  }
  for (const name of await readdir(ASSETS)) {
    if (!outputs.has(`${ASSETS}/${name}`)) await rm(`${ASSETS}/${name}`, { force: true });
  }
}

async function buildPage(common: BuildOptions, source: string): Promise<void> {
  const { outputFiles, metafile } = await build({
    ...common,
    entryPoints: ["client/browser/main.ts", "client/browser/style.css", "client/browser/icon.svg"],
    outdir: ASSETS,
    entryNames: "[name]-[hash]",
    splitting: true,
    metafile: true,
    loader: { ".svg": "copy" },
    alias: { msgpackr: "./client/browser/without-msgpack.ts" },
    plugins: [cutFont(source), withoutAuth],
    minify: true,
    write: false,
  });
  let page = await readFile("client/browser/index.html", "utf8");
  for (const { path, contents } of outputFiles) {
    const hashed = basename(path);
    await addCompressed(`${ASSETS}/${hashed}`, contents);
    page = page.replace(`"/assets/${hashed.replace(/-\w+\./, ".")}"`, `"/assets/${hashed}"`);
  }
  // What the main script imports would otherwise wait a round trip for it.
  const main = Object.values(metafile.outputs).find(({ entryPoint }) => entryPoint?.endsWith("main.ts"));
  for (const { path } of main?.imports.filter(({ kind }) => kind === "import-statement") ?? [])
    page = page.replace("</head>", `<link rel="modulepreload" href="/assets/${basename(path)}"></head>`);
  await addCompressed(`${PUBLIC}/index.html`, page);
  for (const name of await readdir("client/browser/home-screen")) {
    outputs.set(`${PUBLIC}/${name}`, await readFile(`client/browser/home-screen/${name}`));
  }
  outputs.set(`${PUBLIC}/preview.png`, await readFile("client/browser/preview.png"));
  outputs.set(`${PUBLIC}/unifont-license.txt`, await readFile("node_modules/@fontsource/unifont/LICENSE"));
}

async function buildPrograms(common: BuildOptions): Promise<void> {
  const { outputFiles } = await build({
    ...common,
    entryPoints: {
      nsnipes: "client/terminal/main.ts",
      "nsnipes-server": "server/command.ts",
      server: "server/main.ts",
      scores: "server/commands/scores.ts",
      backup: "server/commands/backup.ts",
      "sqlite-thread": "server/database/sqlite-thread.js",
    },
    outdir: "dist",
    platform: "node",
    packages: "external",
    write: false,
  });
  for (const { path, contents } of outputFiles) outputs.set(`dist/${basename(path)}`, contents);
}

const shared = await sourceOf("shared");
// Compiled first, so that comments, types and line ends do not count.
const compiled = await Promise.all(shared.map((text) => transform(text, { loader: "ts", minifyWhitespace: true })));
const release = createHash("sha256")
  .update(
    compiled
      .map(({ code }) => code)
      .sort()
      .join("\n"),
  )
  .digest("hex")
  .slice(0, 8);
const common: BuildOptions = {
  bundle: true,
  format: "esm",
  // Minified for anything older, xterm.js can freeze.
  target: "es2022",
  define: {
    RELEASE: JSON.stringify(release),
    VERSION: JSON.stringify(manifest.version),
  },
};

await Promise.all([buildPrograms(common), buildPage(common, [...shared, ...(await sourceOf("client"))].join(""))]);
await writeOutputs();
if (process.argv.includes("--serve")) await import(new URL("dist/server.js", import.meta.url).href);
