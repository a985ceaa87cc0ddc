import { centred } from "../../screen/text.ts";
import type { GameView } from "../../view/game-view.ts";
import { type Action, BUTTON_STYLE } from "../../widgets/actions.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import type { AppContext } from "../scene.ts";

const BUTTON_COLS = 24;

/** The game's keys as buttons, for someone who has no keyboard. */
export function menuDialog(
  title: string,
  actions: readonly Pick<Action, "label" | "run">[],
  close: () => void,
  columns: number,
): Dialog {
  const buttons = [{ label: "Resume", run() {} }, ...actions].map(({ label, run }) => {
    const press = () => {
      close();
      run();
    };
    return { ...BUTTON_STYLE, text: centred(label, BUTTON_COLS), press };
  });
  const lines = buttons.flatMap((button, index) => {
    const beside = columns > 1 ? [{ text: "  " }, buttons[index + 1] ?? { text: " ".repeat(BUTTON_COLS) }] : [];
    return index % columns === 0 ? [[button, ...beside]] : [];
  });
  return { title, lines, actions: [] };
}

/** The shortcuts that change how the game looks and sounds. */
export function settingActions(app: AppContext, { clientGame, notices }: GameView, hasSeat: boolean): Action[] {
  const { showsRadar, isMuted, isWide, keymap } = app.settings;
  const { radar, mute, widen } = keymap.shortcuts;
  const toggleSound = () => {
    app.updateSettings({ isMuted: !isMuted });
    notices.post(isMuted ? "Sound on" : "Sound off", app.platform.now());
  };
  return [
    clientGame.renderer.drawMap && {
      key: radar,
      label: "Radar",
      run: () => app.updateSettings({ showsRadar: !showsRadar }),
    },
    app.platform.beep && { key: mute, label: isMuted ? "Unmute" : "Mute", run: toggleSound },
    clientGame.layout.grid &&
      hasSeat && { key: widen, label: isWide ? "Narrow" : "Widen", run: () => app.updateSettings({ isWide: !isWide }) },
  ].filter((action) => !!action);
}
