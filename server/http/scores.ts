import { Router } from "express";
import { z } from "zod";
import { GAMES, type GameName } from "../../shared/games/index.ts";
import { PERIODS, STARTS } from "../../shared/protocol/scores.ts";
import { causeOf } from "../common/errors.ts";
import { log } from "../common/log.ts";
import { wholeNumber } from "../common/validation.ts";
import { LAST_PLACE } from "../scores/reading.ts";
import type { Scores } from "../scores/scores.ts";

const LONGEST_PAGE = 100;

function oneOf<const Choice extends string>(name: string, choices: readonly Choice[]) {
  const error = `The ${name} is one of: ${choices.join(", ")}.`;
  return z.string(error).trim().toLowerCase().pipe(z.enum(choices, error));
}

const upTo = (name: string, max: number) => z.preprocess(Number, wholeNumber(1, max, `The ${name}`));

const Query = z.object({
  game: oneOf("game", Object.keys(GAMES) as GameName[]).default("snipes"),
  table: z.unknown().optional(),
  start: oneOf("start", STARTS).default("first"),
  period: oneOf("period", PERIODS).default("all"),
  page: upTo("page", LAST_PLACE).default(1),
  limit: upTo("limit", LONGEST_PAGE).default(20),
});

export function scoreRoutes(scores: Scores): Router {
  return Router().get("/api/scores", async (request, response) => {
    const given = Object.entries(request.query).map(([name, value]) => [name.toLowerCase(), value || undefined]);
    const asked = Query.parse(Object.fromEntries(given));
    const { tables, unpackScore } = GAMES[asked.game];
    const query = { ...asked, table: oneOf("table", tables).parse(asked.table ?? tables[0]) };
    response.set("Cache-Control", "no-cache");
    try {
      const page = await scores.table(query);
      response.json({ ...page, scores: page.scores.map((entry) => ({ ...entry, ...unpackScore?.(entry.score) })) });
    } catch (error) {
      log.warn({ cause: causeOf(error) }, "The high scores could not be read.");
      response.status(503).set("Retry-After", "5").json({ error: "The high scores are out of reach. Try again soon." });
    }
  });
}
