import { type Cell, colsTo, ROW_COLS, rowsTo, screenDistance, shifted } from "../../../grid/grid.ts";
import { type Direction, type Heading, NONE, turned } from "../../../grid/heading.ts";
import { inRoom, isWallBetween, roomOf } from "../../../grid/maze.ts";
import { between, chance, type Random } from "../../../random.ts";
import { TICK_RATE } from "../rules/tuning.ts";
import type { Body } from "../rules/world.ts";
import { bankShot, headingToward, leadTarget, type Shooter, sureShot, ticksToLineUp } from "./aim.ts";
import { extrapolate } from "./entity.ts";
import { chooseGoal } from "./goal.ts";
import { explore, type KnownMap, nextWaypoint } from "./known-map.ts";
import { type MoveContext, type MovePlan, planMove } from "./movement.ts";
import type { Perception, Target } from "./perception.ts";
import type { BotProfile, KeyPress, LifeState } from "./state.ts";

/** What a decision is based on. The bot's own state is current; `perception` is delayed by its reaction time. */
interface Situation extends Shooter {
  tick: number;
  body: Body;
  centre: Cell;
  reloadedAt: number;
  sprint: number;
  /** Its shield will last long enough to ignore threats. */
  isSafe: boolean;
  /** A shot would end its shield, which is worth it only for a sure hit on a rival. */
  savesShield: boolean;
  perception: Perception;
  profile: BotProfile;
  random: Random;
}

/** Tolerance around a waypoint, so that a bot walks down a corridor without changing keys. */
const TOLERANCE = { cols: 4, rows: 1 };
const STUCK_TICKS = 5 * TICK_RATE;
const DETOUR_TICKS = { min: 12, max: 30 };
/** The fire key stays down this long after the last aimed shot, as a person's would. */
const FOLLOW_THROUGH_TICKS = 20;
/** A bot picks among this many of the nearest targets. */
const MAX_TARGETS = 5;
/** How much lining up a shot matters, relative to a tick of walking. */
const LINE_UP_WEIGHT = 2.5;
const FIGHTING_COLS = 14;

const NO_BANK_SHOT_COST = 12;
const NO_DANGER = { threats: [], spearPaths: [] };

export const heldAt = ({ key, until }: KeyPress, tick: number): Direction => (tick < until ? key : NONE);

export function decide(situation: Situation, life: LifeState, knownMap: KnownMap): void {
  const { maze, tick, body, centre, perception, profile, random } = situation;
  trackRoom(situation, life, knownMap);
  life.goal = chooseGoal(maze, perception, life.goal, random);

  const targets = unobstructedTargets(situation);
  const opponent = targets.find(({ cell, fightCols }) => screenDistance(maze, centre, cell) <= fightCols);
  const { threats, spearPaths } = situation.isSafe || chance(random, profile.errorChance) ? NO_DANGER : perception;
  const distanceToGoal = goalMetric(situation, life, knownMap, opponent);
  const plan = planMove(
    {
      maze,
      tick,
      body,
      thinkTicks: profile.thinkTicks,
      sprint: situation.sprint,
      threats,
      spearPaths,
      obstacles: perception.obstacles,
      distanceToGoal,
    },
    heldAt(life.move, tick - 1),
  );
  life.move = { key: plan.move, until: tick + plan.path.length };
  life.fire = chooseFire(situation, life.fire, plan, targets, opponent);
}

function trackRoom({ maze, tick, centre, profile, random }: Situation, life: LifeState, knownMap: KnownMap): void {
  const room = roomOf(maze, centre);
  const detourTo = (cell: Cell) => ({ cell, until: tick + between(random, DETOUR_TICKS.min, DETOUR_TICKS.max) });
  if (life.detour && tick >= life.detour.until) life.detour = undefined;
  if (room !== life.room) {
    explore(knownMap, maze, centre);
    life.room = room;
    life.progressAt = tick;
    if (chance(random, profile.pauseChance)) life.detour = detourTo(centre);
  } else if (tick >= life.progressAt + STUCK_TICKS) {
    // Stuck: a few steps toward a random corner of the room usually free it.
    const { cols, rows } = maze.roomSize;
    life.detour = detourTo(inRoom(maze, room, between(random, 0, 1) * cols, between(random, 0, 1) * rows));
    life.progressAt = tick;
  }
}

/** The nearest targets in line of sight, nearest first. */
function unobstructedTargets({ maze, centre, perception }: Situation): Target[] {
  return perception.targets
    .filter(({ cell }) => !isWallBetween(maze, centre, cell))
    .sort((a, b) => screenDistance(maze, centre, a.cell) - screenDistance(maze, centre, b.cell))
    .slice(0, MAX_TARGETS);
}

/** Returns a cost for each cell: how far it is from a shot at the opponent, or else from the next waypoint. */
function goalMetric(
  situation: Situation,
  { detour, goal }: LifeState,
  knownMap: KnownMap,
  opponent: Target | undefined,
): MoveContext["distanceToGoal"] {
  const { maze, tick, body, centre, profile } = situation;
  if (opponent && !detour) {
    if (opponent.needsBounce) {
      return (cell) =>
        bankShot(maze, cell, opponent) === undefined
          ? NO_BANK_SHOT_COST + ticksToLineUp(maze, cell, opponent.cell, opponent)
          : 0;
    }
    const aimPoint = leadTarget(situation, body.cell, opponent, tick + profile.thinkTicks);
    return (cell) => {
      const isWalledOff = isWallBetween(maze, shifted(maze, cell, 0, 1), aimPoint);
      const tooFar = Math.max(0, screenDistance(maze, cell, aimPoint) - FIGHTING_COLS);
      return LINE_UP_WEIGHT * (ticksToLineUp(maze, cell, aimPoint, opponent) + (isWalledOff ? 4 : 0)) + tooFar / 2;
    };
  }
  const waypoint = detour?.cell ?? (goal && (nextWaypoint(knownMap, maze, centre, goal.cell) ?? goal.cell)) ?? centre;
  const destination = shifted(maze, waypoint, 0, -1);
  const toleranceCols = goal?.isPickup && waypoint === goal.cell ? 0 : TOLERANCE.cols;
  return (cell) =>
    Math.max(0, Math.abs(colsTo(maze, cell, destination)) - toleranceCols) +
    ROW_COLS * Math.max(0, Math.abs(rowsTo(maze, cell, destination)) - TOLERANCE.rows);
}

function chooseFire(
  situation: Situation,
  held: KeyPress,
  plan: MovePlan,
  targets: Target[],
  opponent: Target | undefined,
): KeyPress {
  const { maze, tick, body, profile, random } = situation;
  const wait = Math.max(1, situation.reloadedAt - tick);
  const isTap = plan.path.length <= profile.thinkTicks;
  const from = (isTap ? plan.path.at(-1) : plan.path[Math.min(wait, plan.path.length) - 1]) ?? body.cell;

  // The gun will not reload before the next decision, so the aim can wait.
  if (wait > profile.thinkTicks) return held;

  let aim: Heading | undefined;

  for (const target of situation.savesShield ? targets.filter(({ isRival }) => isRival) : targets)
    aim ??= target.needsBounce ? bankShot(maze, from, target) : sureShot(situation, from, target, tick + wait);
  // With no sure shot, fire toward the opponent, unless a fire key is already down.
  if (opponent && !opponent.needsBounce && !situation.savesShield && heldAt(held, tick) === NONE)
    aim ??= headingToward(maze, from, extrapolate(maze, opponent, tick), opponent.size);
  if (aim === undefined) return held;

  const misaims = aim !== heldAt(held, tick) && chance(random, profile.errorChance);
  return { key: misaims ? turned(aim, chance(random, 0.5) ? 1 : -1) : aim, until: tick + FOLLOW_THROUGH_TICKS };
}
