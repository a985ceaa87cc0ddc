import { type IRoomCache, matchMaker } from "@colyseus/core";
import { freeSeats, isBot, isDropIn, type Match, takenSeats } from "../../shared/match/match.ts";
import type { ListedGame } from "../../shared/protocol/listing.ts";

/** What a public room tells the matchmaker about itself. */
export interface Listing {
  game: ListedGame;
  /** Open sockets. Colyseus's own count includes reservations. */
  connected: number;
  /** During a deploy, processes of two releases share the list. */
  release: string;
}

export function describe(id: string, match: Match): ListedGame {
  const standings = match.world ? match.game.standings(match.world) : [];
  const players = takenSeats(match).map((seat) => ({
    name: seat.name,
    bot: isBot(seat),
    score: standings.find((standing) => standing.seat === seat.id)?.score ?? 0,
  }));
  return {
    id,
    game: match.settings.game,
    mode: match.settings.mode,
    phase: match.phase,
    dropIn: isDropIn(match),
    level: match.world?.level ?? match.settings.level,
    score: Math.max(0, ...players.map(({ score }) => score)),
    players,
    freeSeats: match.isLocked ? 0 : freeSeats(match),
    spectators: match.spectators.length,
  };
}

export const publicRooms = async (): Promise<(IRoomCache & { metadata: Listing })[]> =>
  (await matchMaker.query({ private: false })) as (IRoomCache & { metadata: Listing })[];
