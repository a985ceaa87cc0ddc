import { Session } from "../../client/net/session.ts";
import { snipesBot } from "../../shared/games/snipes/bot/bot.ts";
import type { Arena } from "../../shared/games/snipes/rules/world.ts";
import { arenaIn } from "./broadcast.ts";
import { until } from "./eventually.ts";
import { barePlatform, hosting, RELEASE } from "./server.ts";
import { afterThisTest } from "./tidy.ts";

/** As the server has it, with nothing predicted. */
export const scoreIn = (session: Session): number => arenaIn(session.state).players[0]?.score ?? 0;

/** A bot plays alone from the player's own screen, in new games until one of them scores. That one is paused, or over. */
export async function scoringGame(url: string, release = RELEASE): Promise<Session> {
  for (;;) {
    const session = await Session.open({ ...barePlatform(url), release }, hosting({ capacity: 1, level: 50 }), "AA");
    afterThisTest(() => session.leave());
    const mind = snipesBot.create("hard", 1);
    await until(() => {
      const frame = session.frame();
      if (frame) session.hold(snipesBot.think(frame.predicted as Arena, frame.seat!, mind));
      return scoreIn(session) || session.state.phase === "results";
    });
    session.send("pause");
    await until(() => session.state.phase !== "playing");
    if (scoreIn(session)) return session;
    session.leave();
  }
}
