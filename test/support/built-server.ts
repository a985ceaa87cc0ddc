import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { LOOPBACK, temporaryFolder, UNLIMITED } from "./environment.ts";

const BUNDLE = fileURLToPath(new URL("../../dist/server.js", import.meta.url));

export interface BuiltServer {
  /** Such as `http://127.0.0.1:40123`. */
  url: string;
  child: ChildProcess;
  /** All it has printed so far, on both streams. */
  output(): string;
  stop(): Promise<void>;
}

/** Runs the production bundle on a free port. If it exits instead, the error holds what it printed. */
export async function startBuiltServer(
  env: Record<string, string> = {},
  nodeArguments = [BUNDLE],
  { node = process.execPath, ...options }: SpawnOptions & { node?: string } = {},
): Promise<BuiltServer> {
  const child = spawn(node, nodeArguments, {
    stdio: ["ignore", "pipe", "pipe", "ipc"],
    // An empty URL also outranks a developer's .env.
    env: {
      ...process.env,
      ...LOOPBACK,
      ...UNLIMITED,
      DATABASE_URL: "",
      REDIS_URL: "",
      DATA_DIR: temporaryFolder(),
      ...env,
    },
    ...options,
  });
  const closed = once(child, "close");
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  child.once("exit", () => process.off("exit", kill));

  let output = "";
  const port = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout!, child.stderr!]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        output += text;
        const address = /http:\/\/localhost:(\d+)\D/.exec(output);
        if (address) resolve(address[1]!);
      });
    }
    closed.then(([code]) => reject(new Error(`The server exited with code ${code}:\n${output}`)), reject);
  });

  return {
    url: `http://127.0.0.1:${port}`,
    child,
    output: () => output,
    async stop() {
      child.kill();
      await closed;
    },
  };
}
