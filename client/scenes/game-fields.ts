// The rows of a form that set a game up, for a new room or for its next round.

import { SKILLS, skillIndex, skillOf } from "../../shared/games/classic/skill.ts";
import { GAMES, type GameName } from "../../shared/games/index.ts";
import { OPTIONS } from "../../shared/games/snake/world.ts";
import type { GameSettings, Mode, Setup } from "../../shared/match/game.ts";
import { HIGHEST_START_LEVEL } from "../../shared/protocol/request.ts";
import { after } from "../widgets/fields.ts";
import { choiceField, type Field, numberField } from "../widgets/form.ts";

export const defaultMode = ({ modes }: Setup): string => Object.keys(modes)[0] as string;

/** Steps through the modes that a game declares. */
export function modeField({ modes }: Setup, mode: string, set: (mode: string) => void): Field {
  const { name, description } = modes[mode] as Mode;
  return { ...choiceField("Mode", Object.keys(modes), mode, set, description), value: name };
}

export const defaultSettings = (setup: Setup, players: number): GameSettings & { options: Record<string, number> } => ({
  mode: defaultMode(setup),
  level: 1,
  options: {
    ...Object.fromEntries(Object.entries(setup.options).map(([name, range]) => [name, range.default])),
    ...setup.suggest?.(players),
  },
});

type Draft = ReturnType<typeof defaultSettings>;

function snakeFields({ options }: Draft): Field[] {
  const { arena = 0, walls = 0, speed = 0, fruitPoints = 0, minutes = 0 } = options;
  const hint = arena ? "Drop in and out; the dead return." : "Two at a time; a crash ends it.";
  return [
    { label: "Rules", value: arena ? "Arena" : "Duel", hint, step: () => (options.arena = 1 - arena) },
    {
      label: "Field",
      value: walls ? "Inner walls" : "Open",
      hint: "Walls kill.",
      step: () => (options.walls = 1 - walls),
    },
    numberField("Speed", speed, OPTIONS.speed.max, (value) => (options.speed = value)),
    numberField("Points a fruit", fruitPoints, OPTIONS.fruitPoints.max, (value) => (options.fruitPoints = value)),
    ...(arena ? [numberField("Minutes", minutes, OPTIONS.minutes.max, (value) => (options.minutes = value))] : []),
  ];
}

function classicFields({ options }: Draft): Field[] {
  const skill = skillOf({ options });
  const hint = `${skill.hives} hives, ${skill.maxSnipes} snipes, ${skill.lives} lives.`;
  return [
    { label: "Skill", value: skill.code, hint, step: (by) => (options.skill = skillIndex(after(SKILLS, skill, by))) },
  ];
}

const OWN_FIELDS: Partial<Record<GameName, (draft: Draft) => Field[]>> = { snake: snakeFields, classic: classicFields };

/** The fields change the draft. */
export function gameFields(game: GameName, draft: Draft): Field[] {
  const { setup } = GAMES[game];
  const level = {
    ...numberField("Starting level", draft.level, HIGHEST_START_LEVEL, (level) => (draft.level = level)),
    value: `Level ${draft.level}`,
  };
  return [
    ...(Object.keys(setup.modes).length > 1 ? [modeField(setup, draft.mode, (mode) => (draft.mode = mode))] : []),
    ...(setup.modes[draft.mode]?.hasLevels ? [level] : []),
    ...(OWN_FIELDS[game]?.(draft) ?? []),
  ];
}
