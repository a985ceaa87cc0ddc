// Lines that the waiting screen and the results share.

import type { GameName } from "../../../shared/games/index.ts";
import type { Mode } from "../../../shared/match/game.ts";
import { isUpNext, MAX_PLAYERS } from "../../../shared/protocol/request.ts";
import { sideOf } from "../../../shared/protocol/sides.ts";
import { readGameSettings } from "../../../shared/protocol/state.ts";
import { CLIENT_GAMES } from "../../games/index.ts";
import type { Lobby } from "../../net/lobby.ts";
import { nameTag } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import type { Line, Span } from "../../widgets/dialog.ts";
import { lengthOf, NARROWEST_TEXT } from "../../widgets/dialog.ts";

export function describeComing({ state }: Lobby): string {
  return CLIENT_GAMES[state.game as GameName].info.describe(readGameSettings(state));
}

/** The evening's wins, most first. */
export function tallyLines({ state }: Lobby, cols = NARROWEST_TEXT): Line[] {
  const winners = [...state.tally.values()].sort((a, b) => b.wins - a.wins).slice(0, MAX_PLAYERS);
  const rows: Span[][] = winners.length > 0 ? [[{ text: "Wins:", fg: Colour.brightCyan }]] : [];
  for (const winner of winners) {
    const entry = [{ text: " " }, nameTag(winner), { text: ` ${winner.wins} ` }];
    const row = rows.at(-1) as Span[];
    if (lengthOf([...row, ...entry]) <= cols) row.push(...entry);
    else rows.push(entry);
  }
  return rows;
}

/** The people who have no part in this round, and play the next. */
export const upNextNames = ({ seats }: Lobby): string =>
  seats
    .filter((seat) => isUpNext(seat) && seat.playsNext && !seat.bot)
    .map(({ name }) => name)
    .join(" ");

/** For someone who has no part in this round. */
export const outlookOf = ({ ownSeat }: Lobby): string =>
  ownSeat?.playsNext ? "You play in the next round" : "You are waiting for a turn";

/** The mode of the round on screen, or else of the next. */
export const modeInPlay = ({ game, state }: Lobby): Mode | undefined => game.setup.modes[(state.world ?? state).mode];

/** Its name, in a mode that has sides. */
export function winningSide(lobby: Lobby): string | undefined {
  const winner = lobby.seats.find(({ hasWon }) => hasWon);
  return winner && modeInPlay(lobby)?.sides?.[sideOf(winner.id)];
}
