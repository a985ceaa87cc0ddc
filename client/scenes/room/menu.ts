import { centred } from "../../screen/text.ts";
import { type Action, BUTTON_STYLE } from "../../widgets/actions.ts";
import type { Dialog } from "../../widgets/dialog.ts";

const BUTTON_COLS = 24;
/** Opening the menu has done these already. */
const LEFT_OUT = ["Menu", "Pause"];
const RENAMED: Record<string, string> = { Title: "Leave the game" };

/** A running game's keys as buttons, for someone who has no keyboard. */
export function menuDialog(actions: readonly Action[], isPaused: boolean, close: () => void): Dialog {
  const button = (label: string, press: () => void) => [{ ...BUTTON_STYLE, text: centred(label, BUTTON_COLS), press }];
  const offered = actions.filter(({ label }) => !LEFT_OUT.includes(label));
  const afterClosing = (run: () => void) => () => {
    close();
    run();
  };
  return {
    title: isPaused ? "Paused" : "The game goes on",
    lines: [
      button("Resume", close),
      ...offered.map(({ label, run }) => button(RENAMED[label] ?? label, afterClosing(run))),
    ],
    actions: [],
  };
}
