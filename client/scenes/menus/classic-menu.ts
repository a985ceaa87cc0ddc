import {
  readSkill,
  SKILLS,
  type Skill,
  skillIndex,
  skillOf,
  suggestedSkill,
} from "../../../shared/games/classic/skill.ts";
import { GAMES } from "../../../shared/games/index.ts";
import { MAX_PLAYERS } from "../../../shared/protocol/request.ts";
import type { Key } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import { runAction } from "../../widgets/actions.ts";
import { type Dialog, type Line, paragraph } from "../../widgets/dialog.ts";
import { after, cycled } from "../../widgets/fields.ts";
import type { Field } from "../../widgets/form.ts";
import { FormScene } from "../dialog-scene.ts";
import { defaultMode, modeField } from "../game-fields.ts";
import { bestLine } from "../records.ts";
import type { AppContext } from "../scene.ts";
import { HighScoresScene } from "./high-scores.ts";

const CODE_LENGTH = 2;
/** The most that a code can need, so that the box keeps its size. */
const MEANING_ROWS = 6;
const AIMS: Record<number, string> = { 2: "poorly", 3: "fairly", 4: "well", 5: "very well" };
const GHOSTS: Record<number, string> = { 64: "seldom", 32: "often", 16: "very often" };

const inWords = (skill: Skill): string[] =>
  [
    `${skill.hives} hives, up to ${skill.maxSnipes} snipes, ${skill.lives} lives`,
    `Snipes throw spears ${AIMS[skill.accuracy]}`,
    skill.blastOdds > 0 && `Ghosts, which ${GHOSTS[skill.blastOdds]} explode`,
    skill.bounces && "Diagonal bullets bounce",
    skill.isElectric && "Electric walls: any bump kills",
    skill.hivesResistSpears && "Hives resist spears",
  ].filter((line) => line !== false);

const { setup } = GAMES.classic;

const start = (app: AppContext, skill: Skill, capacity = 1, mode = setup.publicSettings.mode) =>
  app.enter({ to: "host", game: "classic", mode, level: 1, capacity, options: { skill: skillIndex(skill) } });

export class SkillPrompt extends FormScene {
  private typed: string;
  private capacity = 1;
  private mode = defaultMode(setup);

  constructor(app: AppContext, typed = "A1") {
    super(app);
    this.typed = typed;
  }

  private get skill(): Skill | string {
    return readSkill(this.typed);
  }

  protected get fields(): Field[] {
    const { skill, capacity, mode } = this;
    const known = typeof skill === "string" ? undefined : skill;
    return [
      {
        label: "Skill",
        value: known?.code ?? this.typed.toUpperCase().padEnd(CODE_LENGTH, "_"),
        hint: "Type a code from A1 to Z9.",
        step: (by) => (this.typed = after(SKILLS, known ?? skillOf({}), by).code),
      },
      {
        label: "Players",
        value: capacity === 1 ? "Solo" : String(capacity),
        hint: "It suggests a skill that suits them.",
        step: (by) => {
          this.capacity = cycled(capacity, by, MAX_PLAYERS);
          // A skill that the player has chosen stays.
          if (skill === suggestedSkill(capacity)) this.typed = suggestedSkill(this.capacity).code;
        },
      },
      ...(capacity > 1 ? [modeField(setup, mode, (mode) => (this.mode = mode))] : []),
    ];
  }

  protected dialog(): Dialog {
    const { app, skill, capacity, mode } = this;
    const isCode = typeof skill !== "string";
    const meaning: Line[] = isCode ? inWords(skill) : paragraph(skill, Colour.yellow);
    while (meaning.length < MEANING_ROWS) meaning.push(" ");
    const table = (isCode ? skill : skillOf({})).code.toLowerCase();
    const showScores = () => app.show(new HighScoresScene(app, { game: "classic", table, period: "all" }));
    return {
      title: "Classic",
      lines: [
        ...this.lines,
        "",
        ...meaning,
        ...paragraph((isCode && bestLine(app.settings, "classic", table)) || " ", Colour.brightGreen),
      ],
      keypad: { characters: "ABCDEFGHIJKLMNOPQRSTUVWXYZ123456789", press: (key) => this.press(key) },
      actions: [
        { key: "Enter", label: "Play", run: () => isCode && start(app, skill, capacity, mode) },
        { key: "Tab", label: "Scores", run: showScores },
        this.back(),
      ],
    };
  }

  override press(key: Key): boolean {
    if (key.key === "Backspace") this.typed = this.typed.slice(0, -1);
    else if (key.key.length !== 1) return runAction(this.dialog().actions, key) || super.press(key);
    // Typing over a whole code starts another.
    else if (!key.repeat) this.typed = ((this.typed.length < CODE_LENGTH ? this.typed : "") + key.key).trim();
    return true;
  }
}

export function playClassic(app: AppContext, query: URLSearchParams): void {
  const typed = query.get("skill") ?? "A1";
  const skill = readSkill(typed);
  if (typeof skill === "string") app.show(new SkillPrompt(app, typed.slice(0, 8)));
  else start(app, skill);
}
