import { type IRoomCache, matchMaker } from "@colyseus/core";
import { GAMES, type GameName } from "../../shared/games/index.ts";
import type { Limits, MatchSettings } from "../../shared/match/match.ts";
import { minBy } from "../../shared/min-by.ts";
import { MAX_PLAYERS } from "../../shared/protocol/request.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { RefusalError } from "../common/errors.ts";
import type { RoomQuota } from "../limits/room-quota.ts";
import type { SavedGames } from "../saves/saved-games.ts";
import type { GameRoom, JoinOptions, RoomOptions } from "./game-room.ts";
import { type Listing, publicRooms } from "./listing.ts";
import { localRoom } from "./local-rooms.ts";

const ASK_WITHIN_MS = 500;

/** Nothing, if the room closed in the meantime. */
type Reservation = Awaited<ReturnType<typeof matchMaker.reserveSeatFor>> | undefined;

const reserve = (room: IRoomCache | undefined, joinOptions: JoinOptions): Promise<Reservation> =>
  room ? matchMaker.reserveSeatFor(room, joinOptions).catch(() => undefined) : Promise.resolve(undefined);

const unclaimedSeats = ({ clients, metadata }: IRoomCache & { metadata: Listing }): number =>
  metadata.game.freeSeats - Math.max(0, clients - metadata.connected);

interface ReservationOptions {
  release: string;
  limits: Limits;
  maxSeats: number;
  quota: RoomQuota;
  savedGames: SavedGames;
  cluster: Cluster | undefined;
}

/** Finds or opens the room for a ticket. An address is that of the client who asks. */
export class Reservations {
  private readonly options: ReservationOptions;
  private lastDropIn: Promise<unknown> = Promise.resolve();

  constructor(options: ReservationOptions) {
    this.options = options;
  }

  /** Whether this is someone coming back to a place that the game still keeps for them. */
  async isKnownIn(id: string, joinOptions: JoinOptions): Promise<boolean> {
    const room = localRoom(id);
    if (room) return room.knows(joinOptions);
    if (!this.options.cluster?.isAvailable || !(await matchMaker.getRoomById(id))) return false;
    return matchMaker.remoteRoomCall<GameRoom, "knows">(id, "knows", [joinOptions], ASK_WITHIN_MS).catch(() => false);
  }

  async byId(id: string, joinOptions: JoinOptions, address: string): Promise<Reservation> {
    if (!localRoom(id)) this.options.cluster?.requireAvailable();
    const room = (await matchMaker.getRoomById(id)) ?? (await this.restore(id, address));
    if (!room) return undefined;
    const reservation = room.metadata.release === this.options.release && (await reserve(room, joinOptions));
    // Its process is slow, dead or about to be replaced. A later try will show which.
    if (!reservation) throw new RefusalError("unavailable");
    return reservation;
  }

  async inNewRoom(wanted: MatchSettings, joinOptions: JoinOptions, address: string): Promise<Reservation> {
    this.options.cluster?.requireAvailable();
    const settings = { ...wanted, capacity: Math.min(wanted.capacity, this.options.maxSeats) };
    return reserve(await this.open({ settings }, address), joinOptions);
  }

  /** One at a time, so that people who arrive together share a game instead of opening one each. */
  dropIn(game: GameName, joinOptions: JoinOptions, address: string): Promise<Reservation> {
    const { cluster } = this.options;
    cluster?.requireAvailable();
    const find = () => this.inFullestDropIn(game, joinOptions, address);
    const reservation = this.lastDropIn.then(() => (cluster ? cluster.withLock(`quick-${game}`, find) : find()));
    this.lastDropIn = reservation.catch(() => {});
    return reservation;
  }

  private open(options: Omit<RoomOptions, "limits">, address: string): Promise<IRoomCache> {
    const { limits, quota } = this.options;
    return quota.open(address, () => matchMaker.createRoom(options.settings.game, { ...options, limits }));
  }

  private async restore(id: string, address: string): Promise<IRoomCache | undefined> {
    await this.options.savedGames.restore(id, (saved) => this.open({ settings: saved.match.settings, saved }, address));
    return matchMaker.getRoomById(id);
  }

  private async inFullestDropIn(game: GameName, joinOptions: JoinOptions, address: string): Promise<Reservation> {
    const open = (await publicRooms()).filter((room) => {
      if (room.metadata.release !== this.options.release) return false;
      const { dropIn, phase } = room.metadata.game;
      return room.name === game && dropIn && (phase === "playing" || phase === "waiting") && unclaimedSeats(room) > 0;
    });
    const settings = { game, ...GAMES[game].setup.publicSettings, capacity: MAX_PLAYERS, access: "dropIn" } as const;
    return (await reserve(minBy(open, unclaimedSeats), joinOptions)) ?? this.inNewRoom(settings, joinOptions, address);
  }
}
