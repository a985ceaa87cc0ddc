import type { Cell } from "../../../grid/grid.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import { filled } from "../../../protocol/slots.ts";
import type { MazeMode } from "../../maze/mode.ts";
import { type MazePlayer, rivalsOf, standingOf } from "../../maze/player.ts";
import { isPeaceful } from "../../maze/presence.ts";
import { placeBarrels } from "../rules/barrels.ts";
import { sendSnipes, witherSnipes } from "../rules/director.ts";
import { releaseSnipes } from "../rules/hive.ts";
import { mazeAt, nextMazeSeed, timeBonus, unplayedLevel } from "../rules/levels.ts";
import { updateOffers } from "../rules/offers.ts";
import { dropPickups } from "../rules/pickup.ts";
import { placeForPlayer } from "../rules/placement.ts";
import { spawnAt } from "../rules/player.ts";
import { growHives, placeHives, scatterSnipes } from "../rules/population.ts";
import { addProp } from "../rules/props.ts";
import { QUEENS } from "../rules/queens.ts";
import { steerSnipes } from "../rules/steering.ts";
import { LEVEL, PLAYER, SCORE } from "../rules/tuning.ts";
import { EventKind, type Player, PropKind, type World } from "../rules/world.ts";
import { hasFeature } from "../rules/zones.ts";
import type { SnipesMode } from "./mode.ts";

/** Co-op and Versus: clear each level of its hives and snipes, for as long as the lives last. */
export function withLevels(rules: MazeMode): SnipesMode {
  const placeBeside = (world: World, player: Player, companion?: MazePlayer): Cell =>
    placeForPlayer(world, player, companion?.body.cell, rivalsOf(world, rules, player.seat));
  const mode: SnipesMode = {
    ...rules,
    hasLevels: true,
    downTicks: PLAYER.downTicks,
    firingEndsShield: false,
    mazeAt,
    populate: (world) => populate(world, mode),
    enter(world, player) {
      if (world.level === 1) player.readsUntil = world.tick + PLAYER.reading.ticks;
      spawnAt(world, player, placeBeside(world, player, rules.spawnsBeside(world, player)));
    },
    findPlace: placeBeside,
    step(world, stepping, events) {
      const hasHiveFallen = events.some(
        ({ kind }) => kind === EventKind.hiveDestroyed || kind === EventKind.queenDestroyed,
      );
      if (hasHiveFallen && world.hives.length + world.buriedHives === 0) witherSnipes(world, events);
      sendSnipes(world);
      steerSnipes(world, stepping, events);
      growHives(world, events);
      releaseSnipes(world);
      dropPickups(world, events);
      for (const hive of world.hives) if (hive.isQueen) QUEENS[hive.queenKind].plan(world, hive);
      advanceLevel(world, mode, events);
      updateOffers(world);
    },
    targetsOf: ({ hives, snipes }) => (hives.length > 0 ? hives : filled(snipes)),
    standingOf: (arena, player) => standingOf(player, SCORE.player, !isPeaceful(arena, rules)),
  };
  return mode;
}

function populate(world: World, { enter }: SnipesMode): void {
  const players = world.players.filter(({ hasLeft }) => !hasLeft);
  for (const player of players) {
    Object.assign(player, { onMaze: false, lives: Math.max(player.lives, 1), safeReturnAt: 0, offeredAt: -1 });
    player.levelStats = { shots: 0, hits: 0, killsBefore: player.kills };
  }
  for (const { cell, size } of world.maze.weakWalls)
    addProp(world, { kind: size.rows === 1 ? PropKind.wallAcross : PropKind.wallDown, cell });
  placeHives(world);
  if (hasFeature(world.level, "barrels")) placeBarrels(world);
  for (const player of players) if (player.vanishesAt === undefined) enter(world, player);
  scatterSnipes(world);
}

function advanceLevel(world: World, mode: SnipesMode, events: GameEvent[]): void {
  if (world.clearedAt === 0 && world.hives.length === 0 && world.snipesLeft === 0) {
    world.clearedAt = world.tick;
    world.spears = [];
    for (const player of world.players.filter(({ hasLeft }) => !hasLeft)) {
      const { shots, hits, killsBefore } = player.levelStats;
      player.score += timeBonus(world);
      player.accuracy = Math.min(100, Math.round((100 * hits) / Math.max(1, shots)));
      player.levelKills = player.kills - killsBefore;
    }
    events.push({ kind: EventKind.levelCleared, cell: 0, seat: 0, detail: 0 });
  } else if (world.clearedAt > 0 && world.tick >= world.clearedAt + LEVEL.restTicks) {
    const level = world.level + 1;
    Object.assign(world, unplayedLevel(level, world.tick, mazeAt(level, nextMazeSeed(world.maze.seed))));
    populate(world, mode);
  }
}
