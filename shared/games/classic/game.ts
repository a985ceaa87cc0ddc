import type { Game } from "../../match/game.ts";
import { classicBot } from "./bot.ts";
import { holdKeys } from "./player.ts";
import { addPlayer, createWorld, removePlayer, setAway } from "./presence.ts";
import { standings, unpackScore } from "./ranking.ts";
import { SKILLS, skillOf } from "./skill.ts";
import { predict, step } from "./step.ts";
import { TICK_RATE } from "./tuning.ts";
import { ClassicState, publish, read } from "./wire.ts";
import { type Arena, isOver, type World } from "./world.ts";

export const classic: Game<Arena, World, ClassicState> = {
  name: "classic",
  tickRate: TICK_RATE,
  State: ClassicState,
  bot: classicBot,
  options: { skill: { min: 0, max: SKILLS.length - 1, usual: 0 } },
  publicSettings: { mode: "coop", level: 1 },
  lobby: () => ({}),

  tables: SKILLS.map(({ code }) => code.toLowerCase()),
  tableFor: (rules) => skillOf(rules).code.toLowerCase(),
  standings,
  unpackScore,

  create: createWorld,
  addPlayer,
  removePlayer,
  setAway,
  applyInput: holdKeys,
  step,
  predict,
  isOver,
  publish,
  read,
};
