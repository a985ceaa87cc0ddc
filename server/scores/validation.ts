import * as v from "valibot";
import { GAME_NAMES, GAMES, MODE_NAMES } from "../../shared/games/index.ts";
import { INITIALS } from "../../shared/protocol/request.ts";
import type { Result } from "../../shared/protocol/scores.ts";
import { REPLAY_ID } from "../../shared/replay/format.ts";
import { fields, matching, wholeNumber } from "../common/validation.ts";

const BAD_DAY = "must be a date such as 2027-01-02";

const wholeFrom = (min: number) => wholeNumber(min, 2 ** 31 - 1);

/** A result that both databases will take, so that writing it can only fail for a while. */
const ResultSchema = fields({
  key: matching(/^[ -~]{1,200}$/, "must be 1 to 200 plain characters"),
  game: v.picklist(GAME_NAMES, `must be one of ${GAME_NAMES.join(", ")}`),
  table: v.string("must be a name, such as solo"),
  day: v.optional(
    v.pipe(
      v.string(BAD_DAY),
      v.check((day) => new Date(day).toJSON()?.slice(0, 10) === day, BAD_DAY),
    ),
  ),
  device: v.optional(matching(/^[ -~]{1,64}$/, "must be 1 to 64 plain characters")),
  replay: v.optional(matching(REPLAY_ID, "must be the ID of a replay")),
  mode: v.picklist(MODE_NAMES, `must be one of ${MODE_NAMES.join(", ")}`),
  initials: matching(INITIALS, "must be two characters, from A to Z and 0 to 9"),
  score: wholeFrom(0),
  level: wholeFrom(1),
  startLevel: wholeFrom(1),
  players: wholeFrom(1),
  seconds: v.pipe(v.number("must be a number"), v.transform(Math.round), wholeFrom(0)),
  // The lower bound catches a time in seconds.
  endedAt: v.message(
    v.pipe(v.number(), v.minValue(Date.UTC(1983)), v.maxValue(Date.UTC(9999)), v.transform(Math.round)),
    "must be milliseconds since 1970",
  ),
  isUnfinished: v.optional(v.boolean("must be true or false")),
});

/** The result as it will be stored, or what is wrong with it. */
export function checkResult(input: unknown): Result | string {
  const { success, output, issues } = v.safeParse(ResultSchema, input, { abortPipeEarly: true });
  if (!success) return issues.map((issue) => `${v.getDotPath(issue) ?? "it"} ${issue.message}`).join("; ");
  const { tables } = GAMES[output.game].highScores;
  return tables.includes(output.table) ? output : `table must be one that ${output.game} has, such as ${tables[0]}`;
}
