import { type ChildProcess, execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chown, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { writeCertificate } from "./certificate.ts";
import { reservePort } from "./ports.ts";
import { describeNeeding, findProgram } from "./programs.ts";

const PASSWORD = "hive-secret";

const printedBy = (program: string, ...words: string[]): string =>
  spawnSync(program, words, { encoding: "utf8" }).stdout?.trim() ?? "";

// Debian keeps the server's programs off the PATH.
const initdb = findProgram("initdb", printedBy("pg_config", "--bindir"));

export const hasPostgres = initdb !== undefined;

export const describeWithPostgres = describeNeeding(
  hasPostgres,
  "PostgreSQL: sudo apt-get install postgresql, or put initdb on the PATH",
);

/** It refuses to run as root. */
const owner =
  process.getuid?.() === 0
    ? { uid: Number(printedBy("id", "-u", "nobody")), gid: Number(printedBy("id", "-g", "nobody")) }
    : undefined;

/** A real PostgreSQL on loopback, with a password and a self-signed certificate. */
export class Postgres {
  private folder = "";
  private port = 0;
  private databases = 0;
  private child: ChildProcess | undefined;

  /** Starts one for the enclosing suite. */
  static forSuite(): Postgres {
    const postgres = new Postgres();
    before(() => postgres.create());
    beforeEach(() => postgres.start());
    after(() => postgres.destroy());
    return postgres;
  }

  async create(): Promise<void> {
    this.folder = await mkdtemp(join(tmpdir(), "nsnipes-postgres-"));
    this.port = await reservePort();
    await writeFile(join(this.folder, "password"), PASSWORD);
    if (owner) for (const name of ["", "password"]) await chown(join(this.folder, name), owner.uid, owner.gid);
    const words = "-D data -U snipes --pwfile password -A scram-sha-256 -E UTF8 --no-locale -N".split(" ");
    await promisify(execFile)(initdb!, words, { cwd: this.folder, ...owner });
    writeCertificate(join(this.folder, "data"), owner);
    await this.start();
  }

  /** Does nothing if it is running. */
  async start(): Promise<void> {
    if (this.child) return;
    const words = `-D data -h 127.0.0.1 -p ${this.port} -c ssl=on -c unix_socket_directories=`.split(" ");
    const child = spawn(join(dirname(initdb!), "postgres"), words, { cwd: this.folder, ...owner });
    this.child = child;
    const quit = () => child.kill("SIGQUIT");
    process.once("exit", quit);
    child.once("exit", () => process.off("exit", quit));
    let output = "";
    await new Promise<void>((resolve, reject) => {
      child.stderr.setEncoding("utf8").on("data", (text: string) => {
        output += text;
        if (output.includes("ready to accept connections")) resolve();
      });
      child.once("exit", () => reject(new Error(`PostgreSQL did not start:\n${output}`)));
    });
  }

  /** At once, as in a crash. */
  async stop(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    if (child?.kill("SIGQUIT")) await once(child, "exit");
  }

  async destroy(): Promise<void> {
    await this.stop();
    await rm(this.folder, { recursive: true, force: true });
  }

  /** Returns the URL of an empty database. */
  async newDatabase(): Promise<string> {
    const name = `scores${++this.databases}`;
    const server = `postgres://snipes:${PASSWORD}@127.0.0.1:${this.port}`;
    await queryPostgres(`${server}/postgres`, `create database ${name}`);
    return `${server}/${name}`;
  }
}

export async function queryPostgres(url: string, text: string): Promise<any[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}
