import { matchMaker } from "@colyseus/core";
import type { Match } from "../../shared/match/match.ts";
import { CLOSE_REASONS, RESTARTING } from "../../shared/protocol/refusal.ts";
import { log } from "../common/log.ts";
import { withTimeout } from "../common/timeout.ts";
import type { EmptyRoom } from "../limits/room-quota.ts";
import type { ReplayWriter } from "../replays/replay-writer.ts";
import type { Checkpointer } from "../saves/checkpointer.ts";
import type { GameRoom } from "./game-room.ts";

export const localRoom = (id: string) => matchMaker.getLocalRoomById(id) as GameRoom | undefined;

/** Colyseus does not export its list of local rooms. */
export const openRooms = new Set<GameRoom>();

const localRooms = (): GameRoom[] => [...openRooms];

export const localMatches = (): Match[] => localRooms().map((room) => room.match);

export const emptyRooms = (): EmptyRoom[] =>
  localRooms()
    .filter((room) => room.isEmpty)
    .sort((a, b) => a.emptySince - b.emptySince)
    .map((room) => ({
      id: room.roomId,
      evict() {
        room.suspend();
        void room.disconnect();
      },
    }));

/** Stores every game. Players are told only afterwards, so that the next process is sure to find it. */
export async function suspendRooms(checkpointer: Checkpointer, replays: ReplayWriter, withinMs: number): Promise<void> {
  const rooms = localRooms().map((room) => ({ room, hasCheckpoint: room.suspend() }));
  await withTimeout(withinMs, Promise.all([checkpointer.flush(), replays.flush()]));
  checkpointer.stop();
  replays.stop();
  const unsaved = rooms.filter(({ room }) => checkpointer.holds(room.roomId));
  if (unsaved.length > 0)
    log.error({ games: unsaved.length }, "Games could not be saved. Their last checkpoints stand.");
  for (const { room, hasCheckpoint } of rooms) {
    void room.disconnect(hasCheckpoint || !checkpointer.holds(room.roomId) ? RESTARTING : CLOSE_REASONS.shutdown.code);
  }
}
