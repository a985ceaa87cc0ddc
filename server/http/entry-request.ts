import { z } from "zod";
import { GAMES, type GameName } from "../../shared/games/index.ts";
import type { Game } from "../../shared/match/game.ts";
import { gameIdProblem, normalizeGameId } from "../../shared/protocol/game-id.ts";
import { HIGHEST_START_LEVEL, INITIALS, MAX_PLAYERS, SECRET } from "../../shared/protocol/request.ts";
import { wholeNumber } from "../common/validation.ts";

const BAD_INITIALS = "Initials are two characters, from A to Z and 0 to 9.";
const BAD_TOKEN = "A token is 32 hexadecimal digits.";

const gameId = z
  .string("A game ID is needed.")
  .transform(normalizeGameId)
  .superRefine((id, context) => {
    const problem = gameIdProblem(id);
    if (problem) context.addIssue(problem);
  });

const secret = z.string(BAD_TOKEN).regex(SECRET, BAD_TOKEN);
const game = z.enum(Object.keys(GAMES) as GameName[], "This server has no such game.");

const identity = {
  token: secret,
  device: secret,
  initials: z.string(BAD_INITIALS).trim().toUpperCase().regex(INITIALS, BAD_INITIALS),
};

export const EntryRequest = z.discriminatedUnion(
  "to",
  [
    z.object({
      ...identity,
      to: z.literal("host"),
      game,
      mode: z.enum(["versus", "coop"], "The mode is versus or coop."),
      level: wholeNumber(1, HIGHEST_START_LEVEL, "The starting level"),
      capacity: wholeNumber(1, MAX_PLAYERS, "The number of players"),
      options: z.record(z.string(), z.unknown(), "The options are named numbers.").default({}),
    }),
    z.object({ ...identity, to: z.literal("quick"), game }),
    z.object({ ...identity, to: z.literal("daily") }),
    z.object({ ...identity, to: z.literal(["join", "watch"]), id: gameId }),
  ],
  "Say whether to host, join or watch.",
);
export type EntryRequest = z.infer<typeof EntryRequest>;

/** Each of a game's own options, as given or as usual. */
export function readOptions({ options }: Game, given: Record<string, unknown>): Record<string, number> {
  const shape = Object.entries(options).map(
    ([name, { min, max, usual }]) => [name, wholeNumber(min, max, `The option ${name}`).default(usual)] as const,
  );
  return z.strictObject(Object.fromEntries(shape), "This game has no such option.").parse(given);
}
