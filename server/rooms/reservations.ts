import { type IRoomCache, matchMaker } from "@colyseus/core";
import type { Limits, MatchSettings } from "../../shared/match/match.ts";
import { minBy } from "../../shared/min-by.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { causeOf, RefusalError } from "../common/errors.ts";
import { log } from "../common/log.ts";
import { withTimeout } from "../common/timeout.ts";
import type { RoomQuota } from "../limits/room-quota.ts";
import type { Checkpointer } from "../saves/checkpointer.ts";
import type { GameStore } from "../saves/game-store.ts";
import { loadMatch, newMatch } from "../saves/save.ts";
import type { GameRoom, JoinOptions, RoomOptions } from "./game-room.ts";
import { type Listing, publicRooms } from "./listing.ts";
import { localRoom } from "./local-rooms.ts";

const ASK_WITHIN_MS = 500;

/** Nothing, if the room closed in the meantime. */
type Reservation = Awaited<ReturnType<typeof matchMaker.reserveSeatFor>> | undefined;

const reserve = (room: IRoomCache | undefined, joinOptions: JoinOptions): Promise<Reservation> =>
  room ? matchMaker.reserveSeatFor(room, joinOptions).catch(() => undefined) : Promise.resolve(undefined);

/** Free seats, less those reserved by people who have yet to connect. */
const unclaimedSeats = ({ clients, metadata }: IRoomCache & { metadata: Listing }): number =>
  metadata.game.freeSeats - Math.max(0, clients - metadata.connected);

interface ReservationOptions {
  release: string;
  limits: Limits;

  quota: RoomQuota;
  store: GameStore;
  checkpointer: Checkpointer;
  cluster: Cluster | undefined;
}

/** Finds or opens a room, and reserves a seat in it. Each `address` is that of the client who asks. */
export class Reservations {
  private readonly options: ReservationOptions;
  private readonly restoring = new Map<string, Promise<void>>();
  private readonly opening = new Set<Promise<unknown>>();
  private isStopped = false;
  private lastDropIn: Promise<unknown> = Promise.resolve();

  constructor(options: ReservationOptions) {
    this.options = options;
  }

  /** Whether the game keeps a place for this person. Redis and the database are asked only if `mayLookUp` agrees. */
  async isKnownIn(id: string, joinOptions: JoinOptions, mayLookUp: () => Promise<boolean>): Promise<boolean> {
    const room = localRoom(id);
    if (room) return room.knows(joinOptions);
    if (!(await mayLookUp())) return false;
    if (!this.options.cluster?.isAvailable || !(await matchMaker.getRoomById(id))) {
      const { seats = [] } = (await this.options.store.summaryOf(id).catch(() => undefined)) ?? {};
      return seats.some(({ token, device }) => token === joinOptions.token || device === joinOptions.device);
    }
    return matchMaker.remoteRoomCall<GameRoom, "knows">(id, "knows", [joinOptions], ASK_WITHIN_MS).catch(() => false);
  }

  async byId(id: string, joinOptions: JoinOptions, address: string, isReturning = false): Promise<Reservation> {
    if (!localRoom(id)) this.options.cluster?.requireAvailable();
    const room = (await matchMaker.getRoomById(id)) ?? (await this.restore(id, address, isReturning));
    if (!room) return undefined;
    const reservation = room.metadata.release === this.options.release && (await reserve(room, joinOptions));
    // Its process is slow, dead or about to be replaced. A later try will show which.
    if (!reservation) throw new RefusalError("unavailable");
    return reservation;
  }

  async inNewRoom(settings: MatchSettings, joinOptions: JoinOptions, address: string): Promise<Reservation> {
    this.options.cluster?.requireAvailable();

    const match = newMatch(settings, this.options.limits, performance.now());
    const reservation = await reserve(await this.open({ match }, address, false), joinOptions);
    // On a full server, the room may have been closed again to make way for another.
    if (!reservation) throw new RefusalError("busy");
    return reservation;
  }

  /** One at a time, so that people who arrive together share a game instead of opening one each. */
  dropIn(settings: MatchSettings, joinOptions: JoinOptions, address: string): Promise<Reservation> {
    const { cluster } = this.options;
    cluster?.requireAvailable();
    const find = () => this.inFullestDropIn(settings, joinOptions, address);
    const reservation = this.lastDropIn.then(() =>
      cluster ? cluster.withLock(`quick-${settings.game}`, find) : find(),
    );
    this.lastDropIn = reservation.catch(() => {});
    return reservation;
  }

  /** Resolves once no more rooms can open, so that a shutdown stores them all. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.allSettled([...this.restoring.values(), ...this.opening]);
  }

  private async open(options: RoomOptions, address: string, isReturning: boolean): Promise<IRoomCache> {
    if (this.isStopped) throw new RefusalError("stopping");
    const create = () => matchMaker.createRoom(options.match.settings.game, options);
    const opening = this.options.quota.open(address, isReturning, create);
    this.opening.add(opening);
    return opening
      .catch((error) => Promise.reject(this.isStopped ? new RefusalError("stopping") : error))
      .finally(() => this.opening.delete(opening));
  }

  /** Requests that arrive together share one attempt. */
  private async restore(id: string, address: string, isReturning: boolean): Promise<IRoomCache | undefined> {
    if (this.isStopped) throw new RefusalError("stopping");
    const restoring =
      this.restoring.get(id) ?? this.claimAndOpen(id, address, isReturning).finally(() => this.restoring.delete(id));
    this.restoring.set(id, restoring);
    await restoring.catch((error) => {
      if (error instanceof RefusalError) throw error;
      log.warn({ cause: causeOf(error) }, "A stored game could not be looked up or opened.");
      throw new RefusalError("unavailable");
    });
    return matchMaker.getRoomById(id);
  }

  private async claimAndOpen(id: string, address: string, isReturning: boolean): Promise<void> {
    const { release, limits, store, checkpointer } = this.options;
    // If the game has just closed here, wait until it is stored and its room is gone.
    if (checkpointer.holds(id)) await withTimeout(ASK_WITHIN_MS, checkpointer.flush());
    const isBusy = checkpointer.holds(id) || (localRoom(id) !== undefined && (await store.has(id)));
    if (isBusy) throw new RefusalError("unavailable");
    const save = await store.claim(id);
    if (!save) return;
    if (save.summary.isFinished && save.exact?.release !== release) return void checkpointer.close(id, undefined);
    try {
      await this.open({ id, match: loadMatch(save, release, limits, performance.now()) }, address, isReturning);
    } catch (error) {
      // Gives it back, so that another process can claim it.
      checkpointer.close(id, save);
      throw error;
    }
  }

  private async inFullestDropIn(
    settings: MatchSettings,
    joinOptions: JoinOptions,
    address: string,
  ): Promise<Reservation> {
    const open = (await publicRooms()).filter((room) => {
      if (room.metadata.release !== this.options.release) return false;
      const { game, mode, dropIn } = room.metadata.game;
      return game === settings.game && mode === settings.mode && dropIn && unclaimedSeats(room) > 0;
    });

    return (await reserve(minBy(open, unclaimedSeats), joinOptions)) ?? this.inNewRoom(settings, joinOptions, address);
  }
}
