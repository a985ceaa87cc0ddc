// Loaded before the built server. Its clock then stands still, and each message from the parent plays one tick.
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
let beat: () => void;
Room.prototype.setTimestep = function (this: GameRoom, onBeat: () => void) {
  room = this;
  beat = onBeat;
};

process.on("message", (tickMs: number) => {
  elapsed += tickMs;
  beat();
  process.send!({ world: room.match.world, events: [...room.state.events] });
});
