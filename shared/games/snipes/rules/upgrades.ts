import { NONE } from "../../../grid/heading.ts";
import { PLAYER, seconds } from "./tuning.ts";
import type { Player } from "./world.ts";

/** Where a further bullet starts and flies, in eighths of a turn from the aim. */
export interface Dart {
  turn: number;
  /** It starts one cell to this side of the muzzle. */
  beside?: number;
}

interface UpgradeSpec {
  /** Saved games hold it. */
  id: string;
  name: string;
  /** What each rank adds. */
  ranks: readonly string[];
  /** The short-range bullets that it adds to each shot. */
  darts?(rank: number, isStanding: boolean): Dart[];
}

const TWINS = [
  { turn: 0, beside: -2 },
  { turn: 0, beside: 2 },
];
const TAIL = [{ turn: 4 }, { turn: 2 }, { turn: -2 }];
const FAN = [{ turn: -1 }, { turn: 1 }];

export const UPGRADES = [
  {
    id: "twin",
    name: "Twin",
    ranks: ["a dart beside each shot", "a dart on both sides"],
    darts: (rank) => TWINS.slice(0, rank),
  },
  {
    id: "tail",
    name: "Tail gun",
    ranks: ["darts guard your back", "and both your sides"],
    darts: (rank) => TAIL.slice(0, 2 * rank - 1),
  },
  {
    id: "tripod",
    name: "Tripod",
    ranks: ["stand still to fire a fan"],
    darts: (_rank, isStanding) => (isStanding ? FAN : []),
  },
  { id: "trigger", name: "Trigger", ranks: ["you fire faster", "faster still"] },
  { id: "bank", name: "Bank shot", ranks: ["bounced shots pierce", "and hit hives harder", "harder still"] },
  { id: "shrapnel", name: "Shrapnel", ranks: ["kills take neighbours too", "a wider burst", "wider still"] },
  { id: "breaker", name: "Breaker", ranks: ["hives take a hit more", "two hits more"] },
  { id: "sprint", name: "Sprint", ranks: ["faster when not firing", "faster still"] },
  { id: "ram", name: "Ram", ranks: ["run a snipe down, every 24s", "every 16s", "every 8s"] },
  // Offered only when fewer than three others are left, and never held.
  { id: "life", name: "Spare life", ranks: ["one more life"] },
] as const satisfies readonly UpgradeSpec[];

export type UpgradeId = (typeof UPGRADES)[number]["id"];

/** Each upgrade's place in the table. */
export const Upgrade = Object.fromEntries(UPGRADES.map(({ id }, index) => [id, index])) as Record<UpgradeId, number>;

export const rankOf = (player: Player, upgrade: number): number => player.upgrades[upgrade] ?? 0;

export const dartsOf = (player: Player): Dart[] =>
  UPGRADES.flatMap((spec: UpgradeSpec, upgrade) => {
    const rank = rankOf(player, upgrade);
    return (rank > 0 && spec.darts?.(rank, player.input.move === NONE)) || [];
  });

export const sprintOf = (player: Player, fire = player.input.fire): number =>
  fire === NONE ? rankOf(player, Upgrade.sprint) : 0;

export const shrapnelCols = (rank: number): number => 3 + 2 * rank;

export const ramRechargeTicks = (rank: number): number => seconds(32 - 8 * rank);

export function grant(player: Player, upgrade: number): void {
  player.picks++;
  if (upgrade === Upgrade.life) player.lives = Math.min(player.lives + 1, PLAYER.maxLives);
  else player.upgrades = player.upgrades.with(upgrade, rankOf(player, upgrade) + 1);
}
