import type { Game } from "../../match/game.ts";
import { replayInputs } from "../../match/prediction.ts";
import type { GameEvent } from "../../protocol/event.ts";
import { snakeBot } from "./bot.ts";
import { createWorld, spawnSnake } from "./placement.ts";
import { pressKeys } from "./segments.ts";
import { isOver, move, removeSnake, step } from "./step.ts";
import { publish, read, SnakeState } from "./wire.ts";
import { type Field, newSnake, OPTIONS, optionsOf, snakeAt, TICK_RATE, type World } from "./world.ts";

export const snake: Game<Field, World, SnakeState> = {
  name: "snake",
  tickRate: TICK_RATE,
  State: SnakeState,
  bot: snakeBot,
  options: OPTIONS,
  publicSettings: { mode: "versus", level: 1 },
  tables: ["arena", "duel"],
  lobby: (rules) =>
    optionsOf(rules).arena ? { isOpen: true, minPlayers: 3 } : { maxSeats: 2, minPlayers: 2, needsReady: true },
  tableFor: (rules) => (optionsOf(rules).arena ? "arena" : "duel"),
  create: createWorld,
  applyInput: pressKeys,
  step,
  isOver,
  publish,
  read,

  addPlayer(world, seat, fruit) {
    const newcomer = { ...newSnake(seat), fruit: Number(fruit ?? 0) };
    world.snakes = [...world.snakes.filter((other) => other.seat !== seat), newcomer];
    spawnSnake(world, newcomer);
  },

  removePlayer(world, seat) {
    const leaver = snakeAt(world, seat);
    if (leaver) removeSnake(world, Object.assign(leaver, { hasLeft: true, isAway: false }));
    return leaver?.fruit;
  },

  setAway(world, seat, isAway) {
    const absentee = snakeAt(world, seat);
    if (!absentee) return;
    absentee.isAway = isAway;
    if (isAway && world.options.arena) removeSnake(world, absentee);
  },

  standings: (field) =>
    field.snakes.map(({ seat, fruit, isAlive, hasLeft }) => ({
      seat,
      score: fruit * field.options.fruitPoints,
      // Whatever the host pays for a fruit, the high scores pay the usual.
      earned: fruit * OPTIONS.fruitPoints.usual,
      out: hasLeft,
      hasWon: isOver(field) ? isAlive : undefined,
      stats: { Fruit: fruit },
    })),

  predict(snapshot, { seat, acknowledged, pending }, tick) {
    const predicted = {
      ...snapshot,
      snakes: snapshot.snakes.map((other) => ({ ...other })),
      segments: [...snapshot.segments],
      fruit: [...snapshot.fruit],
    };
    const own = snakeAt(predicted, seat);
    const events: GameEvent[] = [];
    if (own) own.keys = acknowledged;
    replayInputs(
      predicted,
      pending,
      tick,
      (input) => pressKeys(predicted, seat, input),
      () => move(predicted, own ? [own] : [], events),
    );
    return { predicted, events };
  },
};
