import { minBy } from "../../../shared/min-by.ts";
import { type ListedGame, liveliness } from "../../../shared/protocol/listing.ts";

const CLEARLY_BETTER = 1.5;
const SHORTEST_STAY_MS = 20_000;
/** Television sits through this much of the results, or of a pause, in the hope of more. */
const LONGEST_LULL_MS = 30_000;

export interface Featured {
  id: string;
  since: number;
  /** When it was last seen in play. */
  liveAt: number;
}

/** The game that television should show, or nothing for the demo. */
export function pickFeaturedGame(
  games: readonly ListedGame[],
  featured: Featured | undefined,
  now: number,
): string | undefined {
  const live = games.filter(({ phase }) => phase === "playing");
  const best = minBy(live, (game) => -liveliness(game));
  const current = games.find(({ id }) => id === featured?.id);
  if (!featured || !current || now - featured.liveAt > LONGEST_LULL_MS) return best?.id;
  const isOutshone = best && liveliness(best) > CLEARLY_BETTER * liveliness(current);
  return isOutshone && now - featured.since > SHORTEST_STAY_MS ? best.id : current.id;
}
