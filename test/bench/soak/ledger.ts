import { type Match, people } from "../../../shared/match/match.ts";
import { playersOf } from "../../../shared/match/seats.ts";

/** A killed process may lose this much of a round under way. */
const LOST_TO_A_KILL_MS = 15_000;
/** A result, a new game or a new seat is written at once, which on a busy machine can take this long. */
export const WRITE_MS = 3000;

/** What is compared of a stored score. */
export const entryOf = (...facts: [game: string, table: string, initials: string, score: number, level: number]) =>
  facts.join(" ");

/** One person's standing in one round, as read from the world and never from the server's results or their keys. */
export interface Observation {
  /** Names the game, the round and the person. */
  who: string;
  at: number;
  /** What should be stored, if they have scored. */
  entry?: string;
  score?: number;
  lives?: number;
  level?: number;
  isOver?: boolean;
  /** Whether the room has just been opened from storage. */
  isRestored?: boolean;
}

/** Runs in the server, and reports each change of one room's standings. */
export class Observer {
  private readonly id: string;
  private readonly maxPlayers: number[] = [];
  private readonly last = new Map<string, string>();

  constructor(id: string, { round, maxPlayers }: Match) {
    this.id = id;
    this.maxPlayers[round] = maxPlayers;
  }

  changes(match: Match): Observation[] {
    const { world, settings, round, seed, game } = match;
    if (!world) return [];
    const players = Math.max(this.maxPlayers[round] ?? 0, playersOf(match).length);
    this.maxPlayers[round] = players;
    const table = settings.day ? "daily" : game.highScores.tableFor(settings, players);
    return game.standings(world).flatMap(({ seat, earned, score, lives }) => {
      const person = people(match).find(({ id }) => id === seat);
      if (!person) return [];
      const who = `game ${this.id}, round ${round}, seed ${seed}, device ${person.device}`;
      const entry = earned === 0 ? undefined : entryOf(settings.game, table, person.initials, earned, world.level);
      const facts = { entry, score, lives, level: world.level, isOver: match.phase === "results" };
      const json = JSON.stringify(facts);
      if (this.last.get(who) === json) return [];
      this.last.set(who, json);
      return [{ who, at: Date.now(), ...facts }];
    });
  }
}

/** A cleared level goes on at the next, where those who were out have a life again. */
const goesOnFrom = (before: Observation, { score, lives, level = 0 }: Observation): boolean =>
  before.score === score && (level === before.level ? lives === before.lives : level === (before.level ?? 0) + 1);

/** What the database should hold, across all of the server's processes: one entry for each person in each round. */
export class Ledger {
  /** Players whose restored game gave them a score, lives or a level that they did not have. */
  readonly wronglyRestored: string[] = [];
  restored = 0;
  /** Any of a history from `oldestValid` on may be what is stored. Only a kill makes that more than the last. */
  private readonly accounts = new Map<string, { history: Observation[]; oldestValid: number }>();

  note(observation: Observation): void {
    const { who, isRestored } = observation;
    const { history, oldestValid } = this.accounts.get(who) ?? { history: [{ who, at: 0 }], oldestValid: 0 };
    if (isRestored) {
      this.restored++;
      const valid = history.slice(oldestValid);
      if (!valid.some((before) => goesOnFrom(before, observation)))
        this.wronglyRestored.push(`${JSON.stringify(valid.at(-1))} became ${JSON.stringify(observation)}`);
    }
    this.accounts.set(who, { history, oldestValid: history.push(observation) - 1 });
  }

  noteKill(killedAt: number): void {
    for (const account of this.accounts.values()) {
      const storedBy = ({ at, isOver }: Observation) => at + (isOver ? WRITE_MS : LOST_TO_A_KILL_MS);
      const surelyStored = account.history.findLastIndex((observation) => storedBy(observation) <= killedAt);
      account.oldestValid = Math.min(account.oldestValid, surelyStored);
    }
  }

  /** Matches stored entries with the ledger's, one for one. */
  compare(stored: readonly string[]): { owed: number; lost: string[]; doubled: string[] } {
    const choices = [...this.accounts.values()].map(({ history, oldestValid }) => [
      ...new Set(history.slice(oldestValid).map(({ entry }) => entry)),
    ]);
    const spare = [...stored];
    const lost: string[] = [];
    // Those with one possible entry go first, so that no other takes it.
    for (const entries of choices.sort((a, b) => a.length - b.length)) {
      const found = entries.findLast((entry) => entry && spare.includes(entry));
      if (found) spare.splice(spare.indexOf(found), 1);
      else if (!entries.includes(undefined)) lost.push(entries.join(" or "));
    }
    return { owed: choices.filter((entries) => entries.some(Boolean)).length, lost, doubled: spare };
  }
}
