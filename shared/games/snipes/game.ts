import type { Game } from "../../match/game.ts";
import { playerAt } from "../maze/player.ts";
import { isPeaceful, refundsIn, setAway } from "../maze/presence.ts";
import { changeKeys } from "../maze/rewind.ts";
import { snipesBot } from "./bot/bot.ts";
import { addPlayer, createWorld, removePlayer, spawningIn } from "./create.ts";
import { MODES, modeOf } from "./modes/index.ts";
import { recording } from "./recording.ts";
import { applyRecord, recordOf } from "./rules/record.ts";
import { TICK_RATE } from "./rules/tuning.ts";
import type { Arena, World } from "./rules/world.ts";
import { MOVEMENT, predict, step } from "./step.ts";
import { SnipesState } from "./wire/state.ts";
import { publish, read } from "./wire/sync.ts";

export const snipes: Game<Arena, World, SnipesState> = {
  name: "snipes",
  tickRate: TICK_RATE,
  setup: {
    modes: MODES,
    options: {},

    publicSettings: { mode: "coop", level: 1 },
    publicModes: ["deathmatch", "teams"],
    lobby: (settings) => ({ isOpen: true, ...modeOf(settings).lobby }),
  },
  rules: {
    create: createWorld,
    applyInput: (world, seat, input) => changeKeys(world, seat, input, MOVEMENT),
    step,
    addPlayer,
    removePlayer,
    recordOf,
    makeEscort(world, seat) {
      const player = playerAt(world, seat);
      if (player) player.isEscort = !modeOf(world).hasRivals;
    },
    applyRecord,
    // A cleared level has paid its bonus.
    resumeLevel: ({ level, clearedAt }) => (clearedAt > 0 ? level + 1 : level),
    refunds: refundsIn(modeOf),
    setAway: (world, seat, isAway) => setAway(world, seat, isAway, spawningIn(modeOf(world))),
    isOver: (world) => modeOf(world).isOver(world),
    canBatchTicks: (world) => isPeaceful(world, modeOf(world)),
  },
  wire: { State: SnipesState, publish, read },
  recording,

  highScores: {
    tables: ["solo", "coop", "versus", "daily"],
    ranksWins: false,
    // A game that nobody else took part in is solo, whatever its mode.
    tableFor: ({ mode }, players) => (players === 1 ? "solo" : mode),
  },
  bot: snipesBot,
  standings: (arena) => arena.players.map((player) => modeOf(arena).standingOf(arena, player)),
  predict,
};
