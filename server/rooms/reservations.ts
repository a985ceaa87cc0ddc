import { type IRoomCache, matchMaker } from "@colyseus/core";
import { GAMES, type GameName } from "../../shared/games.ts";
import type { Limits, Settings } from "../../shared/match/match.ts";
import { MOST_PLAYERS } from "../../shared/protocol/request.ts";
import { lowest } from "../../shared/ranking.ts";
import type { RoomQuota } from "../limits/room-quota.ts";
import type { SavedGames } from "../saves/saved-games.ts";
import type { RoomOptions, Ticket } from "./game-room.ts";
import { type Listing, publicRooms } from "./listing.ts";

/** Nothing, if the room closed in the meantime. */
type Reservation = Awaited<ReturnType<typeof matchMaker.reserveSeatFor>> | undefined;

const reserve = (room: IRoomCache | undefined, ticket: Ticket): Promise<Reservation> =>
  room ? matchMaker.reserveSeatFor(room, ticket).catch(() => undefined) : Promise.resolve(undefined);

const unclaimedSeats = ({ clients, metadata }: IRoomCache & { metadata: Listing }): number =>
  metadata.game.freeSeats - Math.max(0, clients - metadata.connected);

/** Finds or opens the room for a ticket. An address is that of the client who asks. */
export class Reservations {
  private readonly limits: Limits;
  private readonly mostSeats: number;
  private readonly quota: RoomQuota;
  private readonly savedGames: SavedGames;
  private lastDropIn: Promise<unknown> = Promise.resolve();

  constructor(limits: Limits, mostSeats: number, quota: RoomQuota, savedGames: SavedGames) {
    this.limits = limits;
    this.mostSeats = mostSeats;
    this.quota = quota;
    this.savedGames = savedGames;
  }

  async byId(id: string, ticket: Ticket, address: string): Promise<Reservation> {
    return reserve((await matchMaker.getRoomById(id)) ?? (await this.restore(id, address)), ticket);
  }

  async inNewRoom(wanted: Settings, ticket: Ticket, address: string): Promise<Reservation> {
    const settings = { ...wanted, capacity: Math.min(wanted.capacity, this.mostSeats) };
    return reserve(await this.open({ settings }, address), ticket);
  }

  /** One at a time, so that people who arrive together share a game instead of opening one each. */
  dropIn(game: GameName, ticket: Ticket, address: string): Promise<Reservation> {
    const reservation = this.lastDropIn.then(() => this.inFullestDropIn(game, ticket, address));
    this.lastDropIn = reservation.catch(() => {});
    return reservation;
  }

  private open(options: Omit<RoomOptions, "limits">, address: string): Promise<IRoomCache> {
    const create = () => matchMaker.createRoom(options.settings.game, { ...options, limits: this.limits });
    return this.quota.open(address, create);
  }

  private async restore(id: string, address: string): Promise<IRoomCache | undefined> {
    await this.savedGames.restore(id, (saved) => this.open({ settings: saved.match.settings, saved }, address));
    return matchMaker.getRoomById(id);
  }

  private async inFullestDropIn(game: GameName, ticket: Ticket, address: string): Promise<Reservation> {
    const open = (await publicRooms()).filter((room) => {
      const { dropIn, phase } = room.metadata.game;
      return room.name === game && dropIn && (phase === "playing" || phase === "waiting") && unclaimedSeats(room) > 0;
    });
    const settings = { game, ...GAMES[game].publicRules, capacity: MOST_PLAYERS, access: "dropIn" } as const;
    return (await reserve(lowest(open, unclaimedSeats), ticket)) ?? this.inNewRoom(settings, ticket, address);
  }
}
