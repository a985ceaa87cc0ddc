import type { Session } from "../../net/session.ts";
import { seatLabel } from "../../render/game-source.ts";
import type { Dialog } from "../../widgets/dialog.ts";

export const removable = ({ seats, ownSeat, isHost }: Session) =>
  isHost ? seats.filter((seat) => seat !== ownSeat && seat.presence !== "left") : [];

export function removalDialog(session: Session, close: () => void): Dialog {
  const choices = removable(session).map((seat) => ({
    key: String(seat.id + 1),
    label: `${seat.name} ${seatLabel(seat)}`.trim(),
    run() {
      session.send("remove", seat.id);
      close();
    },
  }));
  return {
    title: "Remove a player",
    lines: ["A removed player can only watch."],
    actions: [...choices, { key: "Esc", label: "Cancel", run: close }],
  };
}
