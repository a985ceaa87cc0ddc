import { modeOf } from "../../../shared/games/snipes/rules/world.ts";
import { HIGHEST_START_LEVEL, MAX_PLAYERS } from "../../../shared/protocol/request.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { type Field, FormScene, numberField } from "../form-scene.ts";
import type { AppContext } from "../scene.ts";

export class HostFormScene extends FormScene {
  private capacity = 2;
  private mode: string = "versus";
  private level: number;

  constructor(app: AppContext, level: number) {
    super(app);
    this.level = level;
  }

  protected get fields(): Field[] {
    const { name, description } = modeOf({ mode: this.mode });
    return [
      numberField("Number of players", this.capacity, MAX_PLAYERS, (capacity) => (this.capacity = capacity)),
      {
        label: "Mode",
        value: name,
        hint: description,
        step: () => (this.mode = this.mode === "versus" ? "coop" : "versus"),
      },
      {
        ...numberField("Starting level", this.level, HIGHEST_START_LEVEL, (level) => (this.level = level)),
        value: `Level ${this.level}`,
      },
    ];
  }

  protected dialog(): Dialog {
    const { mode, level, capacity } = this;
    const create = () => this.app.enter({ to: "host", game: "snipes", mode, level, capacity });
    return {
      title: "Start Multiplayer",
      lines: this.lines,
      actions: [{ key: "Enter", label: "Create game", run: create }, this.back()],
    };
  }
}
