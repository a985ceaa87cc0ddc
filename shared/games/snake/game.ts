import type { Game } from "../../match/game.ts";
import { playAhead } from "../../match/prediction.ts";
import type { GameEvent } from "../../protocol/event.ts";
import { snakeBot } from "./bot.ts";
import { createWorld, hatch } from "./placement.ts";
import { pressKeys } from "./segments.ts";
import { advance, isOver, move, takeOff } from "./step.ts";
import { publish, read, SnakeState } from "./wire.ts";
import { type Field, newSnake, OPTIONS, optionsOf, snakeAt, TICK_RATE, type World } from "./world.ts";

export const snake: Game<Field, World, SnakeState> = {
  name: "snake",
  tickRate: TICK_RATE,
  State: SnakeState,
  bot: snakeBot,
  options: OPTIONS,
  publicRules: { mode: "versus", level: 1 },
  tables: ["arena", "duel"],
  format: (rules) =>
    optionsOf(rules).arena ? { isOpen: true, company: 3 } : { mostSeats: 2, company: 2, needsReady: true },
  tableFor: (rules) => (optionsOf(rules).arena ? "arena" : "duel"),
  create: createWorld,
  apply: pressKeys,
  advance,
  isOver,
  publish,
  read,

  enter(world, seat, fruit) {
    const newcomer = { ...newSnake(seat), fruit: Number(fruit ?? 0) };
    world.snakes = [...world.snakes.filter((other) => other.seat !== seat), newcomer];
    hatch(world, newcomer);
  },

  retire(world, seat) {
    const leaver = snakeAt(world, seat);
    if (leaver) takeOff(world, Object.assign(leaver, { hasLeft: true, isAway: false }));
    return leaver?.fruit;
  },

  setAway(world, seat, isAway) {
    const absentee = snakeAt(world, seat);
    if (!absentee) return;
    absentee.isAway = isAway;
    if (isAway && world.options.arena) takeOff(world, absentee);
  },

  standings: (field) =>
    field.snakes.map(({ seat, fruit, isAlive, hasLeft }) => ({
      seat,
      score: fruit * field.options.fruitPoints,
      // Whatever the host pays for a fruit, the high scores pay the usual.
      earned: fruit * OPTIONS.fruitPoints.usual,
      out: hasLeft,
      hasWon: isOver(field) ? isAlive : undefined,
      tallies: { Fruit: fruit },
    })),

  foresee(known, { seat, taken, pending }, tick) {
    const view = {
      ...known,
      snakes: known.snakes.map((other) => ({ ...other })),
      legs: [...known.legs],
      fruit: [...known.fruit],
    };
    const own = snakeAt(view, seat);
    const events: GameEvent[] = [];
    if (own) own.keys = taken;
    playAhead(
      view,
      pending,
      tick,
      (input) => pressKeys(view, seat, input),
      () => move(view, own ? [own] : [], events),
    );
    return { view, events };
  },
};
