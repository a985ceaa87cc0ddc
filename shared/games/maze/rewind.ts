// Lag compensation: recent positions are kept, so that late inputs and shots are judged as their sender saw them.
import type { Snapshot } from "../../match/game.ts";
import { type LocalInputs, type Prediction, replayInputs } from "../../match/game.ts";
import { type Input, REWIND_TICKS } from "../../protocol/input.ts";
import type { GameEvent } from "../../protocol/packing.ts";
import { type MazeArena, type MazePlayer, playerAt } from "./player.ts";

/** How a game moves a player and fires, for one tick of held keys. */
export interface MovementRules<Arena, Player extends MazePlayer> {
  next(arena: Arena, player: Player, body: Player["body"], tick: number): Player["body"];
  isBlocked(arena: Arena, player: Player, body: Player["body"]): boolean;
  fire(arena: Arena, player: Player, body: Player["body"], tick: number): void;
}

/** The present tick and the ones that can be rewound. */
const HISTORY_TICKS = REWIND_TICKS + 1;

export function spawn<Player extends MazePlayer>({ tick }: Snapshot, player: Player, body: Player["body"]): void {
  player.body = body;
  player.history = new Array<Player["body"]>(HISTORY_TICKS).fill(body);
  player.onMaze = true;
  player.since = tick;
}

export function recordHistory<Player extends MazePlayer>(player: Player, tick: number, body: Player["body"]): void {
  player.history[tick % HISTORY_TICKS] = body;
}

/** Where a player was at a tick, or at the nearest tick that is still in the history. */
export function bodyAt<Player extends MazePlayer>(arena: Snapshot, player: Player, tick: number): Player["body"] {
  if (tick >= arena.tick) return player.body;
  return player.history[Math.max(tick, arena.tick - REWIND_TICKS, player.since) % HISTORY_TICKS] ?? player.body;
}

/** Sets the keys that a player holds. They act once a tick, so sending more inputs gains nothing. */
export function changeKeys<Player extends MazePlayer, Arena extends MazeArena<Player>>(
  arena: Arena,
  seat: number,
  { tick, move, fire, run, lagTicks }: Input,
  movement: MovementRules<Arena, Player>,
): void {
  const player = playerAt(arena, seat);
  if (!player) return;
  // A tick is replayed at most once, and never from before a spawn or from beyond the history.
  const earliest = Math.max(player.input.tick, player.since) + 1;
  const isStale = tick <= arena.tick - REWIND_TICKS;
  const from = isStale ? arena.tick + 1 : Math.min(Math.max(tick, earliest), arena.tick + 1);
  player.input = { tick: from, move, fire, lagTicks };
  if (run) player.input.run = true;
  if (!player.onMaze || from > arena.tick) return;

  // The input came late, and its sender has already predicted it: rewind, and replay those ticks with it.
  const path: Player["body"][] = [];
  let body = bodyAt(arena, player, from - 1);
  for (let at = from; at <= arena.tick; at++) {
    body = movement.next(arena, player, body, at);
    path.push(body);
  }
  if (movement.isBlocked(arena, player, body)) return;
  player.body = body;
  for (const [steps, passed] of path.entries()) {
    recordHistory(player, from + steps, passed);
    movement.fire(arena, player, passed, from + steps);
  }
}

/** Predicts one player, while the others stand still. The caller has copied whatever else `move` changes. */
export function predictPlayer<Player extends MazePlayer, Arena extends MazeArena<Player>>(
  predicted: Arena,
  inputs: LocalInputs,
  tick: number,
  movement: MovementRules<Arena, Player>,
  move: (arena: Arena, players: Player[], events: GameEvent[]) => void,
): Prediction<Arena> {
  const { seat, acknowledged } = inputs;
  predicted.players = predicted.players.map((player) =>
    player.seat === seat ? { ...player, history: [...player.history], input: acknowledged } : player,
  );
  const own = predicted.players.filter((player) => player.seat === seat);
  const applyInput = (input: Input) => changeKeys(predicted, seat, input, movement);
  return replayInputs(predicted, inputs, tick, applyInput, (events) => move(predicted, own, events));
}
