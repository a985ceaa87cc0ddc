// After each level, three upgrades lie beside each player. They follow the player until one is taken.

import {
  type Cell,
  colsTo,
  markUnder,
  ROW_COLS,
  rowsTo,
  type Size,
  screenDistance,
  shifted,
  stepped,
} from "../../../grid/grid.ts";
import { dxOf } from "../../../grid/heading.ts";
import { clearsWalls, SIDES } from "../../../grid/maze.ts";
import { minBy } from "../../../min-by.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { below, seeded } from "../../../random.ts";
import { isOnFixture } from "./fixtures.ts";
import { hasTouched } from "./player.ts";
import { PLAYER, seconds } from "./tuning.ts";
import { grant, rankOf, UPGRADES, Upgrade } from "./upgrades.ts";
import { type Arena, EventKind, isSolid, type Offer, type Player, type World } from "./world.ts";

export const OFFER_SIZE: Size = { cols: 3, rows: 1 };
export const OFFERS_EACH = 3;
/** Time to let go of the keys, so that nobody runs into one unread. */
const DELAY_TICKS = seconds(0.8);
/** Where they would lie in open space, from the player. */
const IDEAL_PLACES = [
  [-14, 0],
  [14, 0],
  [0, 5],
] as const;
/** Each has its name under it, and none may lie on the way to another. */
const APART = { cols: 12, rows: 3, fromPlayer: 7 };
const LONGEST_WALK = 24;

const owedTo = ({ level, clearedAt }: Arena, player: Player): number => level - (clearedAt > 0 ? 0 : 1) - player.picks;

/** The same for the same maze and picks, so that a daily challenge is the same for all. */
function choicesFor({ maze }: Arena, player: Player): number[] {
  const random = seeded(maze.seed + 64 * player.picks + player.seat);
  const open = [...UPGRADES.keys()].filter(
    (upgrade) => upgrade !== Upgrade.life && rankOf(player, upgrade) < (UPGRADES[upgrade]?.ranks.length ?? 0),
  );
  const choices = Array.from({ length: OFFERS_EACH }, () => open.splice(below(random, open.length), 1)).flat();
  return choices.length < OFFERS_EACH ? [...choices, Upgrade.life] : choices;
}

/** The places that a player can stand on after a short walk, with the steps to each. */
function walkable(world: World, player: Player): Map<Cell, number> {
  const { maze } = world;
  const reached = new Map([[player.body.cell, 0]]);
  for (const [cell, steps] of reached) {
    for (const side of steps < LONGEST_WALK ? SIDES : []) {
      const next = stepped(maze, cell, side);
      const isFree =
        !reached.has(next) &&
        clearsWalls(maze, next, PLAYER.size) &&
        !isSolid(markUnder(maze, world.occupants, next, PLAYER.size));
      if (isFree) reached.set(next, steps + (dxOf(side) === 0 ? ROW_COLS : 1));
    }
  }
  return reached;
}

function layOut(world: World, player: Player): Offer[] {
  const { maze } = world;
  const from = player.body.cell;
  let places = [...walkable(world, player)].filter(
    ([cell]) =>
      screenDistance(maze, from, cell) >= APART.fromPlayer &&
      clearsWalls(maze, cell, { cols: OFFER_SIZE.cols, rows: PLAYER.size.rows }) &&
      !isOnFixture(world, cell),
  );
  return choicesFor(world, player).flatMap((upgrade, index) => {
    const [dx, dy] = IDEAL_PLACES[index] ?? [0, 0];
    const ideal = shifted(maze, from, dx, dy);
    // A place behind a wall is a longer walk than it looks.
    const [place] =
      minBy(
        places,
        ([cell, steps]) => screenDistance(maze, ideal, cell) + 2 * (steps - screenDistance(maze, from, cell)),
      ) ?? [];
    if (place === undefined) return [];
    places = places.filter(
      ([cell]) =>
        Math.abs(colsTo(maze, place, cell)) >= APART.cols || Math.abs(rowsTo(maze, place, cell)) >= APART.rows,
    );
    return [{ seat: player.seat, cell: shifted(maze, place, 0, 1), upgrade }];
  });
}

const offeredFrom = ({ clearedAt }: Arena, player: Player): number =>
  Math.max(player.since, clearedAt && clearedAt + DELAY_TICKS);

/** One who is owed several, after a late start or an offer ignored, is given all but the last. */
export function updateOffers(world: World): void {
  for (const player of world.players) {
    while (player.onMaze && owedTo(world, player) > 1) grant(player, choicesFor(world, player)[0] as number);
    const from = offeredFrom(world, player);
    if (player.offeredAt >= from) continue;
    const isDue = world.tick >= from;
    const offers = isDue && player.onMaze && owedTo(world, player) > 0 ? layOut(world, player) : [];
    world.offers = [...world.offers.filter(({ seat }) => seat !== player.seat), ...offers];
    if (isDue && player.onMaze) player.offeredAt = world.tick;
  }
}

export function takeOffer(arena: Arena, player: Player, events: GameEvent[]): void {
  for (const { seat, cell, upgrade } of arena.offers) {
    if (seat !== player.seat || !hasTouched(arena, player, cell, OFFER_SIZE, offeredFrom(arena, player))) continue;
    arena.offers = arena.offers.filter((offer) => offer.seat !== seat);
    grant(player, upgrade);
    events.push({ kind: EventKind.upgraded, cell, seat, detail: upgrade });
    return;
  }
}
