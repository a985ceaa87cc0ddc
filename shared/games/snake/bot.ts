import { type Cell, stepped, xOf, yOf } from "../../grid/grid.ts";
import { NONE, turned } from "../../grid/heading.ts";
import { SIDES } from "../../grid/maze.ts";
import type { Bot } from "../../match/game.ts";
import { minBy } from "../../min-by.ts";
import { IDLE } from "../../protocol/input.ts";
import type { Strength } from "../../protocol/request.ts";
import { chance, type Random, seeded } from "../../random.ts";
import { segmentsOf } from "./segments.ts";
import { FIELD, type Field, type Segment, snakeAt } from "./world.ts";

interface BotState {
  strength: Strength;
  random: Random;
  /** The step at which it last decided. */
  decidedAt: number;
}

/** The chance that it skips a decision, and how many free cells its flood fill looks for. */
const PROFILES: Record<Strength, { skipChance: number; lookahead: number }> = {
  easy: { skipChance: 0.15, lookahead: 1 },
  fair: { skipChance: 0.03, lookahead: 20 },
  hard: { skipChance: 0, lookahead: 120 },
};

/** How many free cells can be reached from one, up to a limit. */
function spaceAt(blocked: Uint8Array, from: Cell, limit: number): number {
  const reached = new Set(blocked[from] ? [] : [from]);
  for (const cell of reached) {
    if (reached.size >= limit) break;
    for (const side of SIDES) if (!blocked[stepped(FIELD, cell, side)]) reached.add(stepped(FIELD, cell, side));
  }
  return Math.min(reached.size, limit);
}

/** Unlike `distance`, this does not wrap, since the field has a border. */
const manhattan = (a: Cell, b: Cell): number =>
  Math.abs(xOf(FIELD, a) - xOf(FIELD, b)) + Math.abs(yOf(FIELD, a) - yOf(FIELD, b));

export const snakeBot: Bot<Field, BotState> = {
  create: (strength, seed) => ({ strength, random: seeded(seed), decidedAt: -1 }),

  think(field, seat, state) {
    const snake = snakeAt(field, seat);
    const head = snake?.body[0];
    if (!snake || head === undefined || state.decidedAt === snake.steps) return IDLE;
    state.decidedAt = snake.steps;
    const { skipChance, lookahead } = PROFILES[state.strength];
    const { heading, start } = segmentsOf(field, seat).at(-1) as Segment;
    if (start >= snake.steps || chance(state.random, skipChance)) return IDLE;

    const blocked = field.walls.slice();
    for (const { body } of field.snakes) for (const cell of body) blocked[cell] = 1;
    const rivals = field.snakes.flatMap((other) => (other === snake ? [] : other.body.slice(0, 1)));
    const fruit = field.fruit.filter((cell) => cell !== undefined);
    const best = minBy([heading, turned(heading, 2), turned(heading, -2)], (choice) => {
      const cell = stepped(FIELD, head, choice);
      const risk = rivals.some((rival) => manhattan(rival, cell) === 1) ? FIELD.width : 0;
      return (
        100 * (lookahead - spaceAt(blocked, cell, lookahead)) +
        risk +
        Math.min(99, ...fruit.map((prize) => manhattan(prize, cell)))
      );
    });
    return { ...IDLE, move: best === heading ? NONE : (best ?? NONE) };
  },
};
