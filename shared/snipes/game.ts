import { standingOf } from "../match/career.ts";
import type { Game } from "../match/game.ts";
import { snipesBot } from "./bot/bot.ts";
import { foresee } from "./forecast.ts";
import { holdKeys } from "./keys.ts";
import { createWorld } from "./levels.ts";
import { enter, retire, setAway } from "./presence.ts";
import { SnipesState } from "./state.ts";
import { advance, isOver } from "./step.ts";
import { SCORE, TICK_RATE } from "./tuning.ts";
import { publish, read } from "./wire.ts";
import type { Arena, World } from "./world.ts";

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
