import * as v from "valibot";
import { GAME_NAMES, GAMES, MODE_NAMES } from "../../shared/games/index.ts";
import type { MatchSettings } from "../../shared/match/match.ts";
import { gameIdProblem, normalizeGameId } from "../../shared/protocol/game-id.ts";
import { HIGHEST_START_LEVEL, INITIALS, MAX_PLAYERS, SECRET } from "../../shared/protocol/request.ts";
import { REPLAY_ID } from "../../shared/replay/format.ts";
import { fields, matching, wholeNumber } from "../common/validation.ts";

const BAD_INITIALS = "Initials are two characters, from A to Z and 0 to 9.";

const gameId = v.pipe(
  v.string("A game ID is needed."),
  v.transform(normalizeGameId),
  v.check(
    (id) => !gameIdProblem(id),
    ({ input }) => gameIdProblem(input) ?? "",
  ),
);
const secret = matching(SECRET, "A token is 32 hexadecimal digits.");
const game = v.picklist(GAME_NAMES, "This server has no such game.");
const mode = (names: string[]) => v.picklist(names, `The mode is ${names.join(" or ")}.`);
const identity = {
  token: secret,
  device: secret,
  initials: v.pipe(v.string(BAD_INITIALS), v.trim(), v.toUpperCase(), v.regex(INITIALS, BAD_INITIALS)),
};

const HostRequest = fields({
  ...identity,
  to: v.literal("host"),
  game,
  mode: mode(MODE_NAMES),
  level: wholeNumber(1, HIGHEST_START_LEVEL, "The starting level"),
  capacity: wholeNumber(1, MAX_PLAYERS, "The number of players"),
  options: v.optional(v.record(v.string(), v.unknown(), "The options are named numbers."), {}),
  race: v.optional(
    fields(
      { replay: matching(REPLAY_ID, "A race names a replay."), seed: wholeNumber(0, 2 ** 32 - 1, "A race's seed") },
      "A race has a replay and a seed.",
    ),
  ),
});

const QuickRequest = fields({ ...identity, to: v.literal("quick"), game, mode: v.optional(mode(MODE_NAMES)) });

export const EntryRequest = v.variant(
  "to",
  [
    HostRequest,
    QuickRequest,
    fields({ ...identity, to: v.literal("daily") }),
    fields({ ...identity, to: v.picklist(["join", "watch"]), id: gameId }),
  ],
  "Say whether to host, join or watch.",
);
export type EntryRequest = v.InferOutput<typeof EntryRequest>;

/** Checks the choices against what the game declares. A game with one mode has no choice to make. */
export function hostedSettings({
  game,
  level,
  capacity,
  race,
  ...chosen
}: v.InferOutput<typeof HostRequest>): MatchSettings {
  const { setup } = GAMES[game];
  const modes = Object.keys(setup.modes);
  const ranges = Object.entries(setup.options).map(
    ([name, range]) =>
      [name, v.optional(wholeNumber(range.min, range.max, `The option ${name}`), range.default)] as const,
  );
  const options = v.parse(v.strictObject(Object.fromEntries(ranges), "This game has no such option."), chosen.options);
  const name = v.parse(mode(modes), modes.length > 1 ? chosen.mode : modes[0]);
  return {
    game,
    mode: name,
    level: setup.modes[name]?.hasLevels ? level : 1,
    options,
    capacity: race ? 1 : capacity,
    access: "unlisted",
    ...(race && { race }),
  };
}

export function publicSettings({ game, mode: chosen }: v.InferOutput<typeof QuickRequest>): MatchSettings {
  const { publicSettings: usual, publicModes = [] } = GAMES[game].setup;
  const name = v.parse(mode([usual.mode, ...publicModes]), chosen ?? usual.mode);
  return { game, ...usual, mode: name, capacity: MAX_PLAYERS, access: "dropIn" };
}
