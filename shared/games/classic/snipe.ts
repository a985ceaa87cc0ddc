import { type Cell, colsTo, rowsTo, shifted, stepped } from "../../grid/grid.ts";
import {
  type Direction,
  directionOf,
  dxOf,
  dyOf,
  HEADINGS,
  type Heading,
  isDiagonal,
  NONE,
  turned,
} from "../../grid/heading.ts";
import type { GameEvent } from "../../protocol/packing.ts";
import { chance, pick } from "../../random.ts";
import { canStep, nearestPlayer, stepForward } from "./collision.ts";
import { faceOf } from "./explosion.ts";
import { launch } from "./shot.ts";
import { GHOST, SNIPE, SPEAR } from "./tuning.ts";
import { EventKind, NOBODY, type Snipe, type World } from "./world.ts";

/** The ticks from a step to the next action. */
export const stepTicksOf = ({ isGhost, heading }: Snipe): number =>
  isGhost ? GHOST.stepTicks : isDiagonal(heading) ? SNIPE.diagonalTicks : SNIPE.straightTicks;

export function actAsSnipe(world: World, snipe: Snipe, events: GameEvent[]): void {
  const prey = nearestPlayer(world, snipe.cell)?.body.cell;
  if (chance(world.random, SNIPE.stepChance) && canStep(world, snipe.cell, snipe.heading, SNIPE.size, snipe)) {
    stepForward(world, snipe);
    snipe.actsAt = world.tick + stepTicksOf(snipe);
  } else {
    aim(world, snipe, prey);
    snipe.actsAt = world.tick + SNIPE.straightTicks;
  }
  if (prey !== undefined) throwSpear(world, snipe, prey, events);
}

function aim(world: World, snipe: Snipe, prey = snipe.cell): void {
  const { maze, random } = world;
  const atPrey = directionOf(colsTo(maze, snipe.cell, prey), rowsTo(maze, snipe.cell, prey));
  snipe.heading = atPrey !== NONE && chance(random, SNIPE.aimChance) ? atPrey : (pick(random, HEADINGS) as Heading);
  for (let turns = 0; turns < HEADINGS.length && !canStep(world, snipe.cell, snipe.heading, SNIPE.size, snipe); turns++)
    snipe.heading = turned(snipe.heading, snipe.sense);
}

/** Which way a snipe with this heading would throw at a player at this offset. */
export function spearHeading(heading: Heading, dx: number, dy: number): Direction {
  const isLinedUp = !isDiagonal(heading) || Math.abs(6 * Math.abs(dx) - 8 * Math.abs(dy)) < SPEAR.diagonalError;
  if (heading === directionOf(dx, dy) && isLinedUp) return heading;
  if (Math.abs(dy) <= SPEAR.slantCells && dxOf(heading) * dx > 0) return directionOf(dx, 0);
  if (Math.abs(dx) <= SPEAR.slantCells && dyOf(heading) * dy > 0) return directionOf(0, dy);
  return NONE;
}

export function spearChance(cells: number, accuracy: number): number {
  const halvings = cells >> accuracy;
  return halvings < SPEAR.maxHalvings ? 1 / 2 ** (halvings + 1) : 0;
}

function throwSpear(world: World, snipe: Snipe, prey: Cell, events: GameEvent[]): void {
  const { maze, random, skill, tick } = world;
  const [dx, dy] = [colsTo(maze, snipe.cell, prey), rowsTo(maze, snipe.cell, prey)];
  const heading = spearHeading(snipe.heading, dx, dy);
  if (heading === NONE || !chance(random, spearChance(Math.abs(dx) + Math.abs(dy), skill.accuracy))) return;
  const hand = dxOf(heading) === 0 ? faceOf(world, snipe) : shifted(maze, snipe.cell, Math.max(0, dxOf(heading)), 0);
  const cell = stepped(maze, hand, heading);
  if (launch(world, { cell, heading, owner: NOBODY, bounces: 0, at: tick, lagTicks: 0 }))
    events.push({ kind: EventKind.spearThrown, cell, seat: 0, detail: 0 });
}
