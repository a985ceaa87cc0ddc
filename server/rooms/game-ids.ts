import { randomInt } from "node:crypto";
import { matchMaker, type Presence } from "@colyseus/core";
import { ID_ALPHABET, ID_LENGTH } from "../../shared/protocol/game-id.ts";
import { withTimeout } from "../common/timeout.ts";
import type { GameStore } from "../saves/game-store.ts";

const CLAIMS = "game-ids";
/** A database that is down must not stop new games. */
const ASK_STORE_MS = 500;

/**
 * The increment is atomic, so two new rooms never share an ID and nobody lands in a stranger's game.
 * The store has the IDs of older games.
 */
export async function claimGameId(presence: Presence, store: GameStore): Promise<string> {
  for (;;) {
    const id = Array.from({ length: ID_LENGTH }, () => ID_ALPHABET[randomInt(ID_ALPHABET.length)]).join("");
    if ((await presence.hincrby(CLAIMS, id, 1)) > 1 || (await matchMaker.getRoomById(id))) continue;
    if (
      !(await withTimeout(
        ASK_STORE_MS,
        store.has(id).catch(() => false),
      ))
    )
      return id;
  }
}

export async function releaseGameId(presence: Presence, id: string): Promise<void> {
  await presence.hdel(CLAIMS, id);
}
