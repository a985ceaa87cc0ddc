import type { IRoomCache } from "@colyseus/core";
import type { Config } from "../common/config.ts";
import { RefusalError } from "../common/errors.ts";
import { AddressCounter } from "./address-counter.ts";

/** A room counts against the process, and against the address that opened it, until it closes. */
export class RoomQuota {
  private readonly config: Config;
  private readonly rooms = new AddressCounter();
  private readonly releases = new Map<string, () => void>();

  constructor(config: Config) {
    this.config = config;
  }

  async open(address: string, create: () => Promise<IRoomCache>): Promise<IRoomCache> {
    if (this.rooms.of(address) >= this.config.GAMES_PER_ADDRESS) throw new RefusalError("games");
    if (this.rooms.total >= this.config.MAX_ROOMS) throw new RefusalError("busy");
    // Taken first, so that requests which arrive together cannot all have the last place.
    const release = this.rooms.take(address);
    try {
      const room = await create();
      this.releases.set(room.roomId, release);
      return room;
    } catch (error) {
      release();
      throw error;
    }
  }

  closed(roomId: string): void {
    this.releases.get(roomId)?.();
    this.releases.delete(roomId);
  }
}
