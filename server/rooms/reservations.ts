import { type IRoomCache, matchMaker } from "@colyseus/core";
import type { GameName } from "../../shared/games.ts";
import type { Limits, Settings } from "../../shared/match/match.ts";
import { MOST_PLAYERS } from "../../shared/protocol/request.ts";
import { lowest } from "../../shared/ranking.ts";
import type { RoomOptions, Ticket } from "./game-room.ts";
import { type Listing, publicRooms } from "./listing.ts";

/** Nothing, if the room closed in the meantime. */
type Reservation = Awaited<ReturnType<typeof matchMaker.reserveSeatFor>> | undefined;

const reserve = (room: IRoomCache | undefined, ticket: Ticket): Promise<Reservation> =>
  room ? matchMaker.reserveSeatFor(room, ticket).catch(() => undefined) : Promise.resolve(undefined);

const unclaimedSeats = ({ clients, metadata }: IRoomCache & { metadata: Listing }): number =>
  metadata.game.freeSeats - Math.max(0, clients - metadata.connected);

/** Finds or opens the room for a ticket. */
export class Reservations {
  private readonly limits: Limits;
  private lastDropIn: Promise<unknown> = Promise.resolve();

  constructor(limits: Limits) {
    this.limits = limits;
  }

  async byId(id: string, ticket: Ticket): Promise<Reservation> {
    return reserve(await matchMaker.getRoomById(id), ticket);
  }

  async inNewRoom(settings: Settings, ticket: Ticket): Promise<Reservation> {
    const options: RoomOptions = { settings, limits: this.limits };
    return reserve(await matchMaker.createRoom(settings.game, options), ticket);
  }

  /** One at a time, so that people who arrive together share a game instead of opening one each. */
  dropIn(game: GameName, ticket: Ticket): Promise<Reservation> {
    const reservation = this.lastDropIn.then(() => this.inFullestDropIn(game, ticket));
    this.lastDropIn = reservation.catch(() => {});
    return reservation;
  }

  private async inFullestDropIn(game: GameName, ticket: Ticket): Promise<Reservation> {
    const open = (await publicRooms()).filter((room) => {
      const { dropIn, phase } = room.metadata.game;
      return room.name === game && dropIn && (phase === "playing" || phase === "waiting") && unclaimedSeats(room) > 0;
    });
    const settings = { game, mode: "coop", level: 1, capacity: MOST_PLAYERS, access: "dropIn" } as const;
    return (await reserve(lowest(open, unclaimedSeats), ticket)) ?? this.inNewRoom(settings, ticket);
  }
}
