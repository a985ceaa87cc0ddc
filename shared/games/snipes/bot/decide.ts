import { type Cell, colsTo, ROW_COLS, rowsTo, shifted } from "../../../grid/grid.ts";
import { type Direction, type Heading, NONE, turned } from "../../../grid/heading.ts";
import { inRoom, roomOf } from "../../../grid/maze.ts";
import { between, chance, type Random } from "../../../random.ts";
import { TICK_RATE } from "../rules/tuning.ts";
import type { Body } from "../rules/world.ts";
import { type Gunner, lead, offLine, roughlyAt, shotAt } from "./aim.ts";
import { expectedAt, isWallBetween, span } from "./entity.ts";
import { chooseErrand } from "./goal.ts";
import { type Chart, nextStop, survey } from "./known-map.ts";
import { chooseWalk, type Ground, type Walk } from "./movement.ts";
import type { Sighting, Target } from "./perception.ts";
import type { Life, Press, Skill } from "./state.ts";

/** A bot knows where its own keys have taken it. Everything else is as it was a moment ago. */
interface Moment extends Gunner {
  tick: number;
  body: Body;
  heart: Cell;
  reloadedAt: number;
  /** Its shield will last long enough to take no care. */
  isSafe: boolean;
  seen: Sighting;
  skill: Skill;
  random: Random;
}

/** Anywhere this near the middle of a room will do, so that a corridor is walked on one key. */
const SLACK = { cols: 4, rows: 1 };
const STUCK_TICKS = 5 * TICK_RATE;
const WHIM_TICKS = { least: 12, most: 30 };
/** The fire key stays down this long after the last good shot, as a finger does. */
const FOLLOW_THROUGH_TICKS = 20;
/** A bot picks among this many of the nearest targets. */
const MOST_TARGETS = 5;
/** Being off the line of fire counts for this much more than the walk to it. */
const LINE_UP_WEIGHT = 2.5;
const FIGHTING_COLS = 14;
const NO_DANGER = { threats: [], lanes: [] };

export const heldAt = ({ key, until }: Press, tick: number): Direction => (tick < until ? key : NONE);

export function decide(now: Moment, life: Life, chart: Chart): void {
  const { maze, tick, body, heart, seen, skill, random } = now;
  noteRoom(now, life, chart);
  life.errand = chooseErrand(maze, seen, life.errand, random);

  const targets = inTheOpen(now);
  const quarry = targets.find(({ cell, fightCols }) => span(maze, heart, cell) <= fightCols);
  const { threats, lanes } = now.isSafe || chance(random, skill.sloppiness) ? NO_DANGER : seen;
  const shortfall = wish(now, life, chart, quarry);
  const walk = chooseWalk(
    { maze, tick, body, glanceTicks: skill.glanceTicks, threats, lanes, obstacles: seen.obstacles, shortfall },
    heldAt(life.move, tick - 1),
  );
  life.move = { key: walk.move, until: tick + walk.path.length };
  life.fire = chooseFire(now, life.fire, walk, targets, quarry);
}

function noteRoom({ maze, tick, heart, skill, random }: Moment, life: Life, chart: Chart): void {
  const room = roomOf(maze, heart);
  const briefly = (cell: Cell) => ({ cell, until: tick + between(random, WHIM_TICKS.least, WHIM_TICKS.most) });
  if (life.whim && tick >= life.whim.until) life.whim = undefined;
  if (room !== life.room) {
    survey(chart, maze, heart);
    life.room = room;
    life.stirredAt = tick;
    if (chance(random, skill.dawdling)) life.whim = briefly(heart);
  } else if (tick >= life.stirredAt + STUCK_TICKS) {
    // Whatever holds it here, a few steps in some other direction change the picture.
    const { cols, rows } = maze.roomSize;
    life.whim = briefly(inRoom(maze, room, between(random, 0, 1) * cols, between(random, 0, 1) * rows));
    life.stirredAt = tick;
  }
}

/** The nearest targets with no wall before them, nearest first. */
function inTheOpen({ maze, heart, seen }: Moment): Target[] {
  return seen.targets
    .filter(({ cell }) => !isWallBetween(maze, heart, cell))
    .sort((a, b) => span(maze, heart, a.cell) - span(maze, heart, b.cell))
    .slice(0, MOST_TARGETS);
}

/** Where it wants to be: in line with its quarry, or else farther along its way. */
function wish(now: Moment, { whim, errand }: Life, chart: Chart, quarry: Target | undefined): Ground["shortfall"] {
  const { maze, tick, body, heart, skill } = now;
  if (quarry && !whim) {
    const mark = lead(now, body.cell, quarry, tick + skill.glanceTicks);
    return (cell) => {
      const isWalledOff = isWallBetween(maze, shifted(maze, cell, 0, 1), mark);
      const tooFar = Math.max(0, span(maze, cell, mark) - FIGHTING_COLS);
      return LINE_UP_WEIGHT * (offLine(maze, cell, mark, quarry) + (isWalledOff ? 4 : 0)) + tooFar / 2;
    };
  }
  const stop = whim?.cell ?? (errand && (nextStop(chart, maze, heart, errand.cell) ?? errand.cell)) ?? heart;
  const place = shifted(maze, stop, 0, -1);
  const slackCols = errand?.isPickup && stop === errand.cell ? 0 : SLACK.cols;
  return (cell) =>
    Math.max(0, Math.abs(colsTo(maze, cell, place)) - slackCols) +
    ROW_COLS * Math.max(0, Math.abs(rowsTo(maze, cell, place)) - SLACK.rows);
}

function chooseFire(now: Moment, held: Press, walk: Walk, targets: Target[], quarry: Target | undefined): Press {
  const { maze, tick, body, skill, random } = now;
  const wait = Math.max(1, now.reloadedAt - tick);
  const isTap = walk.path.length <= skill.glanceTicks;
  const from = (isTap ? walk.path.at(-1) : walk.path[Math.min(wait, walk.path.length) - 1]) ?? body.cell;

  // A new aim would not be fired before the next decision, so there is no call to change keys yet.
  if (wait > skill.glanceTicks) return held;

  let aim: Heading | undefined;
  for (const target of targets) aim ??= shotAt(now, from, target, tick + wait);
  // With no sure shot it fires in the general direction, but does not fidget with a key that is down.
  if (quarry && heldAt(held, tick) === NONE) aim ??= roughlyAt(maze, from, expectedAt(maze, quarry, tick), quarry.size);
  if (aim === undefined) return held;

  const slips = aim !== heldAt(held, tick) && chance(random, skill.sloppiness);
  return { key: slips ? turned(aim, chance(random, 0.5) ? 1 : -1) : aim, until: tick + FOLLOW_THROUGH_TICKS };
}
