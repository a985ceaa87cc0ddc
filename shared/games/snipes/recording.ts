import * as v from "valibot";
import type { Flight } from "../../grid/flight.ts";
import { stepped } from "../../grid/grid.ts";
import type { Heading } from "../../grid/heading.ts";
import { isWall, type Maze } from "../../grid/maze.ts";
import { filled } from "../../protocol/slots.ts";
import { parseRecorded, whole } from "../../replay/format.ts";
import type { FrameWriter, RecordedFrame, Recording } from "../../replay/recording.ts";
import { itself } from "../../replay/recording.ts";
import { mapOfMaze, mazeOfMap } from "../maze/recording.ts";
import { bulletAfter } from "./rules/bullet.ts";
import { addHive } from "./rules/hive.ts";
import { emptyLevel } from "./rules/levels.ts";
import { newPlayer } from "./rules/player.ts";
import { addProp } from "./rules/props.ts";
import { spearCell } from "./rules/spear.ts";
import { UPGRADES, Upgrade } from "./rules/upgrades.ts";
import {
  type Arena,
  type Bullet,
  EventKind,
  Gun,
  type Hive,
  type Offer,
  type Pickup,
  type Player,
  Prize,
  type Prop,
  PropKind,
  QueenKind,
  type Snipe,
  SnipeKind,
  type Spear,
} from "./rules/world.ts";
import { ZONES } from "./rules/zones.ts";
import { packSide, unpackSide } from "./wire/trajectories.ts";

const Facts = v.object({
  zone: v.fallback(v.picklist(ZONES.map(({ id }) => id)), ZONES[0].id),
  sightCols: whole(0, 256),
  levelStart: v.number(),
  clockTicks: v.number(),
  gates: v.array(
    v.object({
      cell: v.number(),
      size: v.object({ cols: whole(1, 256), rows: whole(1, 256) }),
      phase: v.number(),
      periodTicks: v.number(),
      warningTicks: v.number(),
      liveTicks: v.number(),
    }),
  ),
  teleporters: v.array(v.number()),
});

/** How far behind a bullet its trail is traced. */
const TRAIL_CELLS = 3;

/** A heading changes with a move, so one column for both is much smaller than two. */
const packFlight = ({ cell, heading }: Flight): number => 8 * cell + heading;
const unpackFlight = (packed: number): Flight => ({ cell: packed >> 3, heading: (packed & 7) as Heading });

const levelRow = ({ clearedAt, buriedHives, hivesTotal, snipesTotal, snipesLeft }: Arena) => ({
  clearedAt,
  buriedHives,
  hivesTotal,
  snipesTotal,
  snipesLeft,
});

function playerRow(player: Player) {
  const { seat, body, onMaze, since, hasLeft, lives, score, kills, hives, playersShot, deaths, accidents } = player;
  const { gun, gunUntil, rapidUntil, shieldUntil, ramReadyAt, accuracy, levelKills } = player;
  const hasShield = !player.firingEndsShield || player.reloadedAt <= since;
  return {
    seat,
    cell: body.cell,
    onMaze,
    since,
    hasLeft,
    lives,
    score,
    kills,
    hives,
    playersShot,
    deaths,
    accidents,
    gun,
    gunUntil,
    rapidUntil,
    shieldUntil,
    ramReadyAt,
    accuracy,
    levelKills,
    hasShield,
  };
}

const upgradeRow = ({ upgrades }: Player) =>
  Object.fromEntries(UPGRADES.map(({ id }, upgrade) => [id, upgrades[upgrade] ?? 0]));

function hiveRow(hive: Hive) {
  const { id, cell, hits, toughness, growsAt, isQueen, queenKind, strikesAt, heading, shieldUntil } = hive;
  return {
    id,
    cell,
    hits,
    toughness,
    growsAt,
    isQueen,
    queenKind,
    strikesAt,
    heading,
    shieldUntil,
    side: packSide(hive),
  };
}

const snipeRow = (snipe: Snipe) => ({
  flight: packFlight(snipe),
  breed: snipe.kind,
  side: packSide(snipe),
});
const snipeVersion = (snipe: Snipe): number => (packFlight(snipe) << 8) | (snipe.kind << 2) | packSide(snipe);
const bulletRow = (bullet: Bullet) => ({ flight: packFlight(bullet), owner: bullet.owner, gun: bullet.gun });
const pickupRow = ({ cell, prize, vanishesAt }: Pickup) => ({ cell, prize, vanishesAt });
const propRow = ({ cell, kind, hits, explodesAt }: Prop) => ({ cell, prop: kind, hits, explodesAt });
const offerRow = ({ seat, cell, upgrade }: Offer) => ({ seat, cell, upgrade });
const spearRow = ({ maze, tick }: Arena, spear: Spear) => ({
  cell: spearCell(maze, spear, tick),
  heading: spear.heading,
  side: packSide(spear),
});

function record(arena: Arena, frame: FrameWriter): void {
  frame.table("level", [arena], levelRow);
  frame.table("players", arena.players, playerRow);
  frame.table("upgrades", arena.players, upgradeRow, ({ upgrades }) => upgrades);
  frame.table("hives", arena.hives, hiveRow);
  frame.table("snipes", arena.snipes, snipeRow, snipeVersion);
  frame.table("bullets", arena.bullets, bulletRow);
  frame.table("spears", arena.spears, (spear) => spearRow(arena, spear));
  frame.table("pickups", arena.pickups, pickupRow);
  frame.table("props", arena.props, propRow, itself);
  frame.table("offers", arena.offers, offerRow);
}

function trailOf(maze: Maze, { cell, heading }: Flight): Flight[] {
  const behind = Array.from({ length: TRAIL_CELLS }, (_, back) => ({
    cell: stepped(maze, cell, heading, -1 - back),
    heading,
  }));
  const wall = behind.findIndex(({ cell }) => isWall(maze, cell));
  return wall < 0 ? behind : behind.slice(0, wall);
}

function play(arena: Arena, frame: RecordedFrame): Arena {
  const { maze, tick } = arena;
  Object.assign(arena, frame.table<ReturnType<typeof levelRow>>("level")[0]);
  const ranks = frame.table<Record<string, number>>("upgrades");
  arena.players = filled(frame.table<ReturnType<typeof playerRow>>("players")).map(
    ({ cell, hasShield, ...row }, slot) =>
      Object.assign(newPlayer(row.seat, !hasShield), row, {
        reloadedAt: tick + 1,
        body: { cell, rowStep: 0 },
        upgrades: UPGRADES.map(({ id }) => ranks[slot]?.[id] ?? 0),
      }),
  );
  for (const { side, ...hive } of filled(frame.table<ReturnType<typeof hiveRow>>("hives")))
    addHive(arena, { ...hive, side: unpackSide(side) });
  for (const { prop, ...row } of filled(frame.table<ReturnType<typeof propRow>>("props")))
    addProp(arena, { ...row, kind: prop });
  arena.snipes = frame
    .table<ReturnType<typeof snipeRow>>("snipes")
    .map(
      (row, slot) =>
        row && { slot, ...unpackFlight(row.flight), kind: row.breed, side: unpackSide(row.side), stepsAt: 0 },
    );
  arena.bullets = frame.table<ReturnType<typeof bulletRow>>("bullets").map((row, slot) => {
    if (!row) return undefined;
    const flight = unpackFlight(row.flight);
    // A bullet is known by its slot, so no start is recorded.
    const trajectory = { origin: flight.cell, heading: flight.heading, start: -slot };
    return { ...bulletAfter(maze, { ...row, slot, trajectory }, 0), recordedTrail: trailOf(maze, flight) };
  });
  arena.spears = frame
    .table<ReturnType<typeof spearRow>>("spears")
    .map((row) => row && { origin: row.cell, heading: row.heading, start: tick, side: unpackSide(row.side) });
  arena.pickups = filled(frame.table<ReturnType<typeof pickupRow>>("pickups"));
  arena.offers = filled(frame.table<ReturnType<typeof offerRow>>("offers"));
  return arena;
}

export const recording: Recording<Arena> = {
  kinds: {
    event: EventKind,
    breed: SnipeKind,
    gun: Gun,
    prize: Prize,
    prop: PropKind,
    queenKind: QueenKind,
    upgrade: Upgrade,
  },
  details: {
    [EventKind.snipeShot]: "breed",
    [EventKind.pickedUp]: "prize",
    [EventKind.wallBroken]: "prop",
    [EventKind.upgraded]: "upgrade",
  },
  marks: {
    [EventKind.playerBitten]: "death",
    [EventKind.playerShot]: "death",
    [EventKind.playerSpeared]: "death",
    [EventKind.playerShocked]: "death",
    [EventKind.playerCrushed]: "death",
    [EventKind.queenDestroyed]: "queen",
  },
  mapOf: ({ maze, zone, sightCols, levelStart, clockTicks, gates, teleporters }) =>
    mapOfMaze(maze, { zone, sightCols, levelStart, clockTicks, gates, teleporters }),
  record,
  open(map, { mode }) {
    const [maze, facts] = [mazeOfMap(map), parseRecorded(Facts, map.facts)];
    return (frame) =>
      play(
        { ...emptyLevel(frame.level, 0, maze, facts), ...facts, tick: frame.tick, mode, builtFor: 0, players: [] },
        frame,
      );
  },
};
