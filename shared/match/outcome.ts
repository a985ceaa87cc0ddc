import { guestOf } from "./guests.ts";
import { isContest, isSolo, isUnderway, type Match, people, type Seat, standingAt } from "./match.ts";
import { noteResult } from "./results.ts";

/** Those whom the game names, or else in a contest those with the best score. */
function winnersOf(match: Match): Seat[] {
  const rows = match.seats.flatMap((seat) => {
    const standing = standingAt(match, seat);
    return standing && !seat.isRemoved ? [{ ...standing, seat }] : [];
  });
  // Removing the last rival wins nothing.
  if (isContest(match) && rows.length < 2 && match.seats.some(({ isRemoved }) => isRemoved)) return [];
  const isDecided = rows.some(({ hasWon }) => hasWon !== undefined);
  const best = isContest(match) && rows.length > 1 ? Math.max(...rows.map(({ score }) => score)) : 0;
  return rows.filter(({ hasWon, score }) => (isDecided ? hasWon : best > 0 && score === best)).map(({ seat }) => seat);
}

/** Ends the round where it stands, whether it ran its course or is being abandoned. */
export function endRound(match: Match): void {
  if (!isUnderway(match)) return;
  for (const seat of people(match)) noteResult(match, seat);
  for (const seat of winnersOf(match)) {
    seat.hasWon = true;
    if (!isSolo(match)) guestOf(match, seat).wins++;
  }
  match.phase = "results";
  match.interruption = undefined;
}
