import type { Bot } from "../../../match/game.ts";
import { type Controls, IDLE } from "../../../protocol/input.ts";
import { playerAt } from "../../maze/rewind.ts";
import { GUNS, gunAt } from "../rules/guns.ts";
import { heartOf, isShielded } from "../rules/player.ts";
import { TICK_RATE } from "../rules/tuning.ts";
import type { Arena, Player } from "../rules/world.ts";
import { decide, heldAt } from "./decide.ts";
import { blankChart } from "./known-map.ts";
import { look } from "./perception.ts";
import { type Life, type Mind, newLife, SKILLS, wake } from "./state.ts";

/** It takes care again this long before its shield runs out. */
const WARY_TICKS = 2 * TICK_RATE;

export const snipesBot: Bot<Arena, Mind> = { wake, think };

function think(arena: Arena, seat: number, mind: Mind): Controls {
  const self = playerAt(arena, seat);
  if (!self?.onMaze) return IDLE;
  if (mind.level?.mazeSeed !== arena.maze.seed) {
    mind.level = { mazeSeed: arena.maze.seed, chart: blankChart(arena.maze) };
    mind.life = undefined;
  }
  if (mind.life?.since !== self.since) mind.life = newLife(self.since);
  const { life, level, random } = mind;
  const { maze, tick } = arena;

  if (tick >= life.glancesAt) {
    const skill = SKILLS[mind.strength];
    life.glancesAt = tick + skill.glanceTicks;
    const seen = glance(arena, self, life, skill.reactionTicks);
    const { body, reloadedAt } = self;
    const { cellsPerTick } = GUNS[gunAt(self, tick)];
    const heart = heartOf(arena, self);
    const isSafe = isShielded(self, tick + WARY_TICKS);
    if (seen)
      decide({ maze, tick, body, heart, reloadedAt, cellsPerTick, isSafe, seen, skill, random }, life, level.chart);
  }
  return { move: heldAt(life.move, tick), fire: heldAt(life.fire, tick) };
}

/** Takes a look, and returns the latest one that has had time to sink in. */
function glance(arena: Arena, self: Player, { sightings }: Life, reactionTicks: number) {
  sightings.push(look(arena, self, sightings.at(-1)));
  const ready = sightings.findLastIndex(({ tick }) => tick <= arena.tick - reactionTicks);
  return sightings.splice(0, ready + 1).at(-1);
}
