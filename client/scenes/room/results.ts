import type { View } from "../../../shared/match/game.ts";
import { remarkOn } from "../../games/show.ts";
import type { Session } from "../../net/session.ts";
import { Colour } from "../../screen/palette.ts";
import { type Action, ANY_KEY } from "../../widgets/actions.ts";
import type { Dialog, Line } from "../../widgets/dialog.ts";
import { inkFor, type Ranked, ranking } from "../spectacle/scoreboard.ts";

function table(session: Session, players: readonly Ranked[]): Line[] {
  const row = (who: string, score: string, tallies: string[], note: string) =>
    `${who.padEnd(5)}${score.padStart(8)}${tallies.map((tally) => tally.padStart(7)).join("")} ${note.padEnd(5)}`;
  const rows = players.map((player) => {
    const rank = players.findIndex(({ score }) => score === player.score) + 1;
    const isReady = session.seats.some(({ id, ready }) => id === player.id && ready);
    const note = remarkOn(player) || (isReady ? "ready" : "");
    const text = row(`${rank}. ${player.name}`, String(player.score), Object.values(player.tallies).map(String), note);
    return [{ text, ink: inkFor(player, session.ownSeat?.id) }];
  });
  return [[{ text: row("", "Score", Object.keys(players[0]?.tallies ?? {}), ""), ink: Colour.brightCyan }], ...rows];
}

function outlook({ state, ownSeat, isUpNext }: Session): Line[] {
  if (state.secondsLeft > 0) return ["", `Next round in ${state.secondsLeft}`];
  if (isUpNext) return ["", "You play in the next round."];
  return ownSeat?.ready ? ["", "Waiting for the others..."] : [];
}

export function resultsDialog(session: Session, view: View, otherActions: readonly Action[]): Dialog {
  const { ownSeat } = session;
  const rematch: Action = { key: "R", label: "Rematch", run: () => session.send("ready") };
  return {
    title: "Results",
    lines: [
      [{ text: "GAME OVER", ink: Colour.brightRed }],
      "",
      ...table(session, ranking(session, view)),
      ...outlook(session),
    ],
    actions: ownSeat && !ownSeat.ready ? [rematch, ...otherActions] : otherActions,
  };
}

export function soloEndDialog(session: Session, view: View, leave: Action): Dialog {
  const { score = 0, tallies = {} } = session.game.standings(view)[0] ?? {};
  const figures = Object.entries({ Score: score, ...tallies }).map(([name, value]) => `${name} ${value}`);
  return { title: "GAME OVER", lines: [figures.join("   ")], actions: [{ ...leave, key: ANY_KEY }] };
}
