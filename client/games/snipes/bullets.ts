import { bulletOn, speedOf } from "../../../shared/games/snipes/rules/bullet.ts";
import { tracerCells } from "../../../shared/games/snipes/rules/tracer.ts";
import { type Arena, type Bullet, EventKind } from "../../../shared/games/snipes/rules/world.ts";
import type { Cell } from "../../../shared/grid/grid.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import type { RenderFrame } from "../../render/game-source.ts";

const TRACER_MS = 500;

/** The paths of the bullets that have just shot a player. */
export const shownTracers = ({ snapshot, events, now }: RenderFrame<Arena>): Cell[] =>
  events.flatMap((event) =>
    event.kind === EventKind.tracer && now - event.at < TRACER_MS ? tracerCells(snapshot.maze, event) : [],
  );

const cache = new WeakMap<RenderFrame<Arena>, Bullet[]>();

/** Yours at the predicted tick, and the others' at the interpolated one. Both are fractional, for smooth flight. */
export function shownBullets(frame: RenderFrame<Arena>): Bullet[] {
  const { snapshot, predicted, interpolatedTick, predictedTick, seat } = frame;
  const at = (tick: number, { bullets }: Arena, isOwn: boolean) =>
    filled(bullets)
      .filter(({ owner, trajectory }) => (owner === seat) === isOwn && trajectory.start <= tick)
      .map((shot) => bulletOn(predicted.maze, shot, Math.floor((tick - shot.trajectory.start) * speedOf(shot)) + 1));
  const bullets = cache.get(frame) ?? [...at(interpolatedTick, snapshot, false), ...at(predictedTick, predicted, true)];
  cache.set(frame, bullets);
  return bullets;
}
