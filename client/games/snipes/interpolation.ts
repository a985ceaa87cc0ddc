// Your own player and bullets are where your keys have put them; the others' are where they were a moment ago.

import { playerAt } from "../../../shared/games/maze/player.ts";
import { bodyAt } from "../../../shared/games/maze/rewind.ts";
import { bulletOn, speedOf } from "../../../shared/games/snipes/rules/bullet.ts";
import { tracerCells } from "../../../shared/games/snipes/rules/tracer.ts";
import { type Arena, type Bullet, EventKind, type Player } from "../../../shared/games/snipes/rules/world.ts";
import type { Cell } from "../../../shared/grid/grid.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import type { RenderFrame } from "../../render/client-game.ts";

export function shownPlayer(frame: RenderFrame<Arena>, seat: number): { player: Player; cell: Cell } | undefined {
  const isOwn = seat === frame.seat;
  const player = playerAt(isOwn ? frame.predicted : frame.snapshot, seat);
  return (
    player && {
      player,
      cell: (isOwn ? player.body : bodyAt(frame.snapshot, player, Math.floor(frame.interpolatedTick))).cell,
    }
  );
}

const TRACER_MS = 500;

/** The paths of the bullets that have just shot a player. */
export const shownTracers = ({ snapshot, events, now }: RenderFrame<Arena>): Cell[] =>
  events.flatMap((event) =>
    event.kind === EventKind.tracer && now - event.at < TRACER_MS ? tracerCells(snapshot.maze, event) : [],
  );

const flownFor = new WeakMap<RenderFrame<Arena>, Bullet[]>();

/** Between ticks too, so that bullets move at the display's rate. */
export function shownBullets(frame: RenderFrame<Arena>): Bullet[] {
  const { snapshot, predicted, interpolatedTick, predictedTick, seat } = frame;
  const at = (tick: number, bullets: Bullet[]) =>
    bullets
      .filter(({ trajectory }) => trajectory.start <= tick)
      .map((shot) => bulletOn(predicted.maze, shot, Math.floor((tick - shot.trajectory.start) * speedOf(shot)) + 1));
  const bullets = flownFor.get(frame) ?? [
    ...at(
      interpolatedTick,
      filled(snapshot.bullets).filter((bullet) => bullet.owner !== seat),
    ),
    ...at(
      predictedTick,
      filled(predicted.bullets).filter((bullet) => bullet.owner === seat),
    ),
  ];
  flownFor.set(frame, bullets);
  return bullets;
}
