import { playerAt } from "../../../shared/games/maze/player.ts";
import { modeOf } from "../../../shared/games/snipes/modes/index.ts";
import { bulletAfter, isSpent, rewindTicks, type Shot, speedOf } from "../../../shared/games/snipes/rules/bullet.ts";
import { tracerCells } from "../../../shared/games/snipes/rules/tracer.ts";
import { type Arena, type Bullet, EventKind, Gun } from "../../../shared/games/snipes/rules/world.ts";
import { type Flight, flyOneCell } from "../../../shared/grid/flight.ts";
import type { Cell } from "../../../shared/grid/grid.ts";
import { dxOf, dyOf, HEADINGS } from "../../../shared/grid/heading.ts";
import type { Maze } from "../../../shared/grid/maze.ts";
import { sideOf } from "../../../shared/protocol/sides.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { SIDE_COLOURS } from "../../render/game-source.ts";
import { Colour, dimmed } from "../../screen/palette.ts";
import type { Viewport } from "../maze/viewport.ts";
import { bulletColour, GUN_SPRITES } from "./sprites.ts";

const TRACER_MS = 500;

/** The paths of the bullets that have just shot a player. */
export const shownTracers = ({ snapshot, events, now }: RenderFrame<Arena>): Cell[] =>
  events.flatMap((event) =>
    event.kind === EventKind.tracer && now - event.at < TRACER_MS ? tracerCells(snapshot.maze, event) : [],
  );

/** How many cells back a bullet's path is followed, which is how long a wall stays lit where it bounced. */
const PATH_CELLS = 16;
const TRAIL_CELLS = 3;
const NEW_TICKS = 2;

interface ShownBullet extends Bullet {
  /** Where it has just been, newest first. */
  path: Flight[];
  /** How much of that is drawn. */
  trailCells: number;
}

const trailCellsOf = ({ gun }: Shot): number => (gun === Gun.dart ? 1 : TRAIL_CELLS);

function shownBullet(maze: Maze, shot: Shot, tick: number, showsOrigin: boolean): ShownBullet {
  const flown = Math.floor((tick - shot.trajectory.start) * speedOf(shot)) + 1;
  const bullet = bulletAfter(maze, shot, showsOrigin ? 0 : Math.max(0, flown - PATH_CELLS));
  const path: Flight[] = [];
  for (; bullet.flown < flown; bullet.flown++) {
    path.unshift({ cell: bullet.cell, heading: bullet.heading });
    flyOneCell(maze, bullet);
  }
  return Object.assign(bullet, {
    path,
    trailCells: showsOrigin ? path.length : trailCellsOf(shot),
  });
}

const cache = new WeakMap<RenderFrame<Arena>, ShownBullet[]>();

/**
 * Your own bullets are shown at the predicted tick, and harmless ones at the interpolated tick.
 * A rival's are shown where they will be judged against your own body, so that what you dodge does miss.
 */
function shownTick(
  { snapshot, predicted, interpolatedTick, predictedTick, seat }: RenderFrame<Arena>,
  bullet: Bullet,
): number {
  if (bullet.owner === seat) return predictedTick;
  const own = seat !== undefined && modeOf(snapshot).isHostile(bullet.owner, seat) && playerAt(predicted, seat);
  return own ? predictedTick + rewindTicks(bullet.lagTicks, own.input.lagTicks) : interpolatedTick;
}

export function shownBullets(frame: RenderFrame<Arena>): ShownBullet[] {
  const { snapshot, predicted, seat } = frame;
  const cached = cache.get(frame);
  if (cached) return cached;
  const others = filled(snapshot.bullets).filter(({ owner }) => owner !== seat);
  const own = filled(predicted.bullets).filter(({ owner }) => owner === seat);
  const bullets = [...others, ...own].flatMap((bullet) => {
    if (bullet.recordedTrail) return { ...bullet, path: bullet.recordedTrail, trailCells: trailCellsOf(bullet) };
    const tick = shownTick(frame, bullet);
    const isInFlight = tick >= bullet.trajectory.start && !isSpent(bullet, tick);
    return isInFlight ? shownBullet(predicted.maze, bullet, tick, isNew(frame, bullet)) : [];
  });
  cache.set(frame, bullets);
  return bullets;
}

/** A rival's bullet is first shown well on its way, so for a moment it draws a line back to the gun. */
function isNew({ snapshot, seat }: RenderFrame<Arena>, { owner, trajectory }: Bullet): boolean {
  return seat !== undefined && modeOf(snapshot).isHostile(owner, seat) && snapshot.tick < trajectory.start + NEW_TICKS;
}

export function coloursOf(arena: Arena, { gun, owner }: Shot, now: number): { fg: Colour; dim: Colour } {
  if (!modeOf(arena).sides) return { fg: bulletColour(gun, now), dim: GUN_SPRITES[gun].dim };
  return { fg: SIDE_COLOURS[sideOf(owner)], dim: dimmed(SIDE_COLOURS[sideOf(owner)]) };
}

/** A fading trail behind each bullet, and a flash on the wall that it has just bounced off. */
export function drawTrails(viewport: Viewport, frame: RenderFrame<Arena>, now: number): void {
  for (const bullet of shownBullets(frame)) {
    const { cell, gun, heading, path, trailCells } = bullet;
    if (!viewport.shows(cell, path.length)) continue;
    const { fg, dim } = coloursOf(frame.snapshot, bullet, now);
    for (const [age, was] of path.entries()) {
      const isBright = age === 0 && gun !== Gun.dart;
      const colour = isBright ? fg : age > 0 && age === trailCells - 1 ? Colour.darkGrey : dim;
      if (age < trailCells) viewport.draw(was.cell, isBright ? "•" : "·", colour);
      if (viewport.isCalm || was.heading === (path[age - 1]?.heading ?? heading)) continue;
      for (const side of HEADINGS)
        viewport.lightWall(was.cell, age < PATH_CELLS / 2 ? Colour.white : Colour.yellow, dxOf(side), dyOf(side));
    }
  }
}
