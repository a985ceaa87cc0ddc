import type { RequestHandler } from "express";
import { interestOf } from "../../shared/protocol/listing.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { publicRooms } from "../rooms/listing.ts";

const MAX_LISTED = 100;

/** The public games, liveliest first. */
export const listGames =
  (cluster: Cluster | undefined): RequestHandler =>
  async (_request, response) => {
    cluster?.requireAvailable();
    const games = (await publicRooms()).map((room) => room.metadata.game).filter((game) => game.players.length > 0);
    games.sort((a, b) => interestOf(b) - interestOf(a));
    response.set("Cache-Control", "no-store").json({ games: games.slice(0, MAX_LISTED) });
  };
