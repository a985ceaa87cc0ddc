import { bulletOn, type Shot, speedOf } from "../../../shared/games/snipes/rules/bullet.ts";
import { tracerCells } from "../../../shared/games/snipes/rules/tracer.ts";
import { type Arena, type Bullet, EventKind, Gun } from "../../../shared/games/snipes/rules/world.ts";
import { type Flight, flyOneCell } from "../../../shared/grid/flight.ts";
import type { Cell } from "../../../shared/grid/grid.ts";
import { dxOf, dyOf, HEADINGS } from "../../../shared/grid/heading.ts";
import type { Maze } from "../../../shared/grid/maze.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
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

interface ShownBullet extends Bullet {
  /** Where it has just been, newest first. */
  path: Flight[];
}

function shownBullet(maze: Maze, shot: Shot, tick: number): ShownBullet {
  const flown = Math.floor((tick - shot.trajectory.start) * speedOf(shot)) + 1;
  const bullet = bulletOn(maze, shot, Math.max(0, flown - PATH_CELLS));
  const path: Flight[] = [];
  for (; bullet.flown < flown; bullet.flown++) {
    path.unshift({ cell: bullet.cell, heading: bullet.heading });
    flyOneCell(maze, bullet);
  }
  return Object.assign(bullet, { path });
}

const cache = new WeakMap<RenderFrame<Arena>, ShownBullet[]>();

/** Yours at the predicted tick, and the others' at the interpolated one. Both are fractional, for smooth flight. */
export function shownBullets(frame: RenderFrame<Arena>): ShownBullet[] {
  const { snapshot, predicted, interpolatedTick, predictedTick, seat } = frame;
  const at = (tick: number, { bullets }: Arena, isOwn: boolean) =>
    filled(bullets)
      .filter(({ owner, trajectory }) => (owner === seat) === isOwn && trajectory.start <= tick)
      .map((shot) => shownBullet(predicted.maze, shot, tick));
  const bullets = cache.get(frame) ?? [...at(interpolatedTick, snapshot, false), ...at(predictedTick, predicted, true)];
  cache.set(frame, bullets);
  return bullets;
}

/** A fading trail behind each bullet, and a flash on the wall that it has just bounced off. */
export function drawTrails(viewport: Viewport, frame: RenderFrame<Arena>, now: number): void {
  for (const { cell, gun, heading, path } of shownBullets(frame)) {
    if (!viewport.shows(cell, PATH_CELLS)) continue;
    const { dim } = GUN_SPRITES[gun];
    const trail = gun === Gun.dart ? [dim] : [bulletColour(gun, now), dim, Colour.darkGrey];
    for (const [age, was] of path.entries()) {
      const colour = trail[age];
      if (colour) viewport.draw(was.cell, age === 0 && gun !== Gun.dart ? "•" : "·", colour);
      if (viewport.isCalm || was.heading === (path[age - 1]?.heading ?? heading)) continue;
      for (const side of HEADINGS)
        viewport.lightWall(was.cell, age < PATH_CELLS / 2 ? Colour.white : Colour.yellow, dxOf(side), dyOf(side));
    }
  }
}
