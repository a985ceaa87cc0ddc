import { GAMES } from "../../../shared/games/index.ts";
import { MAX_PLAYERS } from "../../../shared/protocol/request.ts";
import { Colour } from "../../screen/palette.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { paragraph } from "../../widgets/dialog.ts";
import type { Field } from "../../widgets/form.ts";
import { numberField } from "../../widgets/form.ts";
import { FormScene } from "../dialog-scene.ts";
import { defaultSettings, gameFields } from "../game-fields.ts";
import { bestLine } from "../records.ts";
import type { AppContext } from "../scene.ts";

const { setup } = GAMES.snake;

export const joinArena = (app: AppContext) => app.enter({ to: "quick", game: "snake" });

export class SnakeForm extends FormScene {
  private readonly draft = defaultSettings(setup, MAX_PLAYERS);
  private capacity = MAX_PLAYERS;

  constructor(app: AppContext) {
    super(app);
    this.draft.options.arena = 0;
  }

  protected get fields(): Field[] {
    const players = numberField("Players", this.capacity, MAX_PLAYERS, (value) => (this.capacity = value));
    return [...gameFields("snake", this.draft), ...(this.draft.options.arena ? [players] : [])];
  }

  protected dialog(): Dialog {
    const { app, draft: settings } = this;
    const capacity = setup.lobby(settings).maxSeats ?? this.capacity;
    const create = () => app.enter({ to: "host", game: "snake", ...settings, capacity });
    return {
      title: "Snake",
      lines: [
        ...this.lines,
        ...paragraph(
          bestLine(app.settings, "snake", setup.lobby(settings).isOpen ? "arena" : "duel") || " ",
          Colour.brightGreen,
        ),
      ],
      actions: [
        { key: "Enter", label: "Create game", run: create },
        { key: "A", label: "Public arena", run: () => joinArena(app) },
        this.back(),
      ],
    };
  }
}
