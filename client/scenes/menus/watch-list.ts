import { GAME_NAMES, GAMES } from "../../../shared/games/index.ts";
import type { ListedGame } from "../../../shared/protocol/listing.ts";
import { CLIENT_GAMES } from "../../games/index.ts";
import { GameList } from "../../net/api.ts";
import type { Key } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import { SELECTED_STYLE } from "../../widgets/actions.ts";
import type { Dialog, Line } from "../../widgets/dialog.ts";
import { paragraph } from "../../widgets/dialog.ts";
import { IdFormScene } from "../id-form.ts";
import type { AppContext } from "../scene.ts";

const SHOWN_GAMES = 8;

const columns = (isNarrow: boolean, [id = "", players = "", level = "", score = "", crowd = ""]: string[]): string =>
  isNarrow
    ? `${id.padEnd(7)}${players.slice(0, 11).padEnd(11)}${level.padStart(8)}${score.padStart(7)}${crowd.padStart(3)}`
    : ` ${id.padEnd(8)}${players.padEnd(24)}${level.padStart(7)}${score.padStart(8)}${crowd.padStart(10)} `;

function cellsOf({ id, game, mode, players, phase, level, score, spectators }: ListedGame): string[] {
  // A newer server may list a game that this client does not have.
  const name = GAME_NAMES.find((name) => name === game);
  const { hasLevels, aim } = (name && GAMES[name].setup.modes[mode]) ?? {};
  // The column is too narrow for the name of a mode that has an aim of its own.
  const progress = !name ? game : hasLevels ? level : aim ? "Battle" : CLIENT_GAMES[name].info.title;
  const names = players.map(({ name }) => name).join(" ");
  return [id, names, phase === "waiting" ? "soon" : progress, score, spectators].map(String);
}

/** The public games as they stand, over a box for the ID of any other. */
export class WatchListScene extends IdFormScene {
  private readonly list: GameList;
  /** A game's ID, since the order changes under the cursor; nothing for television. */
  private selected: string | undefined;

  constructor(app: AppContext) {
    super(app, "watch");
    this.list = new GameList(app.platform);
  }

  private get games(): ListedGame[] {
    return this.list.games ?? [];
  }

  /** 0 is television. */
  private get cursor(): number {
    return this.games.findIndex(({ id }) => id === this.selected) + 1;
  }

  update(): void {
    void this.list.refresh();
  }

  protected override dialog(now: number, isNarrow = false): Dialog {
    const form = super.dialog(now);
    const header = columns(isNarrow, ["Game", "Players", "Level", "Score", isNarrow ? "☺" : "Watching"]);
    const first = Math.max(0, this.cursor - SHOWN_GAMES);
    const rows = this.games
      .slice(first, first + SHOWN_GAMES)
      .map((game) => this.row(columns(isNarrow, cellsOf(game)), game.id));
    const empty = this.list.games ? "No public game is on." : "Looking...";
    const none = this.list.problem ?? empty;
    const table = rows.length > 0 ? [[{ text: header, fg: Colour.brightCyan }], ...rows] : paragraph(none, Colour.grey);
    const television = this.row(" Television: the best game on now".padEnd(header.length), undefined);
    return { ...form, lines: [television, "", ...table, "", ...form.lines] };
  }

  private row(text: string, id: string | undefined): Line {
    const isSelected = this.typed === "" && id === this.games[this.cursor - 1]?.id;
    return [{ text, press: () => this.watch(id), ...(isSelected && SELECTED_STYLE) }];
  }

  private watch(id: string | undefined): void {
    if (id) this.app.enter({ to: "watch", id });
    else this.app.open("/watch");
  }

  protected override submit(): void {
    if (this.typed === "") this.watch(this.games[this.cursor - 1]?.id);
    else super.submit();
  }

  override press(key: Key): boolean {
    if (key.key !== "ArrowUp" && key.key !== "ArrowDown") return super.press(key);
    const choices = this.games.length + 1;
    this.selected = this.games[((this.cursor + choices + (key.key === "ArrowUp" ? -1 : 1)) % choices) - 1]?.id;
    this.typed = "";
    return true;
  }
}
