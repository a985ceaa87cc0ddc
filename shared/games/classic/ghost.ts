import { colsTo, ONE_CELL, overlaps, rowsTo, stepped } from "../../grid/grid.ts";
import { directionOf, HEADINGS, type Heading } from "../../grid/heading.ts";
import type { GameEvent } from "../../protocol/packing.ts";
import { chance, pick } from "../../random.ts";
import { canStep, nearestPlayer, stepForward, stepFrom } from "./collision.ts";
import { killPlayer, killSnipe } from "./explosion.ts";
import { GHOST, PLAYER } from "./tuning.ts";
import { EventKind, type Player, type Snipe, type World } from "./world.ts";

/** It closes in while keeping out of the lines of fire. `sense` (1 or -1) picks the side. */
export function ghostHeading(dx: number, dy: number, sense: number): Heading {
  if (dy === 0) return directionOf(dx, sense) as Heading;
  if (dx === 0) return directionOf(sense, 0) as Heading;
  if (Math.abs(dy) === 1) return directionOf(dx, 0) as Heading;
  return directionOf(Math.abs(dx) === 1 ? 0 : dx, dy) as Heading;
}

function wouldTouch({ maze }: World, { cell }: Snipe, diagonal: Heading, { body }: Player): boolean {
  const passed = [stepped(maze, cell, diagonal), stepFrom(maze, cell, diagonal)];
  return (
    !maze.walls[passed[0] as number] && passed.some((step) => overlaps(maze, step, ONE_CELL, body.cell, PLAYER.size))
  );
}

export function actAsGhost(world: World, ghost: Snipe, events: GameEvent[]): void {
  const { maze, random } = world;
  const prey = nearestPlayer(world, ghost.cell);
  let cells = Number.POSITIVE_INFINITY;
  ghost.actsAt = world.tick + GHOST.stepTicks;
  if (prey) {
    const [dx, dy] = [colsTo(maze, ghost.cell, prey.body.cell), rowsTo(maze, ghost.cell, prey.body.cell)];
    const diagonal = directionOf(dx || ghost.sense, dy || ghost.sense) as Heading;
    cells = Math.abs(dx) + Math.abs(dy);
    if (
      cells <= GHOST.blastCells &&
      wouldTouch(world, ghost, diagonal, prey) &&
      chance(random, 1 / world.skill.blastOdds)
    ) {
      events.push(killSnipe(world, ghost, ghost.cell), killPlayer(world, prey, EventKind.playerBlasted));
      return;
    }
    if (!ghost.isStraying) ghost.heading = ghostHeading(dx, dy, ghost.sense);
  }

  const isOpen = (heading: Heading) => canStep(world, ghost.cell, heading, ONE_CELL, ghost);
  if (!isOpen(ghost.heading)) {
    ghost.isStraying = cells >= GHOST.strayCells;
    const way = pick(random, HEADINGS.filter(isOpen));
    if (way === undefined) return;
    ghost.heading = way;
  }
  stepForward(world, ghost);
}
