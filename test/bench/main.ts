import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { balance } from "./balance.ts";
import { browserCost } from "./browser-cost.ts";
import { untunedCases } from "./cases.ts";
import { clusterCost } from "./cluster.ts";
import { feel } from "./feel.ts";
import { Report } from "./report.ts";
import { scoreTables } from "./scores.ts";
import { serverCost } from "./server-cost.ts";
import { terminalCost } from "./terminal.ts";

const LONGEST_RUN_MS = 20 * 60_000;

const USUAL_PARTS = {
  server: serverCost,
  feel,
  browser: browserCost,
  cases: untunedCases,
  scores: scoreTables,
  terminal: terminalCost,
};
const PARTS = { ...USUAL_PARTS, balance, cluster: clusterCost };

const { values } = parseArgs({
  options: {
    json: { type: "boolean" },
    quick: { type: "boolean" },
    balance: { type: "boolean" },
    only: { type: "string" },
  },
});
const usual = values.quick ? ["server"] : Object.keys(USUAL_PARTS);
const chosen = values.balance ? ["balance"] : (values.only?.split(",") ?? usual);
const unknown = chosen.find((name) => !(name in PARTS));
if (unknown) throw new Error(`There is no part "${unknown}". The parts are: ${Object.keys(PARTS).join(", ")}.`);

setTimeout(() => {
  throw new Error("The benchmark ran out of time.");
}, LONGEST_RUN_MS).unref();

const report = new Report(values.json ? console.error : console.log);
const hardware = `${cpus().length} × ${cpus()[0]?.model.trim()}, Node ${process.version}`;
report.heading(hardware);
for (const name of chosen) await PARTS[name as keyof typeof PARTS](report, values.quick ?? false);

if (values.json) console.log(JSON.stringify({ ...report.figures, missed: report.missed, hardware }));
else report.heading(report.missed.length > 0 ? `Missed: ${report.missed.join(", ")}` : "Every target is met.");
process.exit(0);
