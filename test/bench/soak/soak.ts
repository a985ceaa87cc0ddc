import { setTimeout as sleep } from "node:timers/promises";
import { format } from "node:util";
import { percent, percentile, type Report } from "../report.ts";
import { Truth } from "./fingerprint.ts";
import { Journal, KINDS, type Kind } from "./journal.ts";
import { unmatched } from "./ledger.ts";
import { Mix } from "./mix.ts";
import { SoakedServer } from "./soaked-server.ts";

const MB = 1e6;
/** Memory is first read after this share of the time, when the server's code is compiled and its caches are full. */
const WARM_UP = 0.25;
const MEMORY_READINGS = 30;
/** Held seats, unused reservations and idle HTTP connections have all run out by then. */
const LONGEST_EMPTYING_MS = 60_000;
const EXAMPLES = 5;

/** Compares what the clients have rebuilt with the server's truth, every second. */
function audit(server: SoakedServer, journal: Journal) {
  const truth = new Truth();
  const findings = { compared: 0, desyncs: [] as string[], owed: [] as string[], finish };
  async function catchUp(): Promise<void> {
    // Taken first: the server has noted whatever a client has already heard.
    const claims = journal.prints.splice(0);
    const { prints, owed } = await server.order("handOver");
    truth.learn(prints, claims[0]?.takenAt ?? Date.now());
    findings.compared += claims.length;
    findings.desyncs.push(...claims.flatMap((claim) => truth.objectionTo(claim) ?? []));
    findings.owed.push(...owed);
  }
  const timer = setInterval(catchUp, 1000);
  function finish(): Promise<void> {
    clearInterval(timer);
    return catchUp();
  }
  return findings;
}

function catchClientErrors({ errors }: Journal): () => void {
  const { warn, error } = console;
  const note = (...parts: unknown[]) => {
    const line = format(...parts);
    // The SDK says this of every socket that is refused. The visitor who was refused judges the reason.
    if (!line.startsWith("Room connection was closed unexpectedly")) errors.push(line);
  };
  Object.assign(console, { warn: note, error: note });
  const noteThrown = (thrown: unknown) => note(thrown);
  process.on("uncaughtException", noteThrown);
  return () => {
    Object.assign(console, { warn, error });
    process.off("uncaughtException", noteThrown);
  };
}

async function onceEmpty(server: SoakedServer) {
  const giveUpAt = Date.now() + LONGEST_EMPTYING_MS;
  for (;;) {
    const left = await server.order("leftovers");
    if (left.rooms + left.sockets === 0 || Date.now() > giveUpAt)
      return { ...left, ...(await server.order("dataMemory")) };
    await sleep(3000);
  }
}

async function readMemory(server: SoakedServer, ms: number) {
  const readings = [];
  while (readings.length < MEMORY_READINGS) {
    await sleep(ms / (MEMORY_READINGS + 1));
    readings.push(await server.order("dataMemory"));
  }
  return readings;
}

/** From the middle reading of the first third to that of the last. */
function growth(readings: number[]): number {
  const third = readings.length / 3;
  return (percentile(readings.slice(-third), 0.5) - percentile(readings.slice(0, third), 0.5)) / MB;
}

/** Plays a mix of everything for a long time, and checks that nothing breaks, drifts, grows or goes missing. */
export async function soak(report: Report, minutes: number, seed: number): Promise<void> {
  report.heading(`A soak of ${minutes} minutes, with seed ${seed}`);
  const server = await SoakedServer.start();
  const journal = new Journal();
  const mix = new Mix(server.url, journal, seed);
  const findings = audit(server, journal);
  const play = async (ms: number) => {
    const stopCatching = catchClientErrors(journal);
    const [readings] = await Promise.all([readMemory(server, ms), mix.play(ms)]).finally(stopCatching);
    report.progress(`${findings.compared} states compared; waiting for the server to empty`);
    return { readings, empty: await onceEmpty(server) };
  };
  const early = await play(minutes * 60_000 * WARM_UP);
  const late = await play(minutes * 60_000 * (1 - WARM_UP));
  await findings.finish();
  const { cpuMs } = await server.order("meters");
  const stored = await server.stored();
  await server.stop();

  const some = (key: string, label: string, count: number) => report.figure(key, label, count, "", { atLeast: 1 });
  const none = (key: string, label: string, faults: string[]) => {
    report.figure(key, label, faults.length, "", { atMost: 0 });
    for (const fault of [...new Set(faults)].slice(0, EXAMPLES)) report.progress(fault);
  };
  report.heading("What happened");
  for (const [kind, label] of Object.entries(KINDS)) some(kind, label, journal.count(kind as Kind));
  some("compared", "States that a client rebuilt, compared with the server's", findings.compared);
  some("scores", "Scores in the ledger", findings.owed.length);
  const { user, system } = process.cpuUsage();
  report.figure("load", "Load, server and clients", percent(cpuMs + (user + system) / 1000, performance.now()), "%");

  report.heading("What went wrong");
  none("serverErrors", "Errors and warnings in the server's log", server.complaints());
  none("clientErrors", "Errors and warnings in clients", journal.errors);
  none("desyncs", "States that differed from the server's at the same tick", findings.desyncs);
  none("scoresLost", "Scores in the ledger and not in the database", unmatched(findings.owed, stored.entries));
  none("scoresDoubled", "Scores in the database and not in the ledger", unmatched(stored.entries, findings.owed));
  none("wrongTotals", "Totals that miscount the stored scores", stored.wrongTotals);
  report.figure("roomsLeft", "Rooms left at the end", late.empty.rooms, "", { atMost: 0 });
  report.figure("socketsLeft", "Sockets left at the end", late.empty.sockets, "", { atMost: 0 });

  report.heading("Memory, late against early. The heap leaves out compiled code");
  const heapAtRest = (late.empty.liveBytes - early.empty.liveBytes) / MB;
  const [heap, rss] = [late.readings.map(({ liveBytes }) => liveBytes), late.readings.map(({ rss }) => rss)];
  report.figure("heapAtRest", "Growth of the heap after GC, with the server empty", heapAtRest, "MB", { atMost: 2 });
  report.figure("heapInPlay", "Growth of the heap after GC, during play", growth(heap), "MB", { atMost: 2 });
  report.figure("rssInPlay", "Growth of RSS, during play", growth(rss), "MB", { atMost: 15 });
  report.figure("rss", "RSS at the end", late.empty.rss / MB, "MB");
}
