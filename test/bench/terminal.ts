import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { startBuiltServer } from "../support/built-server.ts";
import { hasTmux, Pane } from "../support/tmux.ts";
import { percentile, type Report } from "./report.ts";

const FRAME_END = "\x1b[?2026l";
const SIZES = [
  [80, 25],
  [200, 50],
] as const;
const WALK = ["Right", "Down", "Left", "Up", "PageDown", "Home"];

/** Uses tmux's control mode, which takes keys and reports a pane's output with no process started for either. */
function tap(pane: Pane) {
  const client = spawn("tmux", ["-u", "-S", pane.socket, "-C", "attach"], { stdio: ["pipe", "pipe", "ignore"] });
  const frames: string[] = [];
  let unfinished = "";
  createInterface(client.stdout).on("line", (line) => {
    const output = /^%output %\d+ (.*)/s.exec(line)?.[1] ?? "";
    const text = output.replace(/\\(\d{3})/g, (_, octal) => String.fromCharCode(Number.parseInt(octal, 8)));
    const pieces = (unfinished + text).split(FRAME_END);
    unfinished = pieces.pop()!;
    for (const frame of pieces) client.emit("frame", frames[frames.push(frame + FRAME_END) - 1]);
  });
  return {
    frames,
    send: (key: string) => client.stdin.write(`send-keys ${key}\n`),
    async frameWith(text: string): Promise<void> {
      while (!frames.splice(0).some((frame) => frame.includes(text))) await once(client, "frame");
    },
  };
}

async function measure(report: Report, url: string, cols: number, rows: number): Promise<void> {
  const pane = await Pane.open({}, cols, rows);
  try {
    await pane.start(`node "${resolve("dist/nsnipes.js")}" ${url}`);
    await pane.waitFor("Start a New Game");
    await pane.type("s");
    await pane.waitFor("Lives 5");
    const { frames, send, frameWith } = tap(pane);
    await sleep(2500);

    frames.length = 0;
    const walkedFrom = performance.now();
    for (const key of [...WALK, ...WALK]) {
      send(`${key} e`);
      await sleep(500);
    }
    const seconds = (performance.now() - walkedFrom) / 1000;
    const bytes = frames.map((frame) => Buffer.byteLength(frame));
    send(".");

    // Nothing but the radar's key draws this face, so the frame that has it is the key's own.
    const delays: number[] = [];
    for (let press = 0; press < 40; press++) {
      await sleep(60);
      frames.length = 0;
      const sentAt = performance.now();
      send("r");
      await frameWith("☻");
      delays.push(performance.now() - sentAt);
      send("r");
    }

    const [key, size] = [`terminal${cols}`, `${cols}×${rows}`];
    const total = bytes.reduce((sum, count) => sum + count, 0);
    report.figure(`${key}KeyMs`, `${size}: key to output, median`, percentile(delays, 0.5), "ms");
    report.figure(`${key}KeyMs95`, `${size}: key to output, 95th percentile`, percentile(delays, 0.95), "ms");
    report.figure(`${key}FrameBytes`, `${size}: a frame while walking and firing, mean`, total / bytes.length, "B");
    report.figure(`${key}FrameBytes95`, `${size}: a frame, 95th percentile`, percentile(bytes, 0.95), "B");
    report.figure(
      `${key}BytesPerSecond`,
      `${size}: output`,
      total / seconds,
      "B/s",
      cols === 80 ? { atMost: 25_000 } : undefined,
    );
  } finally {
    await pane.close();
  }
}

export async function terminalCost(report: Report): Promise<void> {
  report.heading("The nsnipes command, in tmux");
  if (!hasTmux) return report.progress("left out, as it needs tmux");
  const server = await startBuiltServer();
  try {
    for (const [cols, rows] of SIZES) await measure(report, server.url, cols, rows);
  } finally {
    await server.stop();
  }
}
