import { GAMES } from "../../../shared/games/index.ts";
import { MAX_PLAYERS } from "../../../shared/protocol/request.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { type Field, numberField } from "../../widgets/form.ts";
import { FormScene } from "../dialog-scene.ts";
import { defaultSettings, gameFields } from "../game-fields.ts";
import type { AppContext } from "../scene.ts";

export class HostFormScene extends FormScene {
  private capacity = 2;
  private readonly draft = defaultSettings(GAMES.snipes.setup, this.capacity);

  constructor(app: AppContext, level: number) {
    super(app);
    this.draft.level = level;
  }

  protected get fields(): Field[] {
    return [
      numberField("Number of players", this.capacity, MAX_PLAYERS, (capacity) => (this.capacity = capacity)),
      ...gameFields("snipes", this.draft),
    ];
  }

  protected dialog(): Dialog {
    const create = () => this.app.enter({ to: "host", game: "snipes", ...this.draft, capacity: this.capacity });
    return {
      title: "Start Multiplayer",
      lines: this.lines,
      actions: [{ key: "Enter", label: "Create game", run: create }, this.back()],
    };
  }
}
