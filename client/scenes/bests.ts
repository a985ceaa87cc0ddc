import type { Settings } from "./settings.ts";

const DAY_MS = 86_400_000;

export type ScoreTable = NonNullable<Settings["lastTable"]>;

export const keyOf = ({ game, table, start, party }: ScoreTable): string => `${game} ${table} ${start} ${party}`;

const dayAt = (time: number): string => new Date(time).toISOString().slice(0, 10);

export const tableQualifier = ({ start, party }: Pick<ScoreTable, "start" | "party">): string =>
  party === "group" ? ", groups" : start === "later" ? ", later starts" : "";

/** Today's best, and the days in a row up to today or yesterday. */
export function dailyRecord({ daily }: Settings, today = dayAt(Date.now())): { best: number; streak: number } {
  if (daily?.day === today) return daily;
  return { best: 0, streak: daily?.day === dayAt(Date.parse(today) - DAY_MS) ? daily.streak : 0 };
}

export const bestOn = ({ bests }: Settings, table: ScoreTable): number => bests[keyOf(table)] ?? 0;
