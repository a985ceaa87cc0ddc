// What a device remembers of its own games: its bests, and its run of daily challenges.

import { GAMES, type GameName } from "../../shared/games/index.ts";
import type { Start } from "../../shared/protocol/scores.ts";
import type { Lobby } from "../net/lobby.ts";
import { minutesAndSeconds } from "../screen/text.ts";
import { bestOn, dailyRecord, keyOf, type ScoreTable, tableQualifier } from "./bests.ts";
import type { AppContext } from "./scene.ts";
import type { Settings } from "./settings.ts";

const KEPT_REPLAYS = 200;

/** Undefined for a round that is on no table. */
export function tableInPlay({ state, game, gameName }: Lobby): (ScoreTable & { game: GameName }) | undefined {
  const { table, isGroup, world } = state;
  const party = isGroup && game.highScores.ranksGroupsApart ? "group" : "solo";
  return game.highScores.tables.includes(table)
    ? { game: gameName, table, start: world?.startLevel === 1 ? "first" : "later", party }
    : undefined;
}

export const tableName = (game: GameName, table: string): string =>
  GAMES[game].setup.modes[table]?.name ?? table.charAt(0).toUpperCase() + table.slice(1);

/** What was earned, as people read it. */
export function describeScore(game: GameName, earned: number): string {
  const { score = earned, hasWon, seconds = 0 } = GAMES[game].highScores.unpackScore?.(earned) ?? {};
  return hasWon ? `a win in ${minutesAndSeconds(seconds)}` : String(score);
}

/** For a menu. It is empty until there is one. */
export function bestLine(settings: Settings, game: GameName, table: string, start: Start = "first"): string {
  const best = bestOn(settings, { game, table, start, party: "solo" });
  return best > 0 ? `Your best${tableQualifier({ start, party: "solo" })}: ${describeScore(game, best)}` : "";
}

/** Call it when a round ends, or is left. Returns the best that stood before it. */
export function noteRecords(app: AppContext, lobby: Lobby, earned: number): number {
  const { settings } = app;
  const { day } = lobby.state;
  const table = tableInPlay(lobby);
  if (!table || earned === 0) return 0;
  if (!day) {
    const best = bestOn(settings, table);
    app.updateSettings({ lastTable: table, bests: { ...settings.bests, [keyOf(table)]: Math.max(best, earned) } });
    return best;
  }
  const { best, streak } = dailyRecord(settings, day);
  // A challenge that is finished after a later one has been played changes nothing.
  if (day >= (settings.daily?.day ?? ""))
    app.updateSettings({
      lastTable: table,
      daily: { day, best: Math.max(best, earned), streak: streak + Number(settings.daily?.day !== day) },
    });
  return best;
}

export function noteOwnReplay(app: AppContext, id: string): void {
  const { ownReplays } = app.settings;
  if (!ownReplays.includes(id)) app.updateSettings({ ownReplays: [...ownReplays, id].slice(-KEPT_REPLAYS) });
}
