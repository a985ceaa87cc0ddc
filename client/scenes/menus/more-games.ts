import { ARTS } from "../../games/index.ts";
import type { Key } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import { inMenu, isKey } from "../../widgets/actions.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { DialogScene } from "../dialog-scene.ts";
import type { Stage } from "../scene.ts";
import { classicDoor } from "./classic-menu.ts";
import type { Door } from "./game-menu-entry.ts";
import { snakeDoor } from "./snake-menu.ts";

export const DOORS: Door[] = [snakeDoor, classicDoor];

const ROW_COLS = 36;

/** What an address such as `/play/snake` does, if it is one. */
export function playAt(path: string): ((stage: Stage) => void) | undefined {
  const [, name = "", query] = /^\/play\/(\w+)\/?(?:\?(.*))?$/i.exec(path) ?? [];
  const door = DOORS.find(({ game }) => game === name.toLowerCase());
  return door && ((stage) => door.play(stage, new URLSearchParams(query)));
}

export class MoreGamesScene extends DialogScene {
  private selected = 0;

  private choose(index: number): void {
    const door = DOORS[index];
    if (door) this.stage.show(door.menu(this.stage));
  }

  protected dialog(): Dialog {
    const rows = DOORS.flatMap(({ game, key, blurb }, index) => {
      const style = index === this.selected && { ink: Colour.black, paper: Colour.brightCyan };
      return [
        [{ text: ` ${key}  ${ARTS[game].title}`.padEnd(ROW_COLS), press: () => this.choose(index), ...style }],
        [{ text: `    ${blurb}`.padEnd(ROW_COLS), ink: Colour.grey }],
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
    const lettered = DOORS.findIndex((door) => isKey(key, door.key));
    const by = isKey(key, "ArrowUp") ? -1 : isKey(key, "ArrowDown") ? 1 : 0;
    this.selected = (this.selected + by + DOORS.length) % DOORS.length;
    if (lettered >= 0 && !key.repeat) this.choose(lettered);
    return by !== 0 || lettered >= 0 || super.press(key);
  }
}
