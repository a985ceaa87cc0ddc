import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { balance } from "./balance.ts";
import { battles } from "./battles.ts";
import { browserCost } from "./browser-cost.ts";
import { untunedCases } from "./cases.ts";
import { clusterCost } from "./cluster.ts";
import { fairness, feel } from "./feel.ts";
import { overload } from "./overload.ts";
import { pace } from "./pace.ts";
import { replays } from "./replays.ts";
import { Report } from "./report.ts";
import { scoreTables } from "./scores.ts";
import { serverCost } from "./server-cost.ts";
import { soak } from "./soak/soak.ts";
import { terminalCost } from "./terminal.ts";

const LONGEST_RUN_MS = 45 * 60_000;

const USUAL_PARTS = {
  server: serverCost,
  feel,
  browser: browserCost,
  cases: untunedCases,
  overload,
  scores: scoreTables,
  replays,
  terminal: terminalCost,
};
const PARTS = {
  ...USUAL_PARTS,
  balance,
  pace(report: Report, isQuick: boolean) {
    pace(report, isQuick);
    battles(report, isQuick);
  },
  battles,
  fairness,
  cluster: clusterCost,
  soak: (report: Report) => soak(report, minutes, seed, values.postgres ?? false),
};

const { values } = parseArgs({
  options: {
    json: { type: "boolean" },
    quick: { type: "boolean" },
    balance: { type: "boolean" },
    pace: { type: "boolean" },
    only: { type: "string" },
    soak: { type: "boolean" },
    postgres: { type: "boolean" },
    minutes: { type: "string", default: "20" },
    seed: { type: "string", default: "1983" },
  },
});
const usual = values.quick ? ["server"] : Object.keys(USUAL_PARTS);
const flagged = (["balance", "pace", "soak"] as const).filter((name) => values[name]);
const chosen = flagged.length > 0 ? flagged : (values.only?.split(",") ?? usual);
const unknown = chosen.find((name) => !(name in PARTS));
if (unknown) throw new Error(`There is no part "${unknown}". The parts are: ${Object.keys(PARTS).join(", ")}.`);
const [minutes, seed] = [Number(values.minutes), Number(values.seed)];
if (!(minutes > 0) || !Number.isInteger(seed)) throw new Error("--minutes is above 0, and --seed is a whole number.");
const isSoak = chosen.includes("soak");

function giveUp(): void {
  process.stderr.write("The benchmark ran out of time.\n");
  process.exit(1);
}
setTimeout(giveUp, LONGEST_RUN_MS + (isSoak ? minutes * 60_000 : 0)).unref();

const report = new Report(values.json ? console.error : console.log);
const hardware = `${cpus().length} × ${cpus()[0]?.model.trim()}, Node ${process.version}`;
report.heading(hardware);
for (const name of chosen) await PARTS[name as keyof typeof PARTS](report, values.quick ?? false);

if (values.json) console.log(JSON.stringify({ ...report.figures, missed: report.missed, hardware }));
else report.heading(report.missed.length > 0 ? `Missed: ${report.missed.join(", ")}` : "Every target is met.");
// A speed depends on the machine, but what a soak checks must hold anywhere.
process.exit(isSoak && report.missed.length > 0 ? 1 : 0);
