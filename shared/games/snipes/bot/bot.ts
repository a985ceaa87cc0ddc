import type { Bot } from "../../../match/game.ts";
import { type Controls, IDLE } from "../../../protocol/input.ts";
import { playerAt } from "../../maze/player.ts";
import { GUNS, gunAt } from "../rules/guns.ts";
import { centreOf, isShielded } from "../rules/player.ts";
import { TICK_RATE } from "../rules/tuning.ts";
import { sprintOf } from "../rules/upgrades.ts";
import type { Arena, Player } from "../rules/world.ts";
import { decide, heldAt } from "./decide.ts";
import { emptyKnownMap } from "./known-map.ts";
import { isInSight, perceive } from "./perception.ts";
import { type BotState, createBotState, type LifeState, newLife, PROFILES } from "./state.ts";

/** A bot starts dodging again this long before its shield runs out. */
const SHIELD_MARGIN_TICKS = 2 * TICK_RATE;

export const snipesBot: Bot<Arena, BotState> = { create: createBotState, think };

function think(arena: Arena, seat: number, state: BotState): Controls {
  const self = playerAt(arena, seat);
  if (!self?.onMaze) return IDLE;
  if (state.memory?.mazeSeed !== arena.maze.seed) {
    state.memory = { mazeSeed: arena.maze.seed, knownMap: emptyKnownMap(arena.maze) };
    state.life = undefined;
  }
  // After a teleport, nothing that it saw or planned still applies.
  const seenFrom = state.life?.perceptions.at(-1)?.from ?? self.body.cell;
  if (state.life?.since !== self.since || !isInSight(arena.maze, seenFrom, self.body.cell))
    state.life = newLife(self.since);
  const { life, memory, random } = state;
  const { maze, tick } = arena;

  if (tick >= life.thinksAt) {
    const profile = PROFILES[state.strength];
    life.thinksAt = tick + profile.thinkTicks;
    const perception = delayedPerception(arena, self, life, profile.reactionTicks);
    const { body, reloadedAt } = self;
    const { cellsPerTick } = GUNS[gunAt(self, tick)];
    const centre = centreOf(arena, self);
    const isSafe = !self.firingEndsShield && isShielded(self, tick + SHIELD_MARGIN_TICKS);
    if (perception)
      decide(
        {
          maze,
          tick,
          body,
          centre,
          reloadedAt,
          sprint: sprintOf(self, heldAt(life.fire, tick - 1)),
          cellsPerTick,
          isSafe,
          savesShield: self.firingEndsShield && isShielded(self, tick),
          perception,
          profile,
          random,
        },
        life,
        memory.knownMap,
      );
  }
  return { move: heldAt(life.move, tick), fire: heldAt(life.fire, tick) };
}

/** Models reaction time: queues a new perception, and returns the newest that is at least `reactionTicks` old. */
function delayedPerception(arena: Arena, self: Player, { perceptions }: LifeState, reactionTicks: number) {
  perceptions.push(perceive(arena, self, perceptions.at(-1)));
  const ready = perceptions.findLastIndex(({ tick }) => tick <= arena.tick - reactionTicks);
  return perceptions.splice(0, ready + 1).at(-1);
}
