import { type ChildProcess, execSync, spawn } from "node:child_process";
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
    this.launch = () =>
      spawn(find(program)!, words.split(" "), { cwd, env: { ...process.env, HOME: cwd }, stdio: "ignore" });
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

/** The part of Debian's own configuration that a site's file has to live with. */
const debianNginx = (port: number, site: string) => `daemon off; master_process off; pid pid;
events {
  worker_connections 768;
}
http {
  access_log off;
  ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`).join(" ")}
  server { listen 127.0.0.1:${port} default_server; return 404; }
  ${site}
}`;

/** Runs a file of the docs, with only its name, ports and certificate changed, and any command in its comments. */
export async function startNginx(
  file: string,
  port: number,
  change: (site: string) => string,
  httpPort = port,
): Promise<Daemon> {
  const cwd = temporaryFolder();
  writeCertificate(cwd);
  const site = change(readFileSync(file, "utf8"))
    .replace(/\S*fullchain.pem/, "server.crt")
    .replace(/\S*privkey.pem/, "server.key")
    .replace("listen 80", `listen 127.0.0.1:${httpPort}`)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll("snipes.example.com", "127.0.0.1");
  writeFileSync(join(cwd, "nginx.conf"), debianNginx(httpPort, site.replace(/#.*/g, "")));
  execSync(/^# +(sed .*) \/etc/m.exec(site)?.[1]?.concat(" nginx.conf") ?? "true", { cwd });
  return new Daemon("nginx", "-p ./ -c nginx.conf -e errors", cwd, port).start();
}

/** Runs the Caddyfile of the docs on loopback, where Caddy makes a certificate of its own. */
export async function startCaddy(port: number, upstreamPort: number): Promise<Daemon> {
  const cwd = temporaryFolder();
  const options = `{\nadmin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\nservers {\nprotocols h1 h2\n}\nstorage file_system ${cwd}\n}\n`;
  const site = readFileSync("docs/Caddyfile", "utf8")
    .replace("snipes.example.com", `127.0.0.1:${port}`)
    .replaceAll(":2567", `:${upstreamPort}`);
  writeFileSync(join(cwd, "Caddyfile"), options + site);
  return new Daemon("caddy", "run", cwd, port).start();
}
