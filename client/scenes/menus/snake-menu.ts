import { GAMES } from "../../../shared/games/index.ts";
import { OPTIONS, optionsOf } from "../../../shared/games/snake/world.ts";
import { MAX_PLAYERS } from "../../../shared/protocol/request.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { defaultMode, type Field, FormScene, numberField } from "../form-scene.ts";
import type { AppContext } from "../scene.ts";

const { setup } = GAMES.snake;

export const joinArena = (app: AppContext) => app.enter({ to: "quick", game: "snake" });

export class SnakeForm extends FormScene {
  private readonly options = { ...optionsOf(setup.publicSettings), arena: 0 };
  private capacity = MAX_PLAYERS;

  protected get fields(): Field[] {
    const { options } = this;
    const { arena, walls, speed, fruitPoints } = options;
    const hint = arena ? "Drop in and out; the dead return." : "Two players; a crash ends it.";
    return [
      { label: "Game", value: arena ? "Arena" : "Duel", hint, step: () => (options.arena = 1 - arena) },
      {
        label: "Field",
        value: walls ? "Inner walls" : "Open",
        hint: "Walls kill.",
        step: () => (options.walls = 1 - walls),
      },
      numberField("Speed", speed, OPTIONS.speed.max, (value) => (options.speed = value)),
      numberField("Points a fruit", fruitPoints, OPTIONS.fruitPoints.max, (value) => (options.fruitPoints = value)),
      ...(arena ? [numberField("Players", this.capacity, MAX_PLAYERS, (value) => (this.capacity = value))] : []),
    ];
  }

  protected dialog(): Dialog {
    const { app, options } = this;
    const settings = { mode: defaultMode(setup), level: 1, options };
    const capacity = setup.lobby(settings).maxSeats ?? this.capacity;
    const create = () => app.enter({ to: "host", game: "snake", ...settings, capacity });
    return {
      title: "Snake",
      lines: this.lines,
      actions: [
        { key: "Enter", label: "Create game", run: create },
        { key: "A", label: "Public arena", run: () => joinArena(app) },
        this.back(),
      ],
    };
  }
}
