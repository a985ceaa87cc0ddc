import { OPTIONS, optionsOf } from "../../../shared/games/snake/world.ts";
import { MOST_PLAYERS } from "../../../shared/protocol/request.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { type Field, FormScene, numberField } from "../form-scene.ts";
import type { Stage } from "../scene.ts";
import type { Door } from "./game-menu-entry.ts";

const joinArena = (stage: Stage) => stage.enter({ to: "quick", game: "snake" });

class SnakeForm extends FormScene {
  private readonly options = { ...optionsOf({ mode: "versus", level: 1 }), arena: 0 };
  private capacity = MOST_PLAYERS;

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
      numberField("Speed", speed, OPTIONS.speed.most, (value) => (options.speed = value)),
      numberField("Points a fruit", fruitPoints, OPTIONS.fruitPoints.most, (value) => (options.fruitPoints = value)),
      ...(arena ? [numberField("Players", this.capacity, MOST_PLAYERS, (value) => (this.capacity = value))] : []),
    ];
  }

  protected dialog(): Dialog {
    const { stage, options } = this;
    const capacity = options.arena ? this.capacity : 2;
    const host = () => stage.enter({ to: "host", game: "snake", mode: "versus", level: 1, capacity, options });
    return {
      title: "Snake",
      lines: this.lines,
      actions: [
        { key: "Enter", label: "Create game", run: host },
        { key: "A", label: "Public arena", run: () => joinArena(stage) },
        this.back(),
      ],
    };
  }
}

export const snakeDoor: Door = {
  game: "snake",
  key: "S",
  blurb: "Eat, grow, and do not crash.",
  menu: (stage) => new SnakeForm(stage),
  play: joinArena,
};
