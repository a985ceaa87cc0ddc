import type { Session } from "../../net/session.ts";
import { Colour } from "../../screen/palette.ts";
import { minutesAndSeconds } from "../../screen/words.ts";
import type { Action } from "../../widgets/actions.ts";
import type { Dialog, Span } from "../../widgets/dialog.ts";
import { MODES } from "../modes.ts";
import type { Notices } from "./notices.ts";

function roster({ seats, state, ownSeat }: Session): Span[] {
  const taken = seats.map((seat) => ({
    text: ` ${seat.initials} `,
    ink: seat === ownSeat ? Colour.white : Colour.yellow,
  }));
  const free = Array.from({ length: state.capacity - seats.length }, () => ({ text: " ·· ", ink: Colour.grey }));
  return [...taken, ...free].map((span) => ({ ...span, paper: Colour.black }));
}

export function waitingDialog(session: Session, notices: Notices, leave: Action): Dialog {
  const { state, seats, ownSeat } = session;
  const hostActions: Action[] = [
    { key: "Enter", label: "Start now", run: () => session.send("start") },
    { key: "M", label: "One more minute", run: () => session.send("extend") },
  ];
  return {
    title: ownSeat ? "Waiting for players" : "Watching",
    lines: [
      [{ text: "Game ID: " }, { text: session.id, ink: Colour.yellow }],
      [{ text: `${MODES[state.mode].name}, from level ${state.startLevel}`, ink: Colour.grey }],
      "",
      `${seats.length} of ${state.capacity} players joined`,
      roster(session),
      [{ text: notices.latest.at(-1)?.text ?? " ", ink: Colour.brightGreen }],
      "",
      `Starting in ${minutesAndSeconds(state.secondsLeft)}`,
    ],
    actions: ownSeat?.id === state.host ? [...hostActions, leave] : [leave],
  };
}
