import type { Game } from "../../match/game.ts";
import { applyRecord, recordOf } from "../maze/player.ts";
import { refundsIn, setAway } from "../maze/presence.ts";
import { changeKeys } from "../maze/rewind.ts";
import { classicBot } from "./bot.ts";
import { addPlayer, createWorld, removePlayer, SPAWNING } from "./placement.ts";
import { MOVEMENT } from "./player.ts";
import { standings, unpackScore } from "./ranking.ts";
import { recording } from "./recording.ts";
import { SKILLS, skillIndex, skillOf, suggestedSkill } from "./skill.ts";
import { isSameEvent, predict, step } from "./step.ts";
import { TICK_RATE } from "./tuning.ts";
import { ClassicState, publish, read } from "./wire.ts";
import { type Arena, isOver, MODES, modeOf, type World } from "./world.ts";

export const classic: Game<Arena, World, ClassicState> = {
  name: "classic",
  tickRate: TICK_RATE,
  setup: {
    modes: MODES,
    options: { skill: { min: 0, max: SKILLS.length - 1, default: 0 } },

    publicSettings: { mode: "coop", level: 1 },
    lobby: () => ({}),
    suggest: (players) => ({ skill: skillIndex(suggestedSkill(players)) }),
  },
  rules: {
    create: createWorld,
    applyInput: (world, seat, input) => changeKeys(world, seat, input, MOVEMENT),
    step,
    addPlayer,
    removePlayer,
    recordOf,
    applyRecord,
    refunds: refundsIn(modeOf),
    setAway: (world, seat, isAway) => setAway(world, seat, isAway, SPAWNING),
    isOver,
  },
  wire: { State: ClassicState, publish, read },
  recording,

  highScores: {
    tables: SKILLS.map(({ code }) => code.toLowerCase()),
    ranksWins: true,
    ranksGroupsApart: true,
    tableFor: (settings) => skillOf(settings).code.toLowerCase(),
    unpackScore,
  },
  bot: classicBot,
  standings,
  predict,
  isSameEvent,
};
