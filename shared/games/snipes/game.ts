import type { Game } from "../../match/game.ts";
import { standingOf } from "../maze/player.ts";
import { removePlayer, setAway } from "../maze/presence.ts";
import { changeKeys } from "../maze/rewind.ts";
import { snipesBot } from "./bot/bot.ts";
import { addPlayer, createWorld } from "./rules/levels.ts";
import { SPAWNING } from "./rules/placement.ts";
import { MOVEMENT, predict, step } from "./rules/step.ts";
import { SCORE, TICK_RATE } from "./rules/tuning.ts";
import type { Arena, World } from "./rules/world.ts";
import { MODES, modeOf } from "./rules/world.ts";
import { SnipesState } from "./wire/state.ts";
import { publish, read } from "./wire/sync.ts";

export const snipes: Game<Arena, World, SnipesState> = {
  name: "snipes",
  tickRate: TICK_RATE,
  setup: { modes: MODES, options: {}, hasLevels: true, publicSettings: { mode: "coop", level: 1 }, lobby: () => ({}) },
  rules: {
    create: createWorld,
    applyInput: (world, seat, input) => changeKeys(world, seat, input, MOVEMENT),
    step,
    addPlayer,
    removePlayer: (world, seat) => ({ ...removePlayer(world, seat), level: world.level }),
    setAway: (world, seat, isAway) => setAway(world, seat, isAway, SPAWNING),
    isOver: (world) => modeOf(world).isOver(world),
    canBatchTicks: (world) => !modeOf(world).hasRivals || world.players.length === 1,
  },
  wire: { State: SnipesState, publish, read },
  highScores: {
    tables: ["solo", "coop", "versus", "daily"],
    ranksWins: false,
    // A game that nobody else took part in is solo, whatever its mode.
    tableFor: ({ mode }, players) => (players === 1 ? "solo" : mode),
  },
  bot: snipesBot,
  standings: ({ players }) => players.map((player) => standingOf(player, SCORE.player)),
  predict,
};
