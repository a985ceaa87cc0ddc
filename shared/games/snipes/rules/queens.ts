import { broodQueen } from "./brood-queen.ts";
import { huntress } from "./huntress.ts";
import { mirrorQueen } from "./mirror-queen.ts";
import type { QueenSpec } from "./queen.ts";
import { QUEEN } from "./tuning.ts";
import { QueenKind } from "./world.ts";

export const QUEENS: Record<QueenKind, QueenSpec> = {
  [QueenKind.brood]: broodQueen,
  [QueenKind.huntress]: huntress,
  [QueenKind.mirror]: mirrorQueen,
};

const KINDS = Object.values(QueenKind);

/** They take turns. */
export const queenKindAt = (level: number): QueenKind =>
  KINDS[(level / QUEEN.everyLevels - 1) % KINDS.length] as QueenKind;

/** Each further player adds less than a whole share, since they cannot all line up at once. */
export function queenToughness(level: number, players: number): number {
  const alone =
    (QUEEN.firstHits + QUEEN.extraHits * (level / QUEEN.everyLevels - 1)) * QUEENS[queenKindAt(level)].health;
  return Math.round(alone * (1 + QUEEN.sharePerPlayer * (players - 1)));
}
