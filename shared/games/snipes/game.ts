import type { Game } from "../../match/game.ts";
import { standingOf } from "../maze/player.ts";
import { snipesBot } from "./bot/bot.ts";
import { createWorld } from "./rules/levels.ts";
import { addPlayer, removePlayer, setAway } from "./rules/presence.ts";
import { holdKeys, isOver, predict, step } from "./rules/step.ts";
import { SCORE, TICK_RATE } from "./rules/tuning.ts";
import type { Arena, World } from "./rules/world.ts";
import { SnipesState } from "./wire/state.ts";
import { publish, read } from "./wire/sync.ts";

export const snipes: Game<Arena, World, SnipesState> = {
  name: "snipes",
  tickRate: TICK_RATE,
  State: SnipesState,
  options: {},
  publicSettings: { mode: "coop", level: 1 },
  tables: ["solo", "coop", "versus", "daily"],
  lobby: () => ({}),
  // A game that nobody else took part in is solo, whatever its mode.
  tableFor: ({ mode }, players) => (players === 1 ? "solo" : mode),
  create: createWorld,
  applyInput: holdKeys,
  step,
  isOver,
  canBatchTicks: ({ mode, players }) => mode === "coop" || players.length === 1,
  publish,
  read,
  predict,
  addPlayer,
  removePlayer,
  setAway,
  bot: snipesBot,
  standings: ({ players }) => players.map((player) => standingOf(player, SCORE.player)),
};
