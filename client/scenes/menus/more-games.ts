import type { GameName } from "../../../shared/games/index.ts";
import { CLIENT_GAMES } from "../../games/index.ts";
import type { Key } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import { inMenu, isKey, SELECTED_STYLE } from "../../widgets/actions.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { DialogScene } from "../dialog-scene.ts";
import type { AppContext, Scene } from "../scene.ts";
import { playClassic, SkillPrompt } from "./classic-menu.ts";
import { joinArena, SnakeForm } from "./snake-menu.ts";

/** A game that is not on the title's own menu. */
interface GameMenuEntry {
  game: GameName;
  key: string;
  blurb: string;
  Menu: new (app: AppContext) => Scene;
  /** For the address `/play/NAME`. */
  play(app: AppContext, query: URLSearchParams): void;
}

const MENU_ENTRIES: GameMenuEntry[] = [
  { game: "snake", key: "S", blurb: "Eat, grow, and do not crash.", Menu: SnakeForm, play: joinArena },
  { game: "classic", key: "C", blurb: "The DOS original, from A1 to Z9.", Menu: SkillPrompt, play: playClassic },
];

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
    if (entry) this.app.show(new entry.Menu(this.app));
  }

  protected dialog(): Dialog {
    const rows = MENU_ENTRIES.flatMap(({ game, key, blurb }, index) => {
      const style = index === this.selected && SELECTED_STYLE;
      const text = ` ${key}  ${CLIENT_GAMES[game].info.title}`.padEnd(ROW_COLS);
      return [
        [{ text, press: () => this.choose(index), ...style }],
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
