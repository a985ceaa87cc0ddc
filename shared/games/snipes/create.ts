import type { GameSettings } from "../../match/game.ts";
import type { SpawnRules } from "../maze/presence.ts";
import { removePlayer as removeMazePlayer } from "../maze/presence.ts";
import { modeOf } from "./modes/index.ts";
import type { SnipesMode } from "./modes/mode.ts";
import { removeBullets } from "./rules/bullet.ts";
import { nextMazeSeed, unplayedLevel } from "./rules/levels.ts";
import { hasRoomForPlayer } from "./rules/placement.ts";
import { newPlayer, spawnAt } from "./rules/player.ts";
import { PLAYER } from "./rules/tuning.ts";
import type { Player, World } from "./rules/world.ts";

export function createWorld(
  settings: GameSettings,
  seats: readonly number[],
  seed: number,
  level = settings.level,
): World {
  const mode = modeOf(settings);
  const [first, current] = mode.hasLevels ? [settings.level, level] : [1, 1];
  let mazeSeed = seed >>> 0;
  for (let passed = first; passed < current; passed++) mazeSeed = nextMazeSeed(mazeSeed);
  const world = {
    tick: 0,
    mode: settings.mode,
    seed,
    builtFor: seats.length,
    clockTicks: mode.clockTicks ?? 0,
    players: seats.map((seat) => newPlayer(seat, mode.firingEndsShield)),
    ...unplayedLevel(current, 0, mode.mazeAt(current, mazeSeed, seats.length)),
  };
  mode.populate(world);
  return world;
}

export function addPlayer(world: World, seat: number): void {
  const mode = modeOf(world);
  const player = newPlayer(seat, mode.firingEndsShield);
  world.players = [...world.players.filter((other) => other.seat !== seat), player];
  // The offers of the seat's last holder are not this one's.
  world.offers = world.offers.filter((offer) => offer.seat !== seat);
  mode.enter(world, player);
}

/** A leaver's score is saved at once, so nothing that they set going may add to it. */
export function removePlayer(world: World, seat: number): void {
  removeMazePlayer(world, seat);
  removeBullets(world, seat);
  world.props = world.props.map((prop) =>
    prop?.explodesAt && prop.seat === seat ? { ...prop, seat: 0, explodesAt: 0 } : prop,
  );
}

export const spawningIn = (mode: SnipesMode): SpawnRules<World, Player> => ({
  downTicks: mode.downTicks,
  lingerTicks: PLAYER.lingerTicks,
  safeReturnTicks: PLAYER.safeReturnTicks,
  modeOf,
  hasRoom: hasRoomForPlayer,
  // A spawn comes with a shield.
  isSafe: hasRoomForPlayer,
  findPlace: mode.findPlace,
  spawnAt,
});
