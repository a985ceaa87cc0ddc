// After each level, three upgrades lie beside each player. They are laid out again at each spawn, until one is taken.

import {
  type Cell,
  colsTo,
  markUnder,
  overlaps,
  ROW_COLS,
  rowsTo,
  type Size,
  screenDistance,
  shifted,
  stepped,
} from "../../../grid/grid.ts";
import { dxOf } from "../../../grid/heading.ts";
import { clearsWalls, type Maze, SIDES } from "../../../grid/maze.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { below, seeded } from "../../../random.ts";
import { isOnFixture } from "./fixtures.ts";
import { centreOf, hasTouched, nextBody } from "./player.ts";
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
/** Room for a name under each, and for a player to pass between two. */
const APART = { cols: 12, rows: 4, fromPlayer: 7 };
/** In columns. The longer walks are for a cramped place. */
const WALKS = [24, 40, 80];
/** None lies where the key now held leads within this time. */
const HELD_TICKS = seconds(2);

const owedTo = ({ level, clearedAt }: Arena, player: Player): number => level - (clearedAt > 0 ? 0 : 1) - player.picks;

/** They follow from the game's seed, so neither waiting nor changing seats draws others, and a daily challenge is the same for all. */
function choicesFor({ seed }: World, player: Player): number[] {
  const random = seeded(seed + 64 * player.picks);
  const open = [...UPGRADES.keys()].filter(
    (upgrade) => upgrade !== Upgrade.life && rankOf(player, upgrade) < (UPGRADES[upgrade]?.ranks.length ?? 0),
  );
  const choices = Array.from({ length: OFFERS_EACH }, () => open.splice(below(random, open.length), 1)).flat();
  return choices.length < OFFERS_EACH ? [...choices, Upgrade.life] : choices;
}

/** The places that a player can walk to without touching one of `offers`, with the steps to each. */
function walkable(world: World, player: Player, longestWalk: number, offers: readonly Cell[]): Map<Cell, number> {
  const { maze } = world;
  const reached = new Map([[player.body.cell, 0]]);
  for (const [cell, steps] of reached) {
    for (const side of steps < longestWalk ? SIDES : []) {
      const next = stepped(maze, cell, side);
      const isFree =
        !reached.has(next) &&
        clearsWalls(maze, next, PLAYER.size) &&
        !isSolid(markUnder(maze, world.occupants, next, PLAYER.size)) &&
        !offers.some((offer) => overlaps(maze, next, PLAYER.size, offer, OFFER_SIZE));
      if (isFree) reached.set(next, steps + (dxOf(side) === 0 ? ROW_COLS : 1));
    }
  }
  return reached;
}

function pathOfHeldKey(world: World, player: Player): Cell[] {
  let { body } = player;
  return Array.from({ length: HELD_TICKS }, (_, ticks) => {
    body = nextBody(world, player, body, world.tick + ticks + 1);
    return body.cell;
  });
}

/** Whether a player can get past an offer, above it or below, even in a corridor. */
function leavesRoom(maze: Maze, cell: Cell): boolean {
  const { cols, rows } = PLAYER.size;
  const lane = { cols: OFFER_SIZE.cols + 2 * cols, rows };
  return [-rows, OFFER_SIZE.rows].some((dy) => clearsWalls(maze, shifted(maze, cell, -cols, dy), lane));
}

/** The place nearest to `ideal` that is a walk of its own from the player, and that nobody runs into unread. */
function placeForOffer(world: World, player: Player, ideal: Cell, others: readonly Cell[]): Cell | undefined {
  const { maze } = world;
  const from = centreOf(world, player);
  const path = pathOfHeldKey(world, player);
  const fits = (cell: Cell) =>
    screenDistance(maze, from, cell) >= APART.fromPlayer &&
    others.every(
      (other) => Math.abs(colsTo(maze, other, cell)) >= APART.cols || Math.abs(rowsTo(maze, other, cell)) >= APART.rows,
    ) &&
    clearsWalls(maze, cell, OFFER_SIZE) &&
    leavesRoom(maze, cell) &&
    !isOnFixture(world, shifted(maze, cell, 0, -1), { cols: OFFER_SIZE.cols, rows: PLAYER.size.rows }) &&
    !path.some((body) => overlaps(maze, body, PLAYER.size, cell, OFFER_SIZE));
  for (const longestWalk of WALKS) {
    const places = [...walkable(world, player, longestWalk, others)].map(([body, steps]) => {
      const cell = shifted(maze, body, 0, 1);
      // A place behind a wall is a longer walk than it looks.
      return { cell, cost: screenDistance(maze, ideal, cell) + 2 * (steps - screenDistance(maze, from, cell)) };
    });
    const place = places.sort((a, b) => a.cost - b.cost).find(({ cell }) => fits(cell));
    if (place) return place.cell;
  }
  return undefined;
}

function layOut(world: World, player: Player): Offer[] {
  const offers: Offer[] = [];
  for (const [index, upgrade] of choicesFor(world, player).entries()) {
    const [dx, dy] = IDEAL_PLACES[index] ?? [0, 0];
    const ideal = shifted(world.maze, centreOf(world, player), dx, dy);
    const cell = placeForOffer(
      world,
      player,
      ideal,
      offers.map(({ cell }) => cell),
    );
    if (cell !== undefined) offers.push({ seat: player.seat, cell, upgrade });
  }
  return offers;
}

/** After a spawn they wait for the wipe, which would hide them. */
const offeredFrom = ({ clearedAt }: Arena, player: Player): number =>
  Math.max(player.since + PLAYER.wipeTicks, clearedAt && clearedAt + DELAY_TICKS);

/** One who is owed several, after a late start or an offer ignored, is given all but the last. */
function catchUp(world: World, player: Player): void {
  while (owedTo(world, player) > 1) {
    const [upgrade = Upgrade.life] = choicesFor(world, player);
    // A life has to be walked onto, so that every game starts with five.
    if (upgrade === Upgrade.life) player.picks++;
    else grant(player, upgrade);
  }
}

export function updateOffers(world: World): void {
  for (const player of world.players) {
    if (player.onMaze) catchUp(world, player);
    const from = offeredFrom(world, player);
    if (player.offeredAt >= from) continue;
    const isDue = player.onMaze && world.tick >= from;
    const offers = isDue && owedTo(world, player) > 0 ? layOut(world, player) : [];
    world.offers = [...world.offers.filter(({ seat }) => seat !== player.seat), ...offers];
    if (isDue) player.offeredAt = world.tick;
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
