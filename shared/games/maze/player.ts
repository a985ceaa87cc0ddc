import type { Cell } from "../../grid/grid.ts";
import { NONE } from "../../grid/heading.ts";
import type { Maze } from "../../grid/maze.ts";
import type { PlayerRecord, Snapshot, Standing } from "../../match/game.ts";
import type { Input } from "../../protocol/input.ts";
import { MAX_PLAYERS } from "../../protocol/request.ts";

/** What a player has earned. It is kept for one who leaves and comes back. */
export interface PlayerStats {
  lives: number;
  score: number;
  kills: number;
  hives: number;
  playersShot: number;
}

export interface MazePlayer<Body extends { cell: Cell } = { cell: Cell }> extends PlayerStats {
  seat: number;
  body: Body;
  /** The body at each of the last few ticks: a ring buffer, indexed by tick. */
  history: Body[];
  /** False from a death until the respawn, and for good once out of lives. */
  onMaze: boolean;
  /** The tick at which `onMaze` last changed by a spawn or a death. */
  since: number;
  /** The keys now held, with the tick from which they applied. */
  input: Input;
  /** By seat, how often this player has shot each other one. */
  victims: readonly number[];
  reloadedAt: number;
  hasLeft: boolean;
  /** Set while the connection is down: the tick at which the player is taken off the maze. */
  vanishesAt: number | undefined;
  /** The tick of the last death, or -1. */
  diedAt: number;
  /** The first tick at which coming back from a dropped connection is protected again. */
  safeReturnAt: number;
}

export interface MazeArena<Player extends MazePlayer = MazePlayer> extends Snapshot {
  mode: string;
  maze: Maze;
  players: Player[];
}

/** Who can shoot whom. */
export interface Hostility {
  /** Whether any player can hurt another. */
  hasRivals: boolean;
  /** Whether the first seat's bullets hurt the second. */
  isHostile(seat: number, other: number): boolean;
}

export const newMazePlayer = <Body extends { cell: Cell }>(
  seat: number,
  lives: number,
  body: Body,
): MazePlayer<Body> => ({
  seat,
  body,
  history: [],
  onMaze: false,
  since: 0,
  input: { tick: 0, move: NONE, fire: NONE, lagTicks: 0 },
  victims: [],
  reloadedAt: 0,
  hasLeft: false,
  vanishesAt: undefined,
  diedAt: -1,
  safeReturnAt: 0,
  lives,
  score: 0,
  kills: 0,
  hives: 0,
  playersShot: 0,
});

export function playerAt<Player extends MazePlayer>({ players }: MazeArena<Player>, seat: number): Player | undefined {
  for (const player of players) if (player.seat === seat) return player;
  return undefined;
}

export function statsOf({ lives, score, kills, hives, playersShot }: PlayerStats): PlayerStats {
  return { lives, score, kills, hives, playersShot };
}

export function recordOf(arena: MazeArena, seat: number): PlayerRecord {
  const player = playerAt(arena, seat);
  const victims = (player?.victims ?? []).map((times, victim) => [`victim.${victim}`, times]);
  return { ...(player && statsOf(player)), ...Object.fromEntries(victims), level: arena.level };
}

/** One who was out has a life again on a later level. */
export function applyRecord(arena: MazeArena, seat: number, record: PlayerRecord): void {
  const player = playerAt(arena, seat);
  if (!player) return;
  const { lives = player.lives, score = 0, kills = 0, hives = 0, playersShot = 0, level = arena.level } = record;
  const stats: PlayerStats = {
    lives: level < arena.level ? Math.max(1, lives) : lives,
    score,
    kills,
    hives,
    playersShot,
  };
  Object.assign(player, stats);
  if (playersShot > 0)
    player.victims = Array.from({ length: MAX_PLAYERS }, (_, victim) => record[`victim.${victim}`] ?? 0);
  player.onMaze &&= player.lives > 0;
}

/** Shooting other players pays in the game, but not in the high scores. */
export function standingOf(player: MazePlayer, playerPoints: number, hasRivals: boolean): Standing {
  const { seat, lives, score, kills, hives, playersShot, victims } = player;
  const earned = score - playerPoints * playersShot;
  const stats = { Kills: kills, Hives: hives, ...(hasRivals && { Shot: playersShot }) };
  return { seat, score, earned, lives, out: lives === 0, stats, victims };
}

export const rivalsOf = <Player extends MazePlayer>(
  { players }: MazeArena<Player>,
  mode: Hostility,
  seat: number,
): Player[] => players.filter((other) => other.onMaze && mode.isHostile(seat, other.seat));

export function creditShot(shooter: MazePlayer, victim: MazePlayer, points: number): void {
  shooter.score += points;
  shooter.playersShot++;
  shooter.victims = Array.from(
    { length: MAX_PLAYERS },
    (_, seat) => (shooter.victims[seat] ?? 0) + Number(seat === victim.seat),
  );
}
