import type { IRoomCache } from "@colyseus/core";
import type { Config } from "../common/config.ts";
import { RefusalError } from "../common/errors.ts";
import { AddressCounter } from "./address-counter.ts";
import type { Load } from "./load.ts";

/** Players who come back to a stored game may pass the limits by this factor, so newcomers cannot keep them out. */
const RETURNING_FACTOR = 2;

/** A room that nobody is connected to. */
export interface EmptyRoom {
  id: string;
  /** Stores its game and closes it. */
  evict(): void;
}

/** A room counts against the process, and against the address that opened it, until it closes. */
export class RoomQuota {
  private readonly config: Config;
  private readonly load: Load;
  private readonly emptyRooms: () => EmptyRoom[];
  private readonly rooms = new AddressCounter();
  private readonly places = new Map<string, () => void>();

  /** `emptyRooms` lists the longest empty first. */
  constructor(config: Config, load: Load, emptyRooms: () => EmptyRoom[]) {
    this.config = config;
    this.load = load;
    this.emptyRooms = emptyRooms;
  }

  async open(address: string, isReturning: boolean, create: () => Promise<IRoomCache>): Promise<IRoomCache> {
    const { GAMES_PER_ADDRESS, MAX_ROOMS } = this.config;
    const factor = isReturning ? RETURNING_FACTOR : 1;
    if (this.rooms.of(address) >= GAMES_PER_ADDRESS * factor) throw new RefusalError("games");
    if (this.load.isFull && !isReturning) throw new RefusalError("busy");
    if (this.rooms.total >= MAX_ROOMS) this.evict(this.rooms.total - MAX_ROOMS + 1);
    if (this.rooms.total >= MAX_ROOMS * factor) throw new RefusalError("busy");
    // Taken first, so that requests which arrive together cannot all have the last place.
    const release = this.rooms.take(address);
    try {
      const room = await create();
      this.places.set(room.roomId, release);
      return room;
    } catch (error) {
      release();
      throw error;
    }
  }

  closed(roomId: string): void {
    this.places.get(roomId)?.();
    this.places.delete(roomId);
  }

  private evict(count: number): void {
    for (const { id, evict } of this.emptyRooms().slice(0, count)) {
      evict();
      this.closed(id);
    }
  }
}
