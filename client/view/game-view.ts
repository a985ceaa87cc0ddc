import type { Controls } from "../../shared/protocol/input.ts";
import { ARTS } from "../games/index.ts";
import type { Sound } from "../platform/sound.ts";
import type { Art, Gauge, Lens, Moment, RecentEvent } from "../render/client-game.ts";
import { nameOf, type Show } from "../render/game-source.ts";
import { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";
import { type Action, drawActions, inRows } from "../widgets/actions.ts";
import { drawFrame } from "../widgets/dialog.ts";
import { MENU_BUTTON } from "../widgets/menu-button.ts";
import { Camera } from "./camera.ts";
import { Notices } from "./notices.ts";
import { BOARD_COLS, drawScoreboard, gaugeFor, type Ranked, ranking } from "./scoreboard.ts";
import { drawStatusBar, underStatusBar } from "./status-bar.ts";

const NOTICE_MS = 3000;
const FEED_MS = 8000;
const RADAR = { cols: 22, rows: 9 };

/** What a scene adds to the picture. */
export interface Trimmings {
  /** Says which game this is. */
  label: Gauge;
  /** Shown while there is no news. */
  tip?: Gauge;
  corner: Gauge[];
  /** Offered along the bottom to someone who is watching. */
  actions: Action[];
  controls: Controls;
  showsRadar?: boolean;
  play?(sound: Sound): void;
}

/** A game on screen, with its status bar; and for someone who is only watching, the camera, scores and feed. */
export class Spectacle {
  readonly art: Art;
  readonly camera = new Camera();
  readonly notices = new Notices();
  /** Whether the viewer had no player in the game at the last frame. */
  isWatching = false;
  private readonly show: Show;
  private previous: Moment | undefined;
  private readonly announced = new WeakSet<RecentEvent>();

  constructor(show: Show) {
    this.show = show;
    this.art = ARTS[show.gameName];
  }

  get cameraActions(): Action[] {
    const { camera } = this;
    const flip = () => (camera.showsOverview = !camera.showsOverview);
    const roaming = [
      { key: "Arrows", label: "Roam", run: () => (camera.mode = "roam") },
      { key: "O", label: camera.showsOverview ? "Close up" : "Overview", run: flip },
    ];
    return [
      { key: "Tab", label: "Next", run: () => camera.next() },
      { key: "L", label: "Leader", run: () => camera.followLeader() },
      ...(this.art.drawMap ? roaming : []),
    ];
  }

  draw(screen: Screen, moment: Moment, trimmings: Trimmings): void {
    const { art, camera, show } = this;
    const players = ranking(show, moment.known).filter(({ presence }) => presence !== "left");
    const { followed, centre } = camera.aim(art, moment, players, trimmings.controls.move);
    this.isWatching = followed !== moment.seat || camera.mode === "roam";

    const area = underStatusBar(screen, art);
    const offers = this.isWatching ? inRows([...this.cameraActions, ...trimmings.actions], screen.cols) : [];
    const barRows = screen.device === "touch" ? 2 : 1;
    area.rows -= offers.length * barRows;
    const hasSideTable = art.hasRoomForScores?.(area, BOARD_COLS);
    const lens = {
      area: hasSideTable ? { ...area, cols: area.cols - BOARD_COLS } : area,
      centre,
      followed,
      nameOf: (seat: number) => nameOf(show, seat),
    };
    if (camera.showsOverview && art.drawMap) art.drawMap(screen, moment, lens, false);
    else art.draw(screen, moment, lens);

    if (trimmings.showsRadar && art.drawMap && !camera.showsOverview) this.drawRadar(screen, moment, lens);

    const news = moment.events.filter((event) => !this.announced.has(event));
    for (const event of news) this.announce(event, lens, moment.now);
    for (const sound of art.listen(this.previous ?? moment, moment, news, lens)) trimmings.play?.(sound);
    this.previous = moment;
    this.drawStatus(screen, moment, lens, players, trimmings);
    const underMenu = screen.device === "touch" && !this.isWatching ? MENU_BUTTON.rows : 0;
    if (hasSideTable ?? (this.isWatching && !camera.showsOverview))
      drawScoreboard(screen, { ...area, row: area.row + underMenu }, players, followed);
    if (!this.isWatching) return;
    if (!camera.showsOverview) this.drawFeed(screen, area, moment.now);
    for (const [index, actions] of offers.entries()) {
      const bar = { ...area, row: area.row + area.rows + index * barRows, rows: barRows };
      screen.fill(bar, Colour.blue);
      drawActions(screen, bar, actions, Colour.blue);
    }
  }

  private announce(event: RecentEvent, { nameOf }: Lens, now: number): void {
    this.announced.add(event);
    const text = this.art.announce(event, nameOf);
    if (text && (this.isWatching || this.show.seats.length > 1)) this.notices.post(text, now);
  }

  private drawRadar(screen: Screen, moment: Moment, lens: Lens): void {
    const { col, row, cols, rows } = lens.area;
    const box = { col: col + cols - RADAR.cols, row: row + rows - RADAR.rows, ...RADAR };
    // The bottom corners are under the thumbs.
    if (screen.device === "touch") Object.assign(box, { col, row });
    drawFrame(screen, box, "Radar", Colour.black);
    const area = { col: box.col + 1, row: box.row + 1, cols: box.cols - 2, rows: box.rows - 2 };
    this.art.drawMap?.(screen, moment, { ...lens, area }, true);
  }

  private drawStatus(screen: Screen, moment: Moment, lens: Lens, players: Ranked[], trimmings: Trimmings): void {
    const { art, camera, isWatching } = this;
    const subject = camera.mode === "roam" ? "the maze" : lens.nameOf(lens.followed);
    const watching = { text: `Watching ${subject}`, short: "Watching", ink: Colour.brightGreen };
    const notice = this.notices.since(moment.now - NOTICE_MS).at(-1);
    const news = notice && !isWatching ? { text: notice.text, ink: Colour.brightGreen } : trimmings.tip;
    const others = players.filter(({ seat }) => seat !== lens.followed);
    drawStatusBar(screen, [
      { left: art.gauges(moment, lens), right: trimmings.corner },
      ...(art.census ? [{ left: art.census(moment, lens), right: [] }] : []),
      {
        left: [
          ...(isWatching ? [watching] : []),
          trimmings.label,
          ...art.bearings(moment, lens),
          ...(news ? [news] : []),
        ],
        right: isWatching && !camera.showsOverview && !art.hasRoomForScores ? [] : others.map(gaugeFor),
      },
    ]);
  }

  private drawFeed(screen: Screen, area: Area, now: number): void {
    const feed = this.notices.since(now - FEED_MS);
    for (const [index, { text }] of feed.entries()) {
      screen.text(area.col, area.row + area.rows - feed.length + index, ` ${text} `, Colour.brightGreen);
    }
  }
}
