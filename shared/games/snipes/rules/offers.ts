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
import { PLAYER, seconds, TELEPORTER } from "./tuning.ts";
import { grant, rankOf, UPGRADES, Upgrade } from "./upgrades.ts";
import { type Arena, EventKind, isSolid, type Offer, type Player, type World } from "./world.ts";

export const OFFER_SIZE: Size = { cols: 3, rows: 1 };
const OFFERS_EACH = 3;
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
/** If there is no room for them, or the player is away, they are tried again this often. */
const RETRY_TICKS = seconds(0.4);
/** How far ahead a held key is followed. */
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

const isOpenGround = ({ maze, occupants }: World, cell: Cell, size: Size): boolean =>
  clearsWalls(maze, cell, size) && !isSolid(markUnder(maze, occupants, cell, size));

/** A place for a player's body, at the end of a walk of so many columns. */
interface Walk {
  body: Cell;
  cols: number;
  before?: Walk;
}

/** A walk to each place that a player can reach without touching a teleporter or one of `offers`. */
function walksFrom(world: World, start: Cell, longestWalk: number, offers: readonly Cell[]): Walk[] {
  const { maze, teleporters } = world;
  const isFree = (body: Cell) =>
    isOpenGround(world, body, PLAYER.size) &&
    !offers.some((offer) => overlaps(maze, body, PLAYER.size, offer, OFFER_SIZE)) &&
    !teleporters.some((pad) => overlaps(maze, body, PLAYER.size, pad, TELEPORTER.size));
  const walks: Walk[] = [{ body: start, cols: 0 }];
  const tried = new Set([start]);
  for (const before of walks) {
    for (const side of before.cols < longestWalk ? SIDES : []) {
      const body = stepped(maze, before.body, side);
      if (!tried.has(body) && isFree(body))
        walks.push({ body, cols: before.cols + (dxOf(side) === 0 ? ROW_COLS : 1), before });
      tried.add(body);
    }
  }
  return walks;
}

function pathOfHeldKey(world: World, player: Player): Cell[] {
  let { body } = player;
  return Array.from({ length: HELD_TICKS }, (_, ticks) => {
    body = nextBody(world, player, body, world.tick + ticks + 1);
    return body.cell;
  });
}

/** Whether a player can get past an offer, above it or below, even in a corridor. */
function leavesRoom(world: World, cell: Cell): boolean {
  const { cols, rows } = PLAYER.size;
  const lane = { cols: OFFER_SIZE.cols + 2 * cols, rows };
  return [-rows, OFFER_SIZE.rows].some((dy) => isOpenGround(world, shifted(world.maze, cell, -cols, dy), lane));
}

/** An offer lies on the middle row of the body that walks to it. */
const offerAt = (maze: Maze, { body }: Walk): Cell => shifted(maze, body, 0, 1);

/** The walk to the place nearest to `ideal` that touches none of the bodies in `keptClear`. */
function walkToOffer(
  world: World,
  player: Player,
  ideal: Cell,
  others: readonly Cell[],
  keptClear: readonly Cell[],
): Walk | undefined {
  const { maze } = world;
  const from = centreOf(world, player);
  const fits = (cell: Cell) =>
    screenDistance(maze, from, cell) >= APART.fromPlayer &&
    others.every(
      (other) => Math.abs(colsTo(maze, other, cell)) >= APART.cols || Math.abs(rowsTo(maze, other, cell)) >= APART.rows,
    ) &&
    isOpenGround(world, cell, OFFER_SIZE) &&
    leavesRoom(world, cell) &&
    !isOnFixture(world, shifted(maze, cell, 0, -1), { cols: OFFER_SIZE.cols, rows: PLAYER.size.rows }) &&
    !keptClear.some((body) => overlaps(maze, body, PLAYER.size, cell, OFFER_SIZE));
  for (const longestWalk of WALKS) {
    const places = walksFrom(world, player.body.cell, longestWalk, others).map((walk) => {
      const cell = offerAt(maze, walk);
      // A place behind a wall is a longer walk than it looks.
      return {
        walk,
        cell,
        cost: screenDistance(maze, ideal, cell) + 2 * (walk.cols - screenDistance(maze, from, cell)),
      };
    });
    const place = places.sort((a, b) => a.cost - b.cost).find(({ cell }) => fits(cell));
    if (place) return place.walk;
  }
  return undefined;
}

/**
 * None lies where the held key leads, so that nobody runs into it unread, nor on the way to another.
 * Returns undefined if there is no room for them all.
 */
function layOut(world: World, player: Player): Offer[] | undefined {
  const offers: Offer[] = [];
  const keptClear = [...player.history.map(({ cell }) => cell), ...pathOfHeldKey(world, player)];
  for (const [index, upgrade] of choicesFor(world, player).entries()) {
    const [dx, dy] = IDEAL_PLACES[index] ?? [0, 0];
    const ideal = shifted(world.maze, centreOf(world, player), dx, dy);
    const walk = walkToOffer(
      world,
      player,
      ideal,
      offers.map(({ cell }) => cell),
      keptClear,
    );
    if (!walk) return undefined;
    offers.push({ seat: player.seat, cell: offerAt(world.maze, walk), upgrade });
    for (let step: Walk | undefined = walk; step; step = step.before) keptClear.push(step.body);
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
    world.offers = world.offers.filter(({ seat }) => seat !== player.seat);
    if (!player.onMaze || world.tick < from || (world.tick - from) % RETRY_TICKS !== 0) continue;
    const offers = owedTo(world, player) > 0 ? layOut(world, player) : [];
    if (!offers) continue;
    world.offers.push(...offers);
    player.offeredAt = world.tick;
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
