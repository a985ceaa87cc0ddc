import type { Fingerprint } from "./fingerprint.ts";

/** A soak fails if one of these never happens. */
export const KINDS = {
  versus: "Rounds of Snipes Versus",
  coop: "Rounds of Snipes Co-op",
  deathmatch: "Rounds of Deathmatch",
  teams: "Rounds of Hive War",
  snake: "Rounds of Snake",
  classic: "Rounds of Classic",
  solo: "Solo rounds",
  hosted: "Hosted rounds for several",
  quick: "Quick Play rounds",
  bots: "Rounds with bots",
  rematches: "Rematches",
  gameChanges: "Rounds of another game than the room's last",
  joins: "Players who joined",
  upNext: "Latecomers who waited, and then played",
  phrases: "Phrases of quick chat",
  continues: "Players who left a round, and continued it",
  lateJoins: "Players who joined a round under way",
  spectators: "Spectators",
  seated: "Spectators who took a seat",
  leaves: "Leaves",
  comebacks: "Comebacks after leaving",
  drops: "Abrupt drops",
  returns: "Returns after a drop",
  vanishings: "Drops with no return",
  silences: "Silent links that the server noticed",
  recoveries: "Silent links that recovered on the same socket",
  kills: "Kills of the server",
  upgrades: "Swaps for a build with other rules",
  restarts: "Restarts of the same build",
  reloads: "Clients that reloaded into their game",
  badFrames: "Malformed messages",
  badRequests: "Malformed requests",
};
export type Kind = keyof typeof KINDS;

/** What the clients saw. */
export class Journal {
  readonly errors: string[] = [];
  /** Games that an outage lost, and seats that it cost. */
  readonly losses: string[] = [];
  /** The IDs of games that were killed as they opened, which is a fair loss. */
  readonly unwritten = new Set<string>();
  /** When the last outage ended; infinite during one. */
  upSince = 0;
  /** Not yet compared with the server's. */
  readonly prints: Fingerprint[] = [];
  private readonly eventKinds = new Map<Kind, Set<unknown>>();

  /** Many see the same round, which counts once under its name. */
  note(kind: Kind, name: unknown = Symbol()): void {
    this.eventKinds.set(kind, (this.eventKinds.get(kind) ?? new Set()).add(name));
  }

  /** If so, a request made at that time may rightly have gone unanswered. */
  wasDownSince(time: number): boolean {
    return time < this.upSince;
  }

  count(kind: Kind): number {
    return this.eventKinds.get(kind)?.size ?? 0;
  }
}
