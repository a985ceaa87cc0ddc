import type { Cell } from "../../../grid/grid.ts";
import type { Maze } from "../../../grid/maze.ts";
import type { LobbyRules, Standing } from "../../../match/game.ts";
import type { GameEvent } from "../../../protocol/packing.ts";
import type { MazeMode } from "../../maze/mode.ts";
import type { Arena, Player, Snipe, World } from "../rules/world.ts";

/** A way of playing Snipes. */
export interface SnipesMode extends MazeMode {
  /** From a death to the respawn. */
  downTicks: number;
  firingEndsShield: boolean;
  /** For a mode that is played against a clock. */
  clockTicks?: number;
  lobby?: LobbyRules;
  mazeAt(level: number, seed: number, players: number): Maze;
  /** Fills a new world, and enters its players. */
  populate(world: World): void;
  /** Puts a player on the maze for the first time. */
  enter(world: World, player: Player): void;
  /** Where a player returns after a death. */
  findPlace(world: World, player: Player): Cell;
  /** The server's part of a tick, after everything has moved. `stepping` are the snipes that need steering. */
  step(world: World, stepping: readonly Snipe[], events: GameEvent[]): void;
  /** What a player should go for. The compass points to the nearest. */
  targetsOf(arena: Arena, seat: number): readonly { cell: Cell }[];
  standingOf(arena: Arena, player: Player): Standing;
}
