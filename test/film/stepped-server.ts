// Loaded before the built server. Its clock then stands still, and each message from the parent moves it on.
import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";
import { Room } from "@colyseus/core";
import type { GameRoom } from "../../server/rooms/game-room.ts";
import { nextSeed, seeded } from "../../shared/random.ts";

const random = seeded(Number(process.env.FILM_SEED));
Object.assign(crypto, { randomInt: (limit: number) => nextSeed(random) % limit });
syncBuiltinESMExports();

const startedAt = Date.now();
let elapsed = 0;
Date.now = () => startedAt + elapsed;
performance.now = () => elapsed;

let room: GameRoom;
let next = { patch() {}, at: 0 };
Room.prototype.setTimestep = function (this: GameRoom, patch: () => void, delay: number) {
  room = this;
  next = { patch, at: elapsed + delay };
};

process.on("message", (tickMs: number) => {
  elapsed += tickMs;
  const isDue = elapsed >= next.at;
  if (isDue) next.patch();
  process.send!({ world: room.match.world, events: isDue ? [...room.state.events] : [] });
});
