import { GAME_NAMES, GAMES, type GameName } from "../../../shared/games/index.ts";
import { encodeChoice } from "../../../shared/match/choice.ts";
import { STRENGTHS } from "../../../shared/protocol/request.ts";
import { readGameSettings } from "../../../shared/protocol/state.ts";
import { CLIENT_GAMES } from "../../games/index.ts";
import type { Lobby } from "../../net/lobby.ts";
import type { Box } from "../../widgets/dialog.ts";
import { after } from "../../widgets/fields.ts";
import { choiceField, type Field, Form } from "../../widgets/form.ts";
import { defaultSettings, gameFields } from "../game-fields.ts";

/** The host's form for the next round. It starts from what is now chosen. */
export function nextRoundBox(lobby: Lobby, close: () => void): Box {
  const { state } = lobby;
  const present = lobby.seats.filter(({ presence }) => presence !== "left");
  const people = present.filter(({ bot }) => !bot).length;
  const form = new Form();
  let game = state.game as GameName;
  let draft = readGameSettings(state);
  let capacity = state.capacity;
  let bots = present.length - people;
  let strength = present.find(({ bot }) => bot)?.strength ?? "fair";

  const stepGame = (by: number) => {
    game = after(GAME_NAMES, game, by);
    draft = defaultSettings(GAMES[game].setup, people + bots);
  };
  const within = (value: number, min: number, max: number) => (value > max ? min : value < min ? max : value);
  const aim = () => {
    const mode = GAMES[game].setup.modes[draft.mode];
    return mode?.aim ? mode.description : CLIENT_GAMES[game].info.aim;
  };
  const fields = (): Field[] => [
    { label: "Game", value: CLIENT_GAMES[game].info.title, hint: aim(), step: stepGame },
    ...gameFields(game, draft),
    {
      label: "Seats",
      value: String(capacity),
      hint: "Friends can join while one is free.",
      step(by) {
        capacity = within(capacity + by, Math.max(2, people), state.maxCapacity);
        bots = Math.min(bots, capacity - people);
      },
    },
    {
      label: "Bots",
      value: String(bots),
      hint: "A bot gives its seat to a person.",
      step(by) {
        bots = within(bots + by, 0, state.maxCapacity - people);
        capacity = Math.max(capacity, people + bots);
      },
    },
    ...(bots > 0
      ? [choiceField("Bots are", STRENGTHS, strength, (chosen) => (strength = chosen), "How well they play.")]
      : []),
  ];
  const choose = () => {
    lobby.send("choose", encodeChoice(GAMES, { game, ...draft, capacity, bots, strength }));
    close();
  };
  const actions = [
    { key: "Enter", label: "Choose", run: choose },
    { key: "Esc", label: "Cancel", run: close },
  ];
  return {
    dialog: () => ({ title: "Next game", lines: form.lines(fields()), actions, edge: "top" }),
    press: (key) => form.press(fields(), key),
  };
}
