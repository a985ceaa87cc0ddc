import type { Snapshot, Standing } from "../../shared/match/game.ts";
import type { StatusItem } from "../render/client-game.ts";
import { type GameSource, nameTag, type SeatInfo, seatColour, seatLabel } from "../render/game-source.ts";
import { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";
import { drawFrame } from "../widgets/dialog.ts";

export type Ranked = Standing & SeatInfo;

export const BOARD_COLS = 23;

/** Best first. */
export function ranking({ game, seats }: GameSource, snapshot: Snapshot): Ranked[] {
  const standings = game.standings(snapshot);
  return seats
    .flatMap(({ id, name, colour, bot, presence, secondsHeld, hasWon }) => {
      const standing = standings.find(({ seat }) => seat === id);
      return standing ? [{ ...standing, id, name, colour, bot, presence, secondsHeld, hasWon }] : [];
    })
    .sort((a, b) => Number(b.hasWon) - Number(a.hasWon) || b.score - a.score);
}

const hearts = ({ lives }: Standing): string => (lives === undefined ? "" : `♥${lives}`);

export const colourFor = (player: Ranked, own: number | undefined): Colour =>
  player.seat === own ? Colour.white : player.presence === "here" ? Colour.yellow : Colour.grey;

export function statusItemFor(player: Ranked): StatusItem {
  const short = hearts(player) || String(player.score);
  const text = `${hearts(player)} ${player.presence === "away" ? "away" : player.score}`;
  return { tag: nameTag(player), text, short, fg: player.out ? Colour.grey : colourFor(player, undefined) };
}

/** In the top right corner of an area. */
export function drawScoreboard(screen: Screen, area: Area, players: readonly Ranked[], followed: number): void {
  const box = { col: area.col + area.cols - BOARD_COLS, row: area.row, cols: BOARD_COLS, rows: players.length + 2 };
  drawFrame(screen, box, "Score", Colour.black);
  for (const [index, player] of players.entries()) {
    const who = `${player.seat === followed ? "►" : " "}${player.name} ${seatLabel(player).padEnd(5)}`;
    const text = who + hearts(player).padEnd(3) + String(player.score).padStart(8);
    screen.text(box.col + 1, box.row + 1 + index, text, player.out ? Colour.darkGrey : colourFor(player, followed));
    screen.text(box.col + 2, box.row + 1 + index, player.name, Colour.black, seatColour(player));
  }
}
