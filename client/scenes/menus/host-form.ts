import { GAMES } from "../../../shared/games/index.ts";
import { HIGHEST_START_LEVEL, MAX_PLAYERS } from "../../../shared/protocol/request.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { defaultMode, type Field, FormScene, modeField, numberField } from "../form-scene.ts";
import type { AppContext } from "../scene.ts";

export class HostFormScene extends FormScene {
  private capacity = 2;
  private mode = defaultMode(GAMES.snipes.setup);
  private level: number;

  constructor(app: AppContext, level: number) {
    super(app);
    this.level = level;
  }

  protected get fields(): Field[] {
    return [
      numberField("Number of players", this.capacity, MAX_PLAYERS, (capacity) => (this.capacity = capacity)),
      modeField(GAMES.snipes.setup, this.mode, (mode) => (this.mode = mode)),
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
