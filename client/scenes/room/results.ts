import type { Snapshot } from "../../../shared/match/game.ts";
import type { Lobby } from "../../net/lobby.ts";
import { seatLabel } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import { colourFor, type Ranked, ranking } from "../../view/scoreboard.ts";
import { type Action, ANY_KEY } from "../../widgets/actions.ts";
import { type Dialog, type Line, paragraph } from "../../widgets/dialog.ts";

function table(lobby: Lobby, players: readonly Ranked[]): Line[] {
  const row = (who: string, score: string, tallies: string[], note: string) =>
    `${who.padEnd(5)}${score.padStart(8)}${tallies.map((tally) => tally.padStart(7)).join("")} ${note.padEnd(5)}`;
  const rows = players.map((player) => {
    const rank = players.findIndex(({ score, hasWon }) => score === player.score && hasWon === player.hasWon) + 1;
    const isReady = lobby.seats.some(({ id, ready }) => id === player.id && ready);
    const note = seatLabel(player) || (isReady ? "ready" : "");
    const text = row(`${rank}. ${player.name}`, String(player.score), Object.values(player.stats).map(String), note);
    return [{ text, fg: colourFor(player, lobby.ownSeat?.id) }];
  });
  return [[{ text: row("", "Score", Object.keys(players[0]?.stats ?? {}), ""), fg: Colour.brightCyan }], ...rows];
}

/** Where the player's own score stands, once the server has stored it. */
function placing(lobby: Lobby, snapshot: Snapshot): Line[] {
  const { ownSeat } = lobby;
  if (!lobby.game.standings(snapshot).some(({ seat, earned }) => seat === ownSeat?.id && earned > 0)) return [];
  if (!ownSeat?.ranks) return ["", [{ text: "Saving your score...", fg: Colour.grey }]];
  const { today, week, all } = ownSeat.ranks;
  const text = lobby.state.isDaily
    ? `#${today} in this challenge`
    : `#${today} today, #${week} this week, #${all} of all time`;
  return ["", ...paragraph(`Score saved: ${text}`, Colour.brightGreen)];
}

function verdict(players: readonly Ranked[]): Line {
  const winners = players.filter(({ hasWon }) => hasWon).map(({ name }) => name);
  const noWinner = players.some(({ hasWon }) => hasWon === undefined) ? "GAME OVER" : "Nobody wins";
  if (winners.length === 0) return [{ text: noWinner, fg: Colour.brightRed }];
  return [{ text: `${winners.join(" ")} ${winners.length === 1 ? "wins" : "win"}!`, fg: Colour.brightGreen }];
}

function nextRound({ state, ownSeat, isUpNext }: Lobby): Line[] {
  if (state.secondsLeft > 0) return ["", `Next round in ${state.secondsLeft}`];
  if (isUpNext) return ["", "You play in the next round."];
  return ownSeat?.ready ? ["", "Waiting for the others..."] : [];
}

export function resultsDialog(lobby: Lobby, snapshot: Snapshot, otherActions: readonly Action[]): Dialog {
  const { ownSeat } = lobby;
  const players = ranking(lobby, snapshot);
  const rematch: Action = { key: "R", label: "Rematch", run: () => lobby.send("ready") };
  return {
    title: "Results",
    lines: [verdict(players), "", ...table(lobby, players), ...placing(lobby, snapshot), ...nextRound(lobby)],
    actions: ownSeat && !ownSeat.ready ? [rematch, ...otherActions] : otherActions,
  };
}

export function soloEndDialog(lobby: Lobby, snapshot: Snapshot, leave: Action): Dialog {
  const { score = 0, stats = {}, hasWon } = lobby.game.standings(snapshot)[0] ?? {};
  const figures = Object.entries({ Score: score, ...stats }).map(([name, value]) => `${name} ${value}`);
  return {
    title: hasWon ? "YOU WIN" : "GAME OVER",
    lines: [figures.join("   "), ...placing(lobby, snapshot)],
    actions: [{ ...leave, key: ANY_KEY }],
  };
}
