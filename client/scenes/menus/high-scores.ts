import { GAME_NAMES, GAMES, type GameName } from "../../../shared/games/index.ts";
import type { HighScores } from "../../../shared/match/game.ts";
import type { TableQuery } from "../../../shared/protocol/scores.ts";
import { PARTIES, PERIODS, type Period, type ScoreEntry, type ScorePage } from "../../../shared/protocol/scores.ts";
import { CLIENT_GAMES } from "../../games/index.ts";
import { fetchScores } from "../../net/api.ts";
import type { Key } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import { minutesAndSeconds } from "../../screen/text.ts";
import type { Action } from "../../widgets/actions.ts";
import { inMenu, isKey, SELECTED_STYLE } from "../../widgets/actions.ts";
import type { Dialog, Line } from "../../widgets/dialog.ts";
import { after, tabs } from "../../widgets/fields.ts";
import { type ScoreTable, tableQualifier } from "../bests.ts";
import { DialogScene } from "../dialog-scene.ts";
import { tableName } from "../records.ts";
import { ReplayScene } from "../replay/replay.ts";
import type { AppContext } from "../scene.ts";

/** Of a game with many tables, this many show at once. */
const SHOWN_TABLES = 5;

const PERIOD_NAMES: Record<Period, string> = { today: "Today", week: "This week", all: "All time" };
const PAGE_ROWS = 10;
type ScoreQuery = TableQuery<GameName>;

const FIRST_QUERY: ScoreQuery = {
  game: "snipes",
  table: "solo",
  start: "first",
  party: "solo",
  period: "today",
  page: 1,
  limit: PAGE_ROWS,
};

interface Column {
  heading: string;
  cols: number;
  of(entry: ScoreEntry): string | number;
}

const resultOf = ({ hasWon, isUnfinished }: ScoreEntry) => (isUnfinished ? "unfinished" : hasWon ? "won" : "lost");

const columnsFor = ({ ranksWins }: HighScores): Column[] => [
  { heading: "Rank", cols: 5, of: ({ rank }) => rank },
  { heading: "Who", cols: ranksWins ? 4 : 5, of: ({ initials }) => initials },
  { heading: "Score", cols: ranksWins ? 6 : 9, of: ({ score }) => score },
  ranksWins
    ? { heading: "Result", cols: 11, of: resultOf }
    : { heading: "Level", cols: 7, of: ({ level, startLevel }) => (startLevel > 1 ? `${startLevel}-${level}` : level) },
  { heading: "Time", cols: 8, of: ({ seconds }) => minutesAndSeconds(seconds) },
  { heading: "Players", cols: 9, of: ({ players }) => players },
  { heading: "Date", cols: 12, of: ({ date }) => date.slice(0, 10) },
];
const NARROW_COLUMNS = 5;

export class HighScoresScene extends DialogScene {
  private query = FIRST_QUERY;
  private answer: ScorePage | string = "";
  private selected = 0;
  /** The letter of a Classic code, until its digit is typed. */
  private typed: { letter: string; query: ScoreQuery } | undefined;

  constructor(
    app: AppContext,
    query: Partial<ScoreTable & Pick<ScoreQuery, "period">> | undefined = app.settings.lastTable,
  ) {
    super(app);
    const game = GAME_NAMES.find((name) => name === query?.game);
    this.ask(game && GAMES[game].highScores.tables.includes(query?.table ?? "") ? { ...query, game } : {});
  }

  private get tables(): readonly string[] {
    return GAMES[this.query.game].highScores.tables;
  }

  private get takesCodes(): boolean {
    return this.tables.length > SHOWN_TABLES;
  }

  private get entries(): ScoreEntry[] {
    return typeof this.answer === "string" ? [] : this.answer.scores;
  }

  private watch({ replay }: ScoreEntry): void {
    if (replay)
      this.app.show(
        new ReplayScene(this.app, { id: replay }, { key: "Esc", label: "Back", run: () => this.app.show(this) }),
      );
  }

  private ask(changes: Partial<ScoreQuery>, selected = 0): void {
    this.selected = selected;
    const query = { ...this.query, page: 1, ...changes };
    this.query = query;
    this.answer = "Loading...";
    // The daily challenge always starts at level 1.
    const start = query.table === "daily" ? "first" : query.start;
    void fetchScores(this.app.platform, { ...query, start }).then((answer) => {
      if (this.query === query) this.answer = answer;
    });
  }

  protected dialog(_now: number, isNarrow = false): Dialog {
    const { game, table, period, start, party, page } = this.query;
    const first = Math.max(0, Math.min(this.tables.indexOf(table) - 2, this.tables.length - SHOWN_TABLES));
    const shownTables = this.tables.slice(first, first + SHOWN_TABLES);
    const nextGame = after(GAME_NAMES, game);
    const { setup, highScores } = GAMES[game];
    const nameOfTable = (table: string) => tableName(game, table);
    const nameOfPeriod = (period: Period) => PERIOD_NAMES[period];
    const hasLevels = Object.values(setup.modes).some((mode) => mode.hasLevels) && table !== "daily";
    const isLater = start === "later";
    const showsGroups = highScores.ranksGroupsApart && party === "group";
    const subtitle = tableQualifier({ start: hasLevels ? start : "first", party: showsGroups ? party : "solo" });
    const entry = this.entries[this.selected];
    const hasMore = typeof this.answer !== "string" && this.answer.hasMore;
    const actions: (Action | false)[] = [
      !!entry?.replay && { key: "Enter", label: "Watch", run: () => this.watch(entry) },
      { key: "←→", label: "Mode", run: () => this.ask({ table: after(this.tables, table) }) },
      { key: "Tab", label: "Period", run: () => this.ask({ period: after(PERIODS, period) }) },
      (hasMore || page > 1) && { key: "PgDn", label: "Page", run: () => this.ask({ page: hasMore ? page + 1 : 1 }) },
      hasLevels && {
        key: "L",
        label: isLater ? "From level 1" : "Later starts",
        run: () => this.ask({ start: isLater ? "first" : "later" }),
      },
      highScores.ranksGroupsApart === true && {
        key: "P",
        label: showsGroups ? "Lone players" : "Groups",
        run: () => this.ask({ party: after(PARTIES, party) }),
      },
      {
        key: "G",
        label: CLIENT_GAMES[nextGame].info.title,
        run: () => this.ask({ game: nextGame, table: GAMES[nextGame].highScores.tables[0] ?? "", start: "first" }),
      },
      table === "daily" && { key: "D", label: "Play it", run: () => this.app.enter({ to: "daily" }) },
      this.back(),
    ];
    return {
      title: `High Scores: ${CLIENT_GAMES[game].info.title}${subtitle}`,
      lines: [
        [
          ...tabs(shownTables, table, nameOfTable, (table) => this.ask({ table })),
          ...(this.takesCodes && this.app.device === "keyboard"
            ? [{ text: ` or type ${(this.typed?.letter ?? "").padEnd(2, "_")}`, fg: Colour.grey }]
            : []),
        ],
        tabs(PERIODS, period, nameOfPeriod, (period) => this.ask({ period })),
        "",
        ...this.rows(columnsFor(highScores).slice(0, isNarrow ? NARROW_COLUMNS : undefined)),
      ],
      actions: actions.filter((action) => action !== false),
    };
  }

  /** Always as many, so that the box keeps its size from table to table. */
  private rows(columns: Column[]): Line[] {
    const { answer } = this;
    const cells = (cell: (column: Column) => string | number) =>
      `${columns.map((column) => String(cell(column)).padStart(column.cols)).join("")}`.slice(1);
    const { initials, ownReplays } = this.app.settings;
    const rows: Line[] = this.entries.map((entry, index) => {
      const isNamesake = entry.initials === initials;
      const isOwn = isNamesake && ownReplays.includes(entry.replay ?? "");
      const text = `${isOwn ? "☺" : " "}${cells((column) => column.of(entry))} ${entry.replay ? "►" : " "}`;
      const style =
        index === this.selected && entry.replay ? SELECTED_STYLE : { fg: isNamesake ? Colour.yellow : Colour.white };
      return [
        {
          text,
          ...style,
          ...(index === this.selected && !entry.replay && { bg: Colour.black }),
          press: entry.replay ? () => this.watch(entry) : undefined,
        },
      ];
    });
    if (rows.length === 0) rows.push(" ", typeof answer === "string" ? answer : "No scores yet. Be the first!");
    while (rows.length < PAGE_ROWS) rows.push(" ");
    return [[{ text: ` ${cells(({ heading }) => heading)}  `, fg: Colour.brightCyan }], ...rows];
  }

  override press(pressed: Key): boolean {
    const { query, answer, selected } = this;
    if (this.type(pressed.key.toUpperCase())) return true;
    const { key } = inMenu(pressed);
    const hasMore = typeof answer !== "string" && answer.hasMore;
    if (key === "ArrowRight" || key === "ArrowLeft")
      this.ask({ table: after(this.tables, query.table, key === "ArrowLeft" ? -1 : 1) });
    else if (key === "ArrowUp" && selected > 0) this.selected--;
    else if (key === "ArrowDown" && selected < this.entries.length - 1) this.selected++;
    else if ((key === "ArrowUp" || key === "PageUp") && query.page > 1)
      this.ask({ page: query.page - 1 }, key === "PageUp" ? 0 : PAGE_ROWS - 1);
    else if ((key === "ArrowDown" || key === "PageDown") && hasMore) this.ask({ page: query.page + 1 });
    else if (isKey(pressed, "D") && !this.takesCodes) this.app.enter({ to: "daily" });
    else return super.press(pressed) || this.typed !== undefined;
    return true;
  }

  /** G and P have actions, so the digit that completes a code goes back to the game and party of its letter. */
  private type(character: string): boolean {
    const { typed, query } = this;
    const table = `${typed?.letter}${character}`.toLowerCase();
    this.typed = this.takesCodes && /^[A-Z]$/.test(character) ? { letter: character, query } : undefined;
    if (!typed || !GAMES[typed.query.game].highScores.tables.includes(table)) return false;
    this.ask({ ...typed.query, table, page: 1 });
    return true;
  }
}
