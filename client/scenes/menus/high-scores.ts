import { GAME_NAMES, GAMES } from "../../../shared/games/index.ts";
import type { HighScores } from "../../../shared/match/game.ts";
import { PARTIES, PERIODS, type Period, type ScoreEntry, type ScorePage } from "../../../shared/protocol/scores.ts";
import { CLIENT_GAMES } from "../../games/index.ts";
import { fetchScores, type ScoreQuery } from "../../net/api.ts";
import type { Key } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import { minutesAndSeconds } from "../../screen/text.ts";
import type { Action } from "../../widgets/actions.ts";
import type { Dialog, Line, Span } from "../../widgets/dialog.ts";
import { after, tabs } from "../../widgets/fields.ts";
import { DialogScene } from "../dialog-scene.ts";
import type { AppContext } from "../scene.ts";

/** Of a game with many tables, this many show at once. */
const SHOWN_TABLES = 5;

const PERIOD_NAMES: Record<Period, string> = { today: "Today", week: "This week", all: "All time" };
const PAGE_ROWS = 10;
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

  constructor(app: AppContext, query: Partial<ScoreQuery> = {}) {
    super(app);
    this.ask(query);
  }

  private get tables(): readonly string[] {
    return GAMES[this.query.game].highScores.tables;
  }

  private ask(changes: Partial<ScoreQuery>): void {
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
    const nameOfTable = (table: string) => setup.modes[table]?.name ?? table.charAt(0).toUpperCase() + table.slice(1);
    const nameOfPeriod = (period: Period) => PERIOD_NAMES[period];
    const hasLevels = Object.values(setup.modes).some((mode) => mode.hasLevels) && table !== "daily";
    const isLater = start === "later";
    const showsGroups = highScores.ranksGroupsApart && party === "group";
    const subtitle = showsGroups ? ", groups" : isLater && hasLevels ? ", later starts" : "";
    const hasMore = typeof this.answer !== "string" && this.answer.hasMore;
    const actions: (Action | false)[] = [
      { key: "←→", label: "Mode", run: () => this.ask({ table: after(this.tables, table) }) },
      { key: "Tab", label: "Period", run: () => this.ask({ period: after(PERIODS, period) }) },
      (hasMore || page > 1) && { key: "↑↓", label: "Page", run: () => this.ask({ page: hasMore ? page + 1 : 1 }) },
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
      { key: "D", label: "Play the daily challenge", run: () => this.app.enter({ to: "daily" }) },
      this.back(),
    ];
    return {
      title: `High Scores: ${CLIENT_GAMES[game].info.title}${subtitle}`,
      lines: [
        tabs(shownTables, table, nameOfTable, (table) => this.ask({ table })),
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
    const row = (cell: (column: Column) => string | number, fg: Colour): Span[] => [
      { text: `${columns.map((column) => String(cell(column)).padStart(column.cols)).join("")} `, fg },
    ];
    const entries = typeof answer === "string" ? [] : answer.scores;
    const colourOf = ({ initials }: ScoreEntry) =>
      initials === this.app.settings.initials ? Colour.yellow : Colour.white;
    const rows: Line[] = entries.map((entry) => row((column) => column.of(entry), colourOf(entry)));
    if (rows.length === 0) rows.push(" ", typeof answer === "string" ? answer : "No scores yet. Be the first!");
    while (rows.length < PAGE_ROWS) rows.push(" ");
    return [row(({ heading }) => heading, Colour.brightCyan), ...rows];
  }

  override press(key: Key): boolean {
    const { query, answer } = this;
    if (key.key === "ArrowRight") this.ask({ table: after(this.tables, query.table) });
    else if (key.key === "ArrowLeft") this.ask({ table: after(this.tables, query.table, -1) });
    else if (key.key === "ArrowUp" && query.page > 1) this.ask({ page: query.page - 1 });
    else if (key.key === "ArrowDown" && typeof answer !== "string" && answer.hasMore)
      this.ask({ page: query.page + 1 });
    else return super.press(key);
    return true;
  }
}
