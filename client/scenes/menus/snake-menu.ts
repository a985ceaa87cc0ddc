import { OPTIONS, optionsOf } from "../../../shared/games/snake/world.ts";
import { MAX_PLAYERS } from "../../../shared/protocol/request.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { type Field, FormScene, numberField } from "../form-scene.ts";
import type { AppContext } from "../scene.ts";
import type { GameMenuEntry } from "./game-menu-entry.ts";

const joinArena = (app: AppContext) => app.enter({ to: "quick", game: "snake" });

class SnakeForm extends FormScene {
  private readonly options = { ...optionsOf({ mode: "versus", level: 1 }), arena: 0 };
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
    const capacity = options.arena ? this.capacity : 2;
    const platform = () => app.enter({ to: "host", game: "snake", mode: "versus", level: 1, capacity, options });
    return {
      title: "Snake",
      lines: this.lines,
      actions: [
        { key: "Enter", label: "Create game", run: platform },
        { key: "A", label: "Public arena", run: () => joinArena(app) },
        this.back(),
      ],
    };
  }
}

export const snakeMenuEntry: GameMenuEntry = {
  game: "snake",
  key: "S",
  blurb: "Eat, grow, and do not crash.",
  menu: (app) => new SnakeForm(app),
  play: joinArena,
};
