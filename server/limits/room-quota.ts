import type { IRoomCache } from "@colyseus/core";
import type { Config } from "../common/config.ts";
import { Refused } from "../common/errors.ts";
import { Tally } from "./address-counter.ts";

/** A room counts against the process, and against the address that opened it, until it closes. */
export class RoomQuota {
  private readonly config: Config;
  private readonly rooms = new Tally();
  private readonly giveBacks = new Map<string, () => void>();

  constructor(config: Config) {
    this.config = config;
  }

  async open(address: string, create: () => Promise<IRoomCache>): Promise<IRoomCache> {
    if (this.rooms.of(address) >= this.config.GAMES_PER_ADDRESS) throw new Refused("games");
    if (this.rooms.total >= this.config.MAX_ROOMS) throw new Refused("busy");
    // Taken first, so that requests which arrive together cannot all have the last place.
    const giveBack = this.rooms.take(address);
    try {
      const room = await create();
      this.giveBacks.set(room.roomId, giveBack);
      return room;
    } catch (error) {
      giveBack();
      throw error;
    }
  }

  closed(roomId: string): void {
    this.giveBacks.get(roomId)?.();
    this.giveBacks.delete(roomId);
  }
}
