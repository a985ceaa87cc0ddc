import { Router } from "express";
import * as v from "valibot";
import { GAME_NAMES, GAMES } from "../../shared/games/index.ts";
import { PARTIES, PERIODS, STARTS } from "../../shared/protocol/scores.ts";
import { causeOf } from "../common/errors.ts";
import { log } from "../common/log.ts";
import { wholeNumberText } from "../common/validation.ts";
import { LAST_PLACE } from "../scores/reading.ts";
import { unpacked } from "../scores/rows.ts";
import type { Scores } from "../scores/scores.ts";

const LONGEST_PAGE = 100;

function oneOf<const Choice extends string>(name: string, choices: readonly Choice[], fallback = choices[0]) {
  const error = `The ${name} is one of: ${choices.join(", ")}.`;
  return v.optional(v.pipe(v.string(error), v.trim(), v.toLowerCase(), v.picklist(choices, error)), fallback as string);
}

const Query = v.object({
  game: oneOf("game", GAME_NAMES),
  table: v.optional(v.unknown()),
  start: oneOf("start", STARTS),
  party: oneOf("party", PARTIES),
  period: oneOf("period", PERIODS, "all"),
  page: wholeNumberText(1, 1, LAST_PLACE, "The page"),
  limit: wholeNumberText(20, 1, LONGEST_PAGE, "The limit"),
});

export function scoreRoutes(scores: Scores): Router {
  return Router().get("/api/scores", async (request, response) => {
    const given = Object.entries(request.query).map(([name, value]) => [name.toLowerCase(), value || undefined]);
    const asked = v.parse(Query, Object.fromEntries(given));
    const { tables } = GAMES[asked.game].highScores;
    const query = { ...asked, table: v.parse(oneOf("table", tables), asked.table) };
    response.set("Cache-Control", "no-cache");
    try {
      const page = await scores.table(query);
      response.json({ ...page, scores: page.scores.map((entry) => unpacked(asked.game, entry)) });
    } catch (error) {
      log.warn({ cause: causeOf(error) }, "The high scores could not be read.");
      response.status(503).set("Retry-After", "5").json({ error: "The high scores are out of reach. Try again soon." });
    }
  });
}
