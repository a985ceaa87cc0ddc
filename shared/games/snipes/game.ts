import type { Game } from "../../match/game.ts";
import { standingOf } from "../maze/player.ts";
import { snipesBot } from "./bot/bot.ts";
import { createWorld } from "./rules/levels.ts";
import { enter, retire, setAway } from "./rules/presence.ts";
import { advance, foresee, holdKeys, isOver } from "./rules/step.ts";
import { SCORE, TICK_RATE } from "./rules/tuning.ts";
import type { Arena, World } from "./rules/world.ts";
import { SnipesState } from "./wire/state.ts";
import { publish, read } from "./wire/sync.ts";

export const snipes: Game<Arena, World, SnipesState> = {
  name: "snipes",
  tickRate: TICK_RATE,
  State: SnipesState,
  options: {},
  publicRules: { mode: "coop", level: 1 },
  tables: ["solo", "coop", "versus", "daily"],
  format: () => ({}),
  // A game that nobody else took part in is solo, whatever its mode.
  tableFor: ({ mode }, players) => (players === 1 ? "solo" : mode),
  create: createWorld,
  apply: holdKeys,
  advance,
  isOver,
  isRelaxed: ({ mode, players }) => mode === "coop" || players.length === 1,
  publish,
  read,
  foresee,
  enter,
  retire,
  setAway,
  bot: snipesBot,
  standings: ({ players }) => players.map((player) => standingOf(player, SCORE.player)),
};
