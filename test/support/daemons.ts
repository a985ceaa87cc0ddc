import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { writeCertificate } from "./certificate.ts";
import { temporaryFolder } from "./environment.ts";
import { until } from "./eventually.ts";
import { reservePort } from "./ports.ts";
import { hasPostgres } from "./postgres.ts";
import { describeNeeding, findProgram } from "./programs.ts";

const find = (program: string) => findProgram(program, "/usr/sbin");

export const hasRedis = find("redis-server") !== undefined;

export const describeWithDaemons = describeNeeding(
  hasPostgres && hasRedis && find("nginx") !== undefined,
  "PostgreSQL, Redis and nginx: sudo apt-get install postgresql redis-server nginx",
);

const isListening = (port: number): Promise<boolean> => {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(Boolean, () => false)
    .finally(() => socket.destroy());
};

/** A program that listens on loopback. */
export class Daemon {
  readonly port: number;
  private readonly launch: () => ChildProcess;
  private child: ChildProcess | undefined;

  constructor(program: string, words: string, cwd: string, port: number) {
    this.port = port;
    this.launch = () => spawn(find(program)!, words.split(" "), { cwd, stdio: ["ignore", "ignore", "inherit"] });
    process.once("exit", () => this.child?.kill("SIGKILL"));
  }

  /** Does nothing if it is running. */
  async start(): Promise<this> {
    this.child ??= this.launch();
    await until(() => isListening(this.port));
    return this;
  }

  async stop(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }
}

/** With a password and a self-signed certificate. It keeps nothing across a restart. */
export async function startRedis(): Promise<{ redis: Daemon; url: string }> {
  const [cwd, port] = [temporaryFolder(), await reservePort()];
  writeCertificate(cwd);
  const tls = `--port 0 --tls-port ${port} --tls-cert-file server.crt --tls-key-file server.key --tls-auth-clients no`;
  const redis = new Daemon("redis-server", `--bind 127.0.0.1 --requirepass hive-secret ${tls} --save `, cwd, port);
  return { redis: await redis.start(), url: `rediss://:hive-secret@127.0.0.1:${port}` };
}

/** Runs the example in the docs, with only its ports changed. */
export function startNginx(port: number, upstreamPorts: number[]): Promise<Daemon> {
  const cwd = temporaryFolder();
  const site = readFileSync("docs/nginx.conf", "utf8")
    .replace(/:257(\d)/g, (_, index) => `:${upstreamPorts[index - 1]}`)
    .replace("listen 80", `listen 127.0.0.1:${port}`);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  const frame = `daemon off; master_process off; pid pid; events {} http { access_log off; ${folders.join(" ")}`;
  writeFileSync(join(cwd, "nginx.conf"), `${frame}\n${site}}`);
  return new Daemon("nginx", "-p ./ -c nginx.conf -e errors", cwd, port).start();
}
