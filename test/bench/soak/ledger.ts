import { type Match, people, takenSeats } from "../../../shared/match/match.ts";

/** What is compared of a stored score. */
export const entryOf = (...facts: [game: string, table: string, initials: string, score: number, level: number]) =>
  facts.join(" ");

/**
 * What one room should store, from watching its world and never its results or their keys:
 * one entry for each person in each round, with all that they had earned when last seen in their seat.
 */
export class Ledger {
  private readonly rounds: { maxPlayers: number; byDevice: Map<string, string> }[] = [];

  watch(match: Match): void {
    const { world, settings } = match;
    if (!world) return;
    this.rounds[match.round] ??= { maxPlayers: 0, byDevice: new Map() };
    const round = this.rounds[match.round]!;
    round.maxPlayers = Math.max(round.maxPlayers, takenSeats(match).length);
    const table = settings.day ? "daily" : match.game.highScores.tableFor(settings, round.maxPlayers);
    for (const { seat, earned } of match.game.standings(world)) {
      const person = people(match).find(({ id }) => id === seat);
      if (!person || earned === 0) continue;
      round.byDevice.set(person.device, entryOf(settings.game, table, person.initials, earned, world.level));
    }
  }

  get entries(): string[] {
    return this.rounds.flatMap(({ byDevice }) => [...byDevice.values()]);
  }
}

/** Those of `entries` that `others` does not match one for one. */
export function unmatched(entries: readonly string[], others: readonly string[]): string[] {
  const spare = [...others];
  return entries.filter((entry) => !spare.includes(entry) || !spare.splice(spare.indexOf(entry), 1));
}
