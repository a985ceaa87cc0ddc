// Loaded into a built server, so that a test can give its rooms' players a score and keep them from harm.
import { matchMaker } from "@colyseus/core";

const HIVE_MARK = 0xffff;

process.on("message", ({ id, score }) => {
  const world = matchMaker.getLocalRoomById(id)?.match.world;
  for (const player of world?.players ?? []) Object.assign(player, { score, shieldUntil: 2 ** 30 });
  for (const hive of world?.hives ?? []) hive.releasesAt = Number.MAX_SAFE_INTEGER;
  world?.occupants.set(world.occupants.map((mark) => (mark === HIVE_MARK ? mark : 0)));
  world?.snipes.fill(undefined);
  process.send(world !== undefined);
});
