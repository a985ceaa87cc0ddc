import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { buildSync } from "esbuild";
import { type BuiltServer, startBuiltServer } from "../support/built-server.ts";
import { findProgram } from "../support/programs.ts";
import type { orders } from "./probe.ts";

type Orders = typeof orders;

/** Bundled like the product, so that no loader runs in a measured process. */
export function bundled(name: string): string {
  const outfile = `dist/bench/${name}.js`;
  buildSync({
    entryPoints: [`test/bench/${name}.ts`],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    packages: "external",
  });
  return `./${outfile}`;
}

/** Where `taskset` can, gives a process the last core, and this one the others. Returns what undoes that. */
function giveOwnCore(pid: number): () => void {
  const last = cpus().length - 1;
  if (last === 0 || !findProgram("taskset")) return () => {};
  const pin = (pid: number, cores: string) =>
    execFileSync("taskset", ["--all-tasks", "--cpu-list", "--pid", cores, String(pid)]);
  pin(pid, String(last));
  pin(process.pid, `0-${last - 1}`);
  return () => pin(process.pid, `0-${last}`);
}

/** A server in a process of its own, with the probe inside. */
export class MeasuredServer {
  private readonly process: BuiltServer;

  /** Runs `use` against the production bundle, or the baseline, and always stops it. */
  static async with<T>(which: "ours" | "baseline", use: (server: MeasuredServer) => Promise<T>, env = {}): Promise<T> {
    const profile = process.env.BENCH_PROFILE ? ["--cpu-prof", `--cpu-prof-dir=${process.env.BENCH_PROFILE}`] : [];
    const script = which === "ours" ? "dist/server.js" : bundled("baseline");
    const running = await startBuiltServer(env, [...profile, "--expose-gc", "--import", bundled("probe"), script]);
    const unpin = giveOwnCore(running.child.pid!);
    try {
      return await use(new MeasuredServer(running));
    } finally {
      unpin();
      running.child.disconnect();
      await once(running.child, "exit");
    }
  }

  private constructor(running: BuiltServer) {
    this.process = running;
  }

  get url(): string {
    return this.process.url;
  }

  async order<Name extends keyof Orders>(name: Name, ...[argument]: Parameters<Orders[Name]>) {
    this.process.child.send({ name, argument });
    return (await once(this.process.child, "message"))[0] as Awaited<ReturnType<Orders[Name]>>;
  }

  async measure(seconds: number) {
    const before = await this.order("meters");
    await sleep(seconds * 1000);
    const after = await this.order("meters");
    const elapsed = (after.at - before.at) / 1000;
    const cpuMs = (after.cpuMs - before.cpuMs) / elapsed;
    const fewestTicks = Math.min(...after.ticks.map((tick, room) => tick - before.ticks[room]!));
    return {
      busy: cpuMs / 1000,
      cpuMsPerRoom: cpuMs / after.rooms,
      bytesPerClient: (after.bytes - before.bytes) / elapsed / after.clients,
      /** Either reading can fall just before or after a pair of ticks, so one pair short is not a loss. */
      ticksLost: Math.max(0, Math.floor(elapsed * 25) - 2 - fewestTicks),
    };
  }
}
