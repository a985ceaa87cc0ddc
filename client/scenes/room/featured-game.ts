import { lowest } from "../../../shared/min-by.ts";
import { type ListedGame, liveliness } from "../../../shared/protocol/listing.ts";

const CLEARLY_BETTER = 1.5;
const SHORTEST_STAY_MS = 20_000;
/** Television sits through this much of the results, or of a pause, in the hope of more. */
const LONGEST_LULL_MS = 30_000;

export interface Tuned {
  id: string;
  since: number;
  /** When it was last seen in play. */
  liveAt: number;
}

/** The game that television should show, or nothing for the demo. */
export function chooseGame(games: readonly ListedGame[], tuned: Tuned | undefined, now: number): string | undefined {
  const live = games.filter(({ phase }) => phase === "playing");
  const best = lowest(live, (game) => -liveliness(game));
  const current = games.find(({ id }) => id === tuned?.id);
  if (!tuned || !current || now - tuned.liveAt > LONGEST_LULL_MS) return best?.id;
  const isOutshone = best && liveliness(best) > CLEARLY_BETTER * liveliness(current);
  return isOutshone && now - tuned.since > SHORTEST_STAY_MS ? best.id : current.id;
}
