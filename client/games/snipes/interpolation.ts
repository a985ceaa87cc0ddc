// Your own player and bullets are where your keys have put them; the others' are where they were a moment ago.

import { bodyAt, playerAt } from "../../../shared/games/maze/rewind.ts";
import { bulletOn, ownerOf, speedOf } from "../../../shared/games/snipes/rules/bullet.ts";
import { cellsOf } from "../../../shared/games/snipes/rules/tracer.ts";
import { type Arena, type Bullet, Happening, type Player } from "../../../shared/games/snipes/rules/world.ts";
import type { Cell } from "../../../shared/grid/grid.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import type { Moment } from "../../render/client-game.ts";

export function shownPlayer(moment: Moment<Arena>, seat: number): { player: Player; cell: Cell } | undefined {
  const isOwn = seat === moment.seat;
  const player = playerAt(isOwn ? moment.view : moment.known, seat);
  return player && { player, cell: (isOwn ? player.body : bodyAt(moment.known, player, Math.floor(moment.seen))).cell };
}

const STREAK_MS = 500;

/** The paths of the bullets that have just shot a player. */
export const shownStreaks = ({ known, events, now }: Moment<Arena>): Cell[] =>
  events.flatMap((event) =>
    event.kind === Happening.streak && now - event.at < STREAK_MS ? cellsOf(known.maze, event) : [],
  );

const flownFor = new WeakMap<Moment<Arena>, Bullet[]>();

/** Between ticks too, so that bullets move at the display's rate. */
export function shownBullets(moment: Moment<Arena>): Bullet[] {
  const { known, view, seen, ahead, seat } = moment;
  const at = (tick: number, bullets: Bullet[]) =>
    bullets
      .filter(({ course }) => course.start <= tick)
      .map(({ slot, course }) =>
        bulletOn(view.maze, slot, course, Math.floor((tick - course.start) * speedOf(course)) + 1),
      );
  const bullets = flownFor.get(moment) ?? [
    ...at(
      seen,
      filled(known.bullets).filter((bullet) => ownerOf(bullet) !== seat),
    ),
    ...at(
      ahead,
      filled(view.bullets).filter((bullet) => ownerOf(bullet) === seat),
    ),
  ];
  flownFor.set(moment, bullets);
  return bullets;
}
