import type { Standing, View } from "../../../shared/match/game.ts";
import type { Session } from "../../net/session.ts";
import { Colour } from "../../screen/palette.ts";
import type { Action } from "../../widgets/actions.ts";
import type { Dialog, Line } from "../../widgets/dialog.ts";

export const ranked = (standings: readonly Standing[]): Standing[] => standings.toSorted((a, b) => b.score - a.score);

function table(session: Session, standings: readonly Standing[]): Line[] {
  const headings = Object.keys(standings[0]?.tallies ?? {});
  const row = (who: string, score: string, tallies: string[], note: string) =>
    `${who.padEnd(5)}${score.padStart(8)}${tallies.map((tally) => tally.padStart(7)).join("")} ${note.padEnd(5)}`;
  const rows = standings.map(({ seat, score, tallies }) => {
    const { initials = "", presence, ready } = session.seats.find(({ id }) => id === seat) ?? {};
    const rank = standings.findIndex((other) => other.score === score) + 1;
    const note = presence === "left" ? "left" : ready ? "ready" : "";
    const ink = seat === session.ownSeat?.id ? Colour.white : presence === "left" ? Colour.grey : Colour.yellow;
    return [{ text: row(`${rank}. ${initials}`, String(score), Object.values(tallies).map(String), note), ink }];
  });
  return [[{ text: row("", "Score", headings, ""), ink: Colour.brightCyan }], ...rows];
}

export function resultsDialog(session: Session, view: View, leave: Action): Dialog {
  const { ownSeat } = session;
  const rematch: Action = { key: "R", label: "Rematch", run: () => session.send("ready") };
  return {
    title: "Results",
    lines: [
      [{ text: "GAME OVER", ink: Colour.brightRed }],
      "",
      ...table(session, ranked(session.game.standings(view))),
      ...(ownSeat?.ready ? ["", "Waiting for the others..."] : []),
    ],
    actions: ownSeat && !ownSeat.ready ? [rematch, leave] : [leave],
  };
}

export function soloEndDialog(session: Session, view: View, leave: Action): Dialog {
  const { score = 0, tallies = {} } = session.game.standings(view)[0] ?? {};
  const figures = Object.entries({ Score: score, ...tallies }).map(([name, value]) => `${name} ${value}`);
  return { title: "GAME OVER", lines: [figures.join("   ")], actions: [{ ...leave, key: "Any key" }] };
}
