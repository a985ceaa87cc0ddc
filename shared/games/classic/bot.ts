import { type Cell, distance, ONE_CELL, overlaps, shifted } from "../../grid/grid.ts";
import { type Direction, HEADINGS, type Heading, isDiagonal, NONE } from "../../grid/heading.ts";
import { isWall } from "../../grid/maze.ts";
import { distanceFieldTo, waypoint } from "../../grid/route.ts";
import type { Bot } from "../../match/game.ts";
import { minBy } from "../../min-by.ts";
import { IDLE } from "../../protocol/input.ts";
import type { Strength } from "../../protocol/request.ts";
import { filled } from "../../protocol/slots.ts";
import { chance, pick, type Random, seeded } from "../../random.ts";
import { playerAt } from "../maze/player.ts";
import { canStep, playerOn, stepFrom } from "./collision.ts";
import { muzzleOf } from "./player.ts";
import { flyOneStep } from "./shot.ts";
import { PLAYER } from "./tuning.ts";
import { type Arena, EXPLOSION_MARK, modeOf, type Player } from "./world.ts";

interface BotState {
  strength: Strength;
  random: Random;
}

/** The chance, at each tick, that it does nothing at all. */
const IDLE_CHANCE: Record<Strength, number> = { easy: 0.6, fair: 0.3, hard: 0.05 };
/** It sees about as far as the 40 by 22 view shows. */
const SIGHT_STEPS = 11;
const DODGE_TICKS = 5;
/** An occasional random step gets it round obstacles. */
const RANDOM_STEP_CHANCE = 0.1;

/** How many steps a bullet from here would fly before it hit an enemy. */
function stepsToHit(arena: Arena, self: Player, from: Cell, heading: Heading): number {
  const { maze, occupants } = arena;
  const { isHostile } = modeOf(arena);
  const bullet = { cell: muzzleOf(maze, from, heading), heading, owner: self.seat, bounces: 0, at: 0, lagTicks: 0 };
  let isHit = false;
  const hits = () => {
    const occupant = occupants[bullet.cell];
    const other = playerOn(arena, bullet.cell, ONE_CELL, self);
    isHit = occupant ? occupant !== EXPLOSION_MARK : !!other && isHostile(self.seat, other.seat);
    return isHit;
  };
  let flies = !isWall(maze, bullet.cell) && !hits();
  while (flies && bullet.at < SIGHT_STEPS) flies = flyOneStep(maze, bullet, hits);
  return isHit ? bullet.at : Number.POSITIVE_INFINITY;
}

function aimFrom(arena: Arena, self: Player, from: Cell): Direction {
  // A bullet that bounces may come back.
  const aims = HEADINGS.filter((heading) => !(arena.skill.bounces && isDiagonal(heading)));
  const ranges = aims.map((heading) => stepsToHit(arena, self, from, heading));
  const nearest = Math.min(...ranges);
  return Number.isFinite(nearest) ? (aims[ranges.indexOf(nearest)] as Heading) : NONE;
}

/** The cells that nearby shots are about to cross. */
function linesOfFire({ maze, shots, tick }: Arena, self: Player): Cell[] {
  const cells: Cell[] = [];
  for (const shot of filled(shots)) {
    if (shot.owner === self.seat || distance(maze, shot.cell, self.body.cell) > SIGHT_STEPS) continue;
    const flown = { ...shot };
    do cells.push(flown.cell);
    while (flown.at < tick + DODGE_TICKS && flyOneStep(maze, flown));
  }
  return cells;
}

/** Hives first, since they make the rest. */
function destination({ maze, hives, snipes }: Arena, from: Cell): Cell {
  const goals = (hives.length > 0 ? hives : filled(snipes)).map(({ cell }) => cell);
  const next = waypoint(maze, distanceFieldTo(maze, goals), from);
  return next === undefined
    ? (minBy(goals, (goal) => distance(maze, from, goal)) ?? from)
    : shifted(maze, next, -1, -1);
}

function chooseMove(arena: Arena, self: Player, hasAim: boolean, random: Random): Direction {
  const { maze } = arena;
  const { cell } = self.body;
  const danger = linesOfFire(arena, self);
  const riskAt = (place: Cell) =>
    danger.filter((crossed) => overlaps(maze, place, PLAYER.size, crossed, ONE_CELL)).length;
  if (hasAim && riskAt(cell) === 0) return NONE;

  const open = HEADINGS.filter((heading) => canStep(arena, cell, heading, PLAYER.size, self));
  const minRisk = Math.min(riskAt(cell), ...open.map((heading) => riskAt(stepFrom(maze, cell, heading))));
  const safe = open.filter((heading) => riskAt(stepFrom(maze, cell, heading)) === minRisk);
  if (chance(random, RANDOM_STEP_CHANCE)) return pick(random, safe) ?? NONE;
  const goal = destination(arena, cell);
  return minBy(safe, (heading) => distance(maze, stepFrom(maze, cell, heading), goal)) ?? NONE;
}

export const classicBot: Bot<Arena, BotState> = {
  create: (strength, seed) => ({ strength, random: seeded(seed) }),

  think(arena, seat, { strength, random }) {
    const self = playerAt(arena, seat);
    if (!self?.onMaze || chance(random, IDLE_CHANCE[strength])) return IDLE;
    const fire = aimFrom(arena, self, self.body.cell);
    const isRested = arena.tick + 1 >= self.body.steppedAt + PLAYER.stepTicks;
    return { fire, move: isRested ? chooseMove(arena, self, fire !== NONE, random) : NONE };
  },
};
