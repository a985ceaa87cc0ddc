import type { Snapshot } from "../../../shared/match/game.ts";
import { REFUSALS } from "../../../shared/protocol/refusal.ts";
import type { Lobby } from "../../net/lobby.ts";
import { nameTag, seatLabel } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import { colourFor, type Ranked, ranking } from "../../view/scoreboard.ts";
import type { Action } from "../../widgets/actions.ts";
import {
  type Dialog,
  type Line,
  leftAligned,
  lengthOf,
  NARROWEST_TEXT,
  paragraph,
  type Span,
  WIDEST_TEXT,
} from "../../widgets/dialog.ts";
import { tableQualifier } from "../bests.ts";
import { tableInPlay, tableName } from "../records.ts";
import { describeComing, modeInPlay, outlookOf, tallyLines, upNextNames, winningSide } from "./party.ts";

/** What is left of a narrow line, or of a wide row of scores. */
const VICTIMS_COLS = 28;
/** From this width, whom each player shot is shown beside the scores. */
const WIDE_COLS = 72;

/** On a narrow screen the results have so many rows for scores and shots. More get a page of their own. */
const FIGURE_ROWS = 9;

/** Most shot first. A plus sign stands for those who do not fit. */
function victimsOf(shooter: Ranked, players: readonly Ranked[]): Span[] {
  const entries = players
    .map((victim) => ({ victim, times: shooter.victims?.[victim.seat] ?? 0 }))
    .filter(({ times }) => times > 0)
    .sort((a, b) => b.times - a.times)
    .map(({ victim, times }) => [{ text: " " }, nameTag(victim), { text: times > 1 ? `×${times}` : "" }]);
  const shown = entries.filter((_, index) => lengthOf(entries.slice(0, index + 1).flat()) <= VICTIMS_COLS);
  return [...shown.flat(), ...(shown.length < entries.length ? [{ text: "+" }] : [])];
}

function table(lobby: Lobby, players: readonly Ranked[], showsVictims: boolean): Line[] {
  const figures = (score: string, stats: string[], note: string) =>
    `${score.padStart(7)}${stats.map((stat) => stat.padStart(6)).join("")} ${note.padEnd(5)}`;
  const rows = players.map((player) => {
    const rank = players.findIndex(({ score, hasWon }) => score === player.score && hasWon === player.hasWon) + 1;
    const isReady = lobby.seats.some(({ id, ready }) => id === player.id && ready);
    const note = seatLabel(player) || (isReady ? "ready" : "");
    const fg = colourFor(player, lobby.ownSeat?.id);
    return [
      { text: `${rank}. `, fg },
      nameTag(player),
      { text: figures(String(player.score), Object.values(player.stats).map(String), note), fg },
      ...(showsVictims ? victimsOf(player, players) : []),
    ];
  });
  const heading = `     ${figures("Score", Object.keys(players[0]?.stats ?? {}), "")}${showsVictims ? " Victims" : ""}`;
  return leftAligned([[{ text: heading, fg: Colour.brightCyan }], ...rows]);
}

/** One line for each player who shot another. */
function shotLines(players: readonly Ranked[]): Line[] {
  const lines = players.flatMap((shooter) => {
    const victims = victimsOf(shooter, players);
    return victims.length > 0 ? [[nameTag(shooter), { text: " shot", fg: Colour.grey }, ...victims]] : [];
  });
  return leftAligned(lines);
}

/** Where the player's own score stands, once the server has stored it. */
export function placing(lobby: Lobby, snapshot: Snapshot, cols = NARROWEST_TEXT, isBrief = false): Line[] {
  const table = tableInPlay(lobby);
  const { ranks } = lobby.ownSeat ?? {};
  if (!table || ownEarnings(lobby, snapshot) === 0) return [];
  if (!ranks) return ["", [{ text: "Saving your score...", fg: Colour.grey }], ...(isBrief ? [] : [" "])];
  const { today, week, all } = ranks;
  const name = tableName(table.game, table.table) + tableQualifier(table);
  const places = lobby.state.day
    ? `your best is #${today} today`
    : `#${today} today, ${isBrief ? "" : `#${week} this week, `}#${all} all time`;
  const lines = isBrief ? [`${name}: ${places}`] : [`Score saved in ${name}:`, places];
  return ["", ...lines.flatMap((line) => paragraph(line, Colour.brightGreen, cols))];
}

export const ownEarnings = ({ game, ownSeat }: Lobby, snapshot: Snapshot): number =>
  game.standings(snapshot).find(({ seat }) => seat === ownSeat?.id)?.earned ?? 0;

export const replayRefusal = ({ state }: Lobby): Line[] =>
  state.isReplayRefused ? paragraph(REFUSALS.replaysFull.message, Colour.grey) : [];

function verdict(lobby: Lobby, snapshot: Snapshot): Span {
  const { game, seats } = lobby;
  const mode = modeInPlay(lobby);
  const side = winningSide(lobby);
  if (side) return { text: `${side} win!`, fg: Colour.brightGreen };
  const winners = seats.filter(({ hasWon }) => hasWon).map(({ name }) => name);
  if (winners.length > 0)
    return { text: `${winners.join(" ")} ${winners.length === 1 ? "wins" : "win"}!`, fg: Colour.brightGreen };
  if (mode?.isContest && game.standings(snapshot).length > 1) return { text: "Nobody wins", fg: Colour.yellow };
  return { text: mode?.hasLevels ? `GAME OVER on level ${snapshot.level}` : "GAME OVER", fg: Colour.brightRed };
}

function isRematch({ state }: Lobby): boolean {
  const { world, game, mode, startLevel, options } = state;
  const isSame = world?.game === game && world.mode === mode && world.startLevel === startLevel;
  return isSame && [...options].every(([name, value]) => world.options.get(name) === value);
}

function nextRound(lobby: Lobby, cols: number): Line[] {
  const { state, ownSeat } = lobby;
  if (state.secondsLeft > 0) return [`Next round in ${state.secondsLeft}`];
  const waiting = upNextNames(lobby);
  const isAside = lobby.isUpNext || ownSeat?.playsNext === false;
  const status = isAside
    ? outlookOf(lobby)
    : ownSeat?.ready
      ? "Waiting for the others..."
      : waiting && `Up next: ${waiting}`;
  return [
    ...(isRematch(lobby) ? [] : paragraph(`Next: ${describeComing(lobby)}`, Colour.yellow)),
    ...(status || cols >= WIDE_COLS ? [status || " "] : []),
  ];
}

/** The results of a game with several seats. */
export class Results {
  private showsShots = false;

  dialog(lobby: Lobby, snapshot: Snapshot, cols: number, otherActions: readonly Action[]): Dialog {
    const { ownSeat } = lobby;
    const players = ranking(lobby, snapshot);
    const isWide = cols >= WIDE_COLS;
    const textCols = isWide ? WIDEST_TEXT : NARROWEST_TEXT;
    const allShots = shotLines(players);
    const scores = table(lobby, players, isWide && allShots.length > 0);
    const shots = isWide ? [] : allShots;
    const isPaged = scores.length + shots.length > FIGURE_ROWS;
    // It keeps its place once it is pressed, so that no other button slides under a finger.
    const labels = isRematch(lobby) ? ["Rematch", "Waiting"] : ["Ready", "Ready"];
    const ready = { key: "R", label: labels[Number(ownSeat?.ready)] ?? "", run: () => lobby.send("ready") };
    const flip = {
      key: "Tab",
      label: this.showsShots ? "Scores" : "Victims",
      run: () => (this.showsShots = !this.showsShots),
    };
    const figures = isPaged
      ? this.showsShots
        ? shots
        : scores
      : [...scores, ...(shots.length > 0 ? ["", ...shots] : [])];
    const outlook = [...tallyLines(lobby, textCols), ...nextRound(lobby, cols)];
    return {
      title: "Results",
      lines: [
        [verdict(lobby, snapshot)],
        "",
        ...figures,
        ...placing(lobby, snapshot, textCols, !isWide),
        ...replayRefusal(lobby),
        ...(outlook.length > 0 ? ["", ...outlook] : []),
      ],
      actions: [...(ownSeat ? [ready] : []), ...(isPaged ? [flip] : []), ...otherActions],
    };
  }
}
