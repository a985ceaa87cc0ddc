import { randomInt } from "node:crypto";
import { matchMaker, type Presence } from "@colyseus/core";
import { ID_ALPHABET, ID_LENGTH } from "../../shared/protocol/game-id.ts";

const CLAIMS = "game-ids";

/**
 * The increment is atomic, so two rooms never share an ID and nobody lands in a stranger's game.
 * The list of rooms has the IDs whose claims Redis lost in a restart.
 */
export async function claimGameId(presence: Presence, savedId?: string): Promise<string> {
  if (savedId) {
    await presence.hincrby(CLAIMS, savedId, 1);
    return savedId;
  }
  for (;;) {
    const id = Array.from({ length: ID_LENGTH }, () => ID_ALPHABET[randomInt(ID_ALPHABET.length)]).join("");
    if ((await presence.hincrby(CLAIMS, id, 1)) === 1 && !(await matchMaker.getRoomById(id))) return id;
  }
}

export async function releaseGameId(presence: Presence, id: string): Promise<void> {
  await presence.hdel(CLAIMS, id);
}
