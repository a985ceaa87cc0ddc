import { GAMES } from "../../../shared/games/index.ts";
import type { Mode } from "../../../shared/match/game.ts";
import { CLIENT_GAMES } from "../../games/index.ts";
import type { Key } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import { inMenu, isKey, SELECTED_STYLE } from "../../widgets/actions.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { DialogScene } from "../dialog-scene.ts";
import type { AppContext } from "../scene.ts";
import { playClassic, SkillPrompt } from "./classic-menu.ts";
import { joinArena, SnakeForm } from "./snake-menu.ts";

/** A game that is not on the title's own menu. */
interface GameMenuEntry {
  /** For the address `/play/NAME`. */
  name: string;
  title: string;
  key: string;
  blurb: string;
  open(app: AppContext): void;
  /** What that address does. */
  play(app: AppContext, query: URLSearchParams): void;
}

function battle(name: string, key: string): GameMenuEntry {
  const { name: title, description: blurb } = GAMES.snipes.setup.modes[name] as Mode;
  const play = (app: AppContext) => app.enter({ to: "quick", game: "snipes", mode: name });
  return { name, title, key, blurb, open: play, play };
}

const MENU_ENTRIES: GameMenuEntry[] = [
  {
    name: "snake",
    title: CLIENT_GAMES.snake.info.title,
    key: "S",
    blurb: "Eat, grow, and do not crash.",
    open: (app) => app.show(new SnakeForm(app)),
    play: joinArena,
  },
  {
    name: "classic",
    title: CLIENT_GAMES.classic.info.title,
    key: "C",
    blurb: "The DOS original, from A1 to Z9.",
    open: (app) => app.show(new SkillPrompt(app)),
    play: playClassic,
  },
  battle("deathmatch", "D"),
  battle("teams", "H"),
];

const ROW_COLS = 36;

/** What an address such as `/play/snake` does, if it is one. */
export function playAt(path: string): ((app: AppContext) => void) | undefined {
  const [, name = "", query] = /^\/play\/(\w+)\/?(?:\?(.*))?$/i.exec(path) ?? [];
  const entry = MENU_ENTRIES.find((entry) => entry.name === name.toLowerCase());
  return entry && ((app) => entry.play(app, new URLSearchParams(query)));
}

export class MoreGamesScene extends DialogScene {
  private selected = 0;

  private choose(index: number): void {
    MENU_ENTRIES[index]?.open(this.app);
  }

  protected dialog(): Dialog {
    const rows = MENU_ENTRIES.flatMap(({ title, key, blurb }, index) => {
      const style = index === this.selected && SELECTED_STYLE;
      const text = ` ${key}  ${title}`.padEnd(ROW_COLS);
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
