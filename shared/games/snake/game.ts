import type { Game } from "../../match/game.ts";
import { replayInputs } from "../../match/game.ts";
import type { Input } from "../../protocol/input.ts";
import { snakeBot } from "./bot.ts";
import { createWorld, spawnSnake } from "./placement.ts";
import { recording } from "./recording.ts";
import { pressKeys } from "./segments.ts";
import { isOver, move, removeSnake, step } from "./step.ts";
import { publish, read, SnakeState } from "./wire.ts";
import { type Field, newSnake, OPTIONS, optionsOf, snakeAt, TICK_RATE, type World } from "./world.ts";

export const snake: Game<Field, World, SnakeState> = {
  name: "snake",
  tickRate: TICK_RATE,
  setup: {
    modes: { versus: { name: "Versus", description: "Every snake for itself.", isContest: true } },
    options: OPTIONS,

    publicSettings: { mode: "versus", level: 1, options: { minutes: 0 } },
    lobby: (settings) =>
      optionsOf(settings).arena ? { isOpen: true, minPlayers: 3 } : { maxSeats: 2, minPlayers: 2, needsReady: true },
  },
  rules: {
    create: createWorld,
    applyInput: pressKeys,
    step,
    isOver,
    addPlayer(world, seat) {
      const newcomer = newSnake(seat);
      world.snakes = [...world.snakes.filter((other) => other.seat !== seat), newcomer];
      spawnSnake(world, newcomer);
    },

    removePlayer(world, seat) {
      const leaver = snakeAt(world, seat);
      if (leaver) removeSnake(world, Object.assign(leaver, { hasLeft: true, isAway: false }));
    },

    recordOf: (world, seat) => ({ fruit: snakeAt(world, seat)?.fruit }),

    applyRecord(world, seat, { fruit = 0 }) {
      const own = snakeAt(world, seat);
      if (own) own.fruit = fruit;
    },

    setAway(world, seat, isAway) {
      const absentee = snakeAt(world, seat);
      if (!absentee) return;
      absentee.isAway = isAway;
      if (isAway && world.options.arena) removeSnake(world, absentee);
    },
  },
  wire: { State: SnakeState, publish, read },
  recording,

  highScores: {
    tables: ["arena", "duel"],
    ranksWins: false,
    tableFor: (settings) => (optionsOf(settings).arena ? "arena" : "duel"),
  },
  bot: snakeBot,
  standings: (field) =>
    field.snakes.map(({ seat, fruit, isAlive, hasLeft }) => ({
      seat,
      score: fruit * field.options.fruitPoints,
      // High scores use the default points for a fruit, whatever the host chose.
      earned: fruit * OPTIONS.fruitPoints.default,
      out: hasLeft,
      // A duel that the host cuts short has no winner.
      hasWon: field.options.arena ? undefined : isOver(field) && isAlive,
      stats: { Fruit: fruit },
    })),

  predict(snapshot, inputs, tick) {
    const { snakes, segments, fruit } = snapshot;
    const copy = {
      ...snapshot,
      snakes: snakes.map((other) => ({ ...other })),
      segments: [...segments],
      fruit: [...fruit],
    };
    const own = snakeAt(copy, inputs.seat);
    if (own) own.keys = inputs.acknowledged;
    const applyInput = (input: Input) => pressKeys(copy, inputs.seat, input);
    return replayInputs(copy, inputs, tick, applyInput, (events) => move(copy, own ? [own] : [], events));
  },
};
