import { GAMES } from "../../../shared/games/index.ts";
import { MAX_PLAYERS } from "../../../shared/protocol/request.ts";
import { Colour } from "../../screen/palette.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { paragraph } from "../../widgets/dialog.ts";
import { type Field, numberField } from "../../widgets/form.ts";
import { FormScene } from "../dialog-scene.ts";
import { defaultSettings, gameFields } from "../game-fields.ts";
import { bestLine } from "../records.ts";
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
    const table = GAMES.snipes.highScores.tableFor(this.draft, this.capacity);
    const best = bestLine(this.app.settings, "snipes", table, this.draft.level === 1 ? "first" : "later");
    const create = () => this.app.enter({ to: "host", game: "snipes", ...this.draft, capacity: this.capacity });
    return {
      title: "Start Multiplayer",
      lines: [...this.lines, ...paragraph(best || " ", Colour.brightGreen)],
      actions: [{ key: "Enter", label: "Create game", run: create }, this.back()],
    };
  }
}
