import { CLIENT_GAMES } from "../../games/index.ts";
import type { Key } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import { inMenu, isKey } from "../../widgets/actions.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { DialogScene } from "../dialog-scene.ts";
import type { AppContext } from "../scene.ts";
import { classicMenuEntry } from "./classic-menu.ts";
import type { GameMenuEntry } from "./game-menu-entry.ts";
import { snakeMenuEntry } from "./snake-menu.ts";

export const MENU_ENTRIES: GameMenuEntry[] = [snakeMenuEntry, classicMenuEntry];

const ROW_COLS = 36;

/** What an address such as `/play/snake` does, if it is one. */
export function playAt(path: string): ((app: AppContext) => void) | undefined {
  const [, name = "", query] = /^\/play\/(\w+)\/?(?:\?(.*))?$/i.exec(path) ?? [];
  const entry = MENU_ENTRIES.find(({ game }) => game === name.toLowerCase());
  return entry && ((app) => entry.play(app, new URLSearchParams(query)));
}

export class MoreGamesScene extends DialogScene {
  private selected = 0;

  private choose(index: number): void {
    const entry = MENU_ENTRIES[index];
    if (entry) this.app.show(entry.menu(this.app));
  }

  protected dialog(): Dialog {
    const rows = MENU_ENTRIES.flatMap(({ game, key, blurb }, index) => {
      const style = index === this.selected && { fg: Colour.black, bg: Colour.brightCyan };
      return [
        [{ text: ` ${key}  ${CLIENT_GAMES[game].title}`.padEnd(ROW_COLS), press: () => this.choose(index), ...style }],
        [{ text: `    ${blurb}`.padEnd(ROW_COLS), fg: Colour.grey }],
        [],
      ];
    });
    return {
      title: "More Games",
      lines: rows.slice(0, -1),
      actions: [{ key: "Enter", label: "Choose", run: () => this.choose(this.selected) }, this.back()],
    };
  }

  override press(pressed: Key): boolean {
    const key = inMenu(pressed);
    const lettered = MENU_ENTRIES.findIndex((entry) => isKey(key, entry.key));
    const by = isKey(key, "ArrowUp") ? -1 : isKey(key, "ArrowDown") ? 1 : 0;
    this.selected = (this.selected + by + MENU_ENTRIES.length) % MENU_ENTRIES.length;
    if (lettered >= 0 && !key.repeat) this.choose(lettered);
    return by !== 0 || lettered >= 0 || super.press(key);
  }
}
