import { type IRoomCache, matchMaker } from "@colyseus/core";
import { GAMES, type GameName } from "../../shared/games/index.ts";
import type { Limits, Settings } from "../../shared/match/match.ts";
import { lowest } from "../../shared/min-by.ts";
import { MOST_PLAYERS } from "../../shared/protocol/request.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { Refused } from "../common/errors.ts";
import type { RoomQuota } from "../limits/room-quota.ts";
import type { SavedGames } from "../saves/saved-games.ts";
import type { GameRoom, RoomOptions, Ticket } from "./game-room.ts";
import { type Listing, publicRooms } from "./listing.ts";
import { localRoom } from "./local-rooms.ts";

const ASK_WITHIN_MS = 500;

/** Nothing, if the room closed in the meantime. */
type Reservation = Awaited<ReturnType<typeof matchMaker.reserveSeatFor>> | undefined;

const reserve = (room: IRoomCache | undefined, ticket: Ticket): Promise<Reservation> =>
  room ? matchMaker.reserveSeatFor(room, ticket).catch(() => undefined) : Promise.resolve(undefined);

const unclaimedSeats = ({ clients, metadata }: IRoomCache & { metadata: Listing }): number =>
  metadata.game.freeSeats - Math.max(0, clients - metadata.connected);

interface Venue {
  release: string;
  limits: Limits;
  mostSeats: number;
  quota: RoomQuota;
  savedGames: SavedGames;
  cluster: Cluster | undefined;
}

/** Finds or opens the room for a ticket. An address is that of the client who asks. */
export class Reservations {
  private readonly venue: Venue;
  private lastDropIn: Promise<unknown> = Promise.resolve();

  constructor(venue: Venue) {
    this.venue = venue;
  }

  /** Whether this is someone coming back to a place that the game still keeps for them. */
  async isKnownIn(id: string, ticket: Ticket): Promise<boolean> {
    const room = localRoom(id);
    if (room) return room.knows(ticket);
    if (!this.venue.cluster?.isWhole || !(await matchMaker.getRoomById(id))) return false;
    return matchMaker.remoteRoomCall<GameRoom, "knows">(id, "knows", [ticket], ASK_WITHIN_MS).catch(() => false);
  }

  async byId(id: string, ticket: Ticket, address: string): Promise<Reservation> {
    if (!localRoom(id)) this.venue.cluster?.requireWhole();
    const room = (await matchMaker.getRoomById(id)) ?? (await this.restore(id, address));
    if (!room) return undefined;
    const reservation = room.metadata.release === this.venue.release && (await reserve(room, ticket));
    // Its process is slow, dead or about to be replaced. A later try will show which.
    if (!reservation) throw new Refused("unavailable");
    return reservation;
  }

  async inNewRoom(wanted: Settings, ticket: Ticket, address: string): Promise<Reservation> {
    this.venue.cluster?.requireWhole();
    const settings = { ...wanted, capacity: Math.min(wanted.capacity, this.venue.mostSeats) };
    return reserve(await this.open({ settings }, address), ticket);
  }

  /** One at a time, so that people who arrive together share a game instead of opening one each. */
  dropIn(game: GameName, ticket: Ticket, address: string): Promise<Reservation> {
    const { cluster } = this.venue;
    cluster?.requireWhole();
    const find = () => this.inFullestDropIn(game, ticket, address);
    const reservation = this.lastDropIn.then(() => (cluster ? cluster.inTurn(`quick-${game}`, find) : find()));
    this.lastDropIn = reservation.catch(() => {});
    return reservation;
  }

  private open(options: Omit<RoomOptions, "limits">, address: string): Promise<IRoomCache> {
    const { limits, quota } = this.venue;
    return quota.open(address, () => matchMaker.createRoom(options.settings.game, { ...options, limits }));
  }

  private async restore(id: string, address: string): Promise<IRoomCache | undefined> {
    await this.venue.savedGames.restore(id, (saved) => this.open({ settings: saved.match.settings, saved }, address));
    return matchMaker.getRoomById(id);
  }

  private async inFullestDropIn(game: GameName, ticket: Ticket, address: string): Promise<Reservation> {
    const open = (await publicRooms()).filter((room) => {
      if (room.metadata.release !== this.venue.release) return false;
      const { dropIn, phase } = room.metadata.game;
      return room.name === game && dropIn && (phase === "playing" || phase === "waiting") && unclaimedSeats(room) > 0;
    });
    const settings = { game, ...GAMES[game].publicRules, capacity: MOST_PLAYERS, access: "dropIn" } as const;
    return (await reserve(lowest(open, unclaimedSeats), ticket)) ?? this.inNewRoom(settings, ticket, address);
  }
}
