import type { Controls } from "../../shared/protocol/input.ts";
import { CLIENT_GAMES } from "../games/index.ts";
import type { Sound } from "../platform/sound.ts";
import type { ClientGame, RecentEvent, RenderFrame, StatusItem, Viewpoint } from "../render/client-game.ts";
import { type GameSource, nameOf } from "../render/game-source.ts";
import { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";
import { type Action, drawActions, inRows } from "../widgets/actions.ts";
import { drawFrame } from "../widgets/dialog.ts";
import { MENU_BUTTON } from "../widgets/menu-button.ts";
import { Camera } from "./camera.ts";
import { Notices } from "./notices.ts";
import { BOARD_COLS, drawScoreboard, type Ranked, ranking, statusItemFor } from "./scoreboard.ts";
import { drawStatusBar, underStatusBar } from "./status-bar.ts";

const NOTICE_MS = 3000;
const FEED_MS = 8000;
const RADAR = { cols: 22, rows: 9 };

/** What a scene adds to the picture. */
export interface HudOptions {
  /** Says which game this is. */
  label: StatusItem;
  /** Shown while there is no news. */
  tip?: StatusItem;
  corner: StatusItem[];
  /** Offered along the bottom to someone who is watching. */
  actions: Action[];
  controls: Controls;
  showsRadar?: boolean;
  play?(sound: Sound): void;
}

/** A game on screen, with its status bar; and for someone who is only watching, the camera, scores and feed. */
export class GameView {
  readonly clientGame: ClientGame;
  readonly camera = new Camera();
  readonly notices = new Notices();
  /** Whether the viewer had no player in the game at the last frame. */
  isWatching = false;
  private readonly source: GameSource;
  private previous: RenderFrame | undefined;
  private readonly announced = new WeakSet<RecentEvent>();

  constructor(show: GameSource) {
    this.source = show;
    this.clientGame = CLIENT_GAMES[show.gameName];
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
      ...(this.clientGame.drawMap ? roaming : []),
    ];
  }

  draw(screen: Screen, frame: RenderFrame, hud: HudOptions): void {
    const { clientGame, camera, source } = this;
    const players = ranking(source, frame.snapshot).filter(({ presence }) => presence !== "left");
    const { followed, centre } = camera.aim(clientGame, frame, players, hud.controls.move);
    this.isWatching = followed !== frame.seat || camera.mode === "roam";

    const area = underStatusBar(screen, clientGame);
    const offers = this.isWatching ? inRows([...this.cameraActions, ...hud.actions], screen.cols) : [];
    const barRows = screen.device === "touch" ? 2 : 1;
    area.rows -= offers.length * barRows;
    const hasSideTable = clientGame.hasRoomForScores?.(area, BOARD_COLS);
    const viewpoint = {
      area: hasSideTable ? { ...area, cols: area.cols - BOARD_COLS } : area,
      centre,
      followed,
      nameOf: (seat: number) => nameOf(source, seat),
    };
    if (camera.showsOverview && clientGame.drawMap) clientGame.drawMap(screen, frame, viewpoint, false);
    else clientGame.draw(screen, frame, viewpoint);

    if (hud.showsRadar && clientGame.drawMap && !camera.showsOverview) this.drawRadar(screen, frame, viewpoint);

    const news = frame.events.filter((event) => !this.announced.has(event));
    for (const event of news) this.announce(event, viewpoint, frame.now);
    for (const sound of clientGame.soundsBetween(this.previous ?? frame, frame, news, viewpoint)) hud.play?.(sound);
    this.previous = frame;
    this.drawStatus(screen, frame, viewpoint, players, hud);
    const underMenu = screen.device === "touch" && !this.isWatching ? MENU_BUTTON.rows : 0;
    if (hasSideTable ?? (this.isWatching && !camera.showsOverview))
      drawScoreboard(screen, { ...area, row: area.row + underMenu }, players, followed);
    if (!this.isWatching) return;
    if (!camera.showsOverview) this.drawFeed(screen, area, frame.now);
    for (const [index, actions] of offers.entries()) {
      const bar = { ...area, row: area.row + area.rows + index * barRows, rows: barRows };
      screen.fill(bar, Colour.blue);
      drawActions(screen, bar, actions, Colour.blue);
    }
  }

  private announce(event: RecentEvent, { nameOf }: Viewpoint, now: number): void {
    this.announced.add(event);
    const text = this.clientGame.announce(event, nameOf);
    if (text && (this.isWatching || this.source.seats.length > 1)) this.notices.post(text, now);
  }

  private drawRadar(screen: Screen, frame: RenderFrame, viewpoint: Viewpoint): void {
    const { col, row, cols, rows } = viewpoint.area;
    const box = { col: col + cols - RADAR.cols, row: row + rows - RADAR.rows, ...RADAR };
    // The bottom corners are under the thumbs.
    if (screen.device === "touch") Object.assign(box, { col, row });
    drawFrame(screen, box, "Radar", Colour.black);
    const area = { col: box.col + 1, row: box.row + 1, cols: box.cols - 2, rows: box.rows - 2 };
    this.clientGame.drawMap?.(screen, frame, { ...viewpoint, area }, true);
  }

  private drawStatus(
    screen: Screen,
    frame: RenderFrame,
    viewpoint: Viewpoint,
    players: Ranked[],
    hud: HudOptions,
  ): void {
    const { clientGame, camera, isWatching } = this;
    const subject = camera.mode === "roam" ? "the maze" : viewpoint.nameOf(viewpoint.followed);
    const watching = { text: `Watching ${subject}`, short: "Watching", fg: Colour.brightGreen };
    const notice = this.notices.since(frame.now - NOTICE_MS).at(-1);
    const news = notice && !isWatching ? { text: notice.text, fg: Colour.brightGreen } : hud.tip;
    const others = players.filter(({ seat }) => seat !== viewpoint.followed);
    drawStatusBar(screen, [
      { left: clientGame.status(frame, viewpoint), right: hud.corner },
      ...(clientGame.extraStatus ? [{ left: clientGame.extraStatus(frame, viewpoint), right: [] }] : []),
      {
        left: [
          ...(isWatching ? [watching] : []),
          hud.label,
          ...clientGame.hints(frame, viewpoint),
          ...(news ? [news] : []),
        ],
        right: isWatching && !camera.showsOverview && !clientGame.hasRoomForScores ? [] : others.map(statusItemFor),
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
