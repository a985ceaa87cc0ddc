import type { IRoomCache, SortOptions } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import type { Redis } from "ioredis";

type Changes = Parameters<RedisDriver["update"]>[1];

/** Colyseus's driver, made so that a process's own rooms never wait for a Redis that is away. */
export class RoomDirectory extends RedisDriver {
  private readonly redis: Redis;
  private readonly own = new Map<string, IRoomCache>();

  constructor(redis: Redis) {
    super(redis);
    this.redis = redis;
  }

  override findOne(conditions: Partial<IRoomCache>, sortOptions?: SortOptions): Promise<IRoomCache> {
    const room = this.own.get(conditions.roomId ?? "");
    return room ? Promise.resolve(room) : super.findOne(conditions, sortOptions);
  }

  override async persist(room: IRoomCache, isNew = false): Promise<boolean> {
    if (isNew) this.own.set(room.roomId, room);
    if (this.own.get(room.roomId) === room && this.redis.status === "ready") await super.persist(room);
    return true;
  }

  override update(room: IRoomCache, { $set, $inc }: Changes): Promise<boolean> {
    Object.assign(room, $set);
    // Colyseus counts nothing else.
    room.clients += $inc?.clients ?? 0;
    return this.persist(room);
  }

  /** Only once, since the ID may soon belong to the same game in another process. */
  override async remove(roomId: string): Promise<boolean> {
    if (!this.own.delete(roomId)) return false;
    const removal = super.remove(roomId);
    return this.redis.status === "ready" ? removal : true;
  }

  /** Redis may have missed changes, or come back empty. */
  async relist(): Promise<void> {
    await Promise.all([...this.own.values()].map((room) => this.persist(room)));
  }
}
