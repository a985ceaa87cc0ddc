import { setTimeout as sleep } from "node:timers/promises";
import { format } from "node:util";
import { Postgres } from "../../support/postgres.ts";
import { percentile, type Report } from "../report.ts";
import { type Fingerprint, Truth } from "./fingerprint.ts";
import { Journal, KINDS, type Kind } from "./journal.ts";
import { Ledger, WRITE_MS } from "./ledger.ts";
import { Mix } from "./mix.ts";
import { type Outage, SoakedServer } from "./soaked-server.ts";

const MB = 1e6;
/** Shares of the time. The server is replaced only in the first, since a leak shows only in a process that lasts. */
const SHARES = { outages: 0.4, warmUp: 0.2, measured: 0.4 };
/** The first three happen in even the shortest soak. */
const OUTAGES: Outage[] = ["kills", "upgrades", "restarts", "kills", "upgrades"];
const BETWEEN_OUTAGES_MS = 14_000;
/** In a shorter soak, the last process is so young that its RSS is still rising. */
const RSS_SETTLES_MINUTES = 10;
const MEMORY_READINGS = 30;
/** Held seats, unused reservations and idle HTTP connections have all run out by then. */
const LONGEST_EMPTYING_MS = 60_000;
const EXAMPLES = 5;

/** Compares what the clients have rebuilt with the server's truth, every second. */
function audit(server: SoakedServer, journal: Journal) {
  const truth = new Truth();
  const findings = { compared: 0, desyncs: [] as string[], faults: [] as string[], ledger: new Ledger(), finish };
  let unlearned: Fingerprint[] = [];
  server.onHandOver = ({ prints, observations, faults, silences }) => {
    unlearned = unlearned.concat(prints);
    findings.faults.push(...faults);
    for (const observation of observations) findings.ledger.note(observation);
    for (let count = 0; count < silences.noticed; count++) journal.note("silences");
    for (let count = 0; count < silences.recovered; count++) journal.note("recoveries");
  };
  async function catchUp(): Promise<void> {
    // Taken first: the server has noted whatever a client has already heard.
    const claims = journal.prints.splice(0);
    await server.order("handOver");
    truth.learn(unlearned.splice(0), claims[0]?.takenAt ?? Date.now());
    findings.compared += claims.length;
    findings.desyncs.push(...claims.flatMap((claim) => truth.objectionTo(claim) ?? []));
  }
  const timer = setInterval(catchUp, 1000);
  function finish(): Promise<void> {
    clearInterval(timer);
    return catchUp();
  }
  return findings;
}

/** Replaces the server again and again. Each time, every game that was open must be in the database. */
async function causeOutages(server: SoakedServer, journal: Journal, ledger: Ledger, ms: number): Promise<void> {
  const count = Math.max(3, Math.floor(ms / BETWEEN_OUTAGES_MS) - 1);
  const startedAt = Date.now();
  for (let done = 0; done < count; done++) {
    // A slow start must still leave the players time to come back.
    await sleep(Math.max(BETWEEN_OUTAGES_MS / 2, startedAt + ((done + 1) * ms) / (count + 1) - Date.now()));
    const outage = OUTAGES[done % OUTAGES.length]!;
    journal.upSince = Number.POSITIVE_INFINITY;
    await server.replace(outage, ({ at, open }, storedIds) => {
      if (outage === "kills") ledger.noteKill(at);
      for (const [id, openedAt] of open) {
        if (storedIds.includes(id)) continue;
        if (outage === "kills" && at - openedAt < WRITE_MS) journal.unwritten.add(id);
        else journal.losses.push(`${id} was not stored (${outage}).`);
      }
    });
    journal.upSince = Date.now();
    journal.note(outage);
  }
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
export async function soak(report: Report, minutes: number, seed: number, onPostgres: boolean): Promise<void> {
  report.heading(`A soak of ${minutes} minutes on ${onPostgres ? "PostgreSQL" : "SQLite"}, with seed ${seed}`);
  const postgres = onPostgres ? new Postgres() : undefined;
  await postgres?.create();
  const server = await SoakedServer.start(await postgres?.newDatabase());
  const journal = new Journal();
  const mix = new Mix(server, journal, seed);
  const findings = audit(server, journal);
  const play = async <Result>(share: number, meanwhile: (ms: number) => Promise<Result>) => {
    const ms = minutes * 60_000 * share;
    const stopCatching = catchClientErrors(journal);
    const [result] = await Promise.all([meanwhile(ms), mix.play(ms)]).finally(stopCatching);
    report.progress(`${findings.compared} states compared`);
    return result;
  };
  const measure = async (share: number) => ({
    readings: await play(share, (ms) => readMemory(server, ms)),
    empty: await onceEmpty(server),
  });
  await play(SHARES.outages, (ms) => causeOutages(server, journal, findings.ledger, ms));
  const early = await measure(SHARES.warmUp);
  const late = await measure(SHARES.measured);
  await findings.finish();

  const stored = await server.stored();
  await server.stop();
  await postgres?.destroy();
  const { ledger } = findings;
  const { owed, lost, doubled } = ledger.compare(stored.entries);

  const some = (key: string, label: string, count: number) => report.figure(key, label, count, "", { atLeast: 1 });
  const none = (key: string, label: string, faults: string[]) => {
    report.figure(key, label, faults.length, "", { atMost: 0 });
    for (const fault of [...new Set(faults)].slice(0, EXAMPLES)) report.progress(fault);
  };
  report.heading("What happened");
  for (const [kind, label] of Object.entries(KINDS)) some(kind, label, journal.count(kind as Kind));
  some("compared", "States that a client rebuilt, compared with the server's", findings.compared);
  some("scores", "Scores in the ledger", owed);
  some("restored", "Players whose round was restored from storage", ledger.restored);

  report.figure("unwritten", "Games killed as they opened, before their first write", journal.unwritten.size);

  report.heading("What went wrong");
  none("serverErrors", "Errors and warnings in the server's log", server.complaints());
  none("clientErrors", "Errors and warnings in clients", journal.errors);
  none("desyncs", "States that differed from the server's at the same tick", findings.desyncs);
  none("gamesLost", "Games or seats lost to an outage", journal.losses);
  none("wronglyRestored", "Players restored with the wrong score, lives or level", ledger.wronglyRestored);
  none("roomFaults", "Games open twice, and silent links noticed late", findings.faults);
  none("scoresLost", "Scores in the ledger and not in the database", lost);
  none("scoresDoubled", "Scores in the database and not in the ledger", doubled);
  none("wrongTotals", "Totals that miscount the stored scores", stored.wrongTotals);
  report.figure("roomsLeft", "Rooms left at the end", late.empty.rooms, "", { atMost: 0 });
  report.figure("socketsLeft", "Sockets left at the end", late.empty.sockets, "", { atMost: 0 });

  report.heading("Memory, late against early. The heap leaves out compiled code");
  const rssTarget = minutes >= RSS_SETTLES_MINUTES ? { atMost: 15 } : undefined;
  const heapAtRest = (late.empty.liveBytes - early.empty.liveBytes) / MB;
  const [heap, rss] = [late.readings.map(({ liveBytes }) => liveBytes), late.readings.map(({ rss }) => rss)];
  report.figure("heapAtRest", "Growth of the heap after GC, with the server empty", heapAtRest, "MB", { atMost: 2 });
  report.figure("heapInPlay", "Growth of the heap after GC, during play", growth(heap), "MB", { atMost: 2 });
  report.figure("rssInPlay", "Growth of RSS, during play", growth(rss), "MB", rssTarget);
  report.figure("rss", "RSS at the end", late.empty.rss / MB, "MB");
}
