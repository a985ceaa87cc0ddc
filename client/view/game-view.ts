import type { Direction } from "../../shared/grid/heading.ts";
import type { Snapshot } from "../../shared/match/game.ts";
import { isUpNext, PHRASES } from "../../shared/protocol/request.ts";
import { CLIENT_GAMES } from "../games/index.ts";
import type { CameraTarget, ClientGame, FieldRenderer, Remark, StatusItem, Viewpoint } from "../render/client-game.ts";
import { type GameSource, nameOf, nameTag, type RenderFrame, type SeatInfo } from "../render/game-source.ts";
import { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";
import type { Speaker } from "../sound/speaker.ts";
import { type Action, drawActions, inRows } from "../widgets/actions.ts";
import { drawFrame, MENU_BUTTON } from "../widgets/dialog.ts";
import { Camera } from "./camera.ts";
import { Notices } from "./notices.ts";
import { BOARD_COLS, drawScoreboard, type Ranked, ranking, statusItemFor } from "./scoreboard.ts";
import { drawStatusBar, underStatusBar } from "./status-bar.ts";

const NOTICE_MS = 3000;
const FEED_MS = 8000;
const PLAYER_FEED_ROWS = 3;
/** On a narrower screen, a table of scores over the maze would hide what is near the middle. */
const SCORES_OVER_MAZE_COLS = 70;
export const RADAR = { cols: 22, rows: 9 };

/** What a scene adds to the picture. */
export interface HudOptions {
  /** They say which game this is, and who waits to play it. */
  labels: StatusItem[];
  /** Shown while there is no notice. */
  tip?: StatusItem;
  corner: StatusItem[];
  /** Offered along the bottom to someone who is watching. */
  actions: Action[];
  showsRadar?: boolean;
  /** Drawn under the actions, and in place of the camera's own. */
  drawTimeline?(area: Area): void;
  /** The lone player of a replay, as it was at this point of the level. */
  ghost?: Snapshot;
}

/** A game on screen, with its status bar; and for someone who is only watching, the camera, scores and feed. */
export class GameView {
  clientGame: ClientGame;
  readonly camera = new Camera();
  readonly notices = new Notices();
  /** The frame of the last update. */
  frame: RenderFrame | undefined;
  /** Whether the camera is on anything but the viewer's own player. */
  isWatching = false;
  /** Best first, without those who have left. */
  players: Ranked[] = [];
  /** What last cost the viewer a life, in a sentence. */
  lastDeath: string | undefined;
  private readonly source: GameSource;
  private field: FieldRenderer;
  private readonly speaker: Speaker | undefined;
  private readonly nameOf = (seat: number) => nameOf(this.source, seat);

  private remarks: Remark[] = [];
  private target: CameraTarget = { centre: 0, followed: 0 };

  constructor(source: GameSource, speaker?: Speaker) {
    this.source = source;
    this.speaker = speaker;
    this.clientGame = CLIENT_GAMES[source.gameName];
    this.field = this.clientGame.renderer.createField();
  }

  /** Shows a phrase over its speaker, and in the feed. */
  remark({ id, name }: SeatInfo, phrase: number, now: number): void {
    const { text, points } = PHRASES[phrase] ?? PHRASES[0];
    const cell = points && this.frame && !isUpNext({ id }) ? this.clientGame.camera.locate(this.frame, id) : undefined;
    this.remarks = [...this.remarks.filter(({ seat }) => seat !== id), { seat: id, text, at: now, cell }];
    this.notices.post(`${name}: ${text}`, now);
  }

  get cameraActions(): Action[] {
    const { camera, clientGame } = this;
    const flip = () => (camera.showsOverview = !camera.showsOverview);
    return [
      { key: "Tab", label: "Next", run: () => camera.next() },
      {
        key: "L",
        label: this.frame && clientGame.camera.featured?.(this.frame.snapshot) ? "Action" : "Leader",
        run: () => camera.followLeader(),
      },
      clientGame.camera.pan && { key: "Arrows", label: "Roam", run: () => (camera.mode = "roam") },
      clientGame.renderer.drawMap && { key: "O", label: camera.showsOverview ? "Close up" : "Overview", run: flip },
    ].filter((action) => action !== undefined);
  }

  /** Takes the source's next frame, moves the camera, and posts and plays whatever has happened since the last. */
  update(now: number, steering: Direction): void {
    const { camera, source } = this;
    const clientGame = CLIENT_GAMES[source.gameName];
    const previous = clientGame === this.clientGame ? this.frame : undefined;
    if (clientGame !== this.clientGame) this.field = clientGame.renderer.createField();
    this.clientGame = clientGame;
    source.update?.(now);
    const frame = source.frame();
    this.frame = frame;
    // A place that was marked means nothing in another maze.
    if (
      !frame ||
      !previous ||
      frame.snapshot.level !== previous.snapshot.level ||
      frame.snapshot.tick < previous.snapshot.tick
    ) {
      this.remarks = [];
      this.lastDeath = undefined;
    }
    if (!frame) return;
    camera.showsOverview &&= clientGame.renderer.drawMap !== undefined;
    this.players = ranking(source, frame.snapshot).filter(({ presence }) => presence !== "left");
    this.target = camera.update(clientGame.camera, frame, this.players, steering);
    this.isWatching = this.target.followed !== frame.seat || camera.mode === "roam";

    const events = frame.events.filter((event) => !previous?.events.includes(event));
    this.field.update?.(frame, events, this.target);
    for (const event of events) {
      const text = clientGame.hud.announce(event, this.nameOf, frame.snapshot);
      if (event.seat === frame.seat && source.game.recording.marks[event.kind] === "death")
        this.lastDeath = clientGame.hud.announce(event, () => "you", frame.snapshot);
      if (text && (this.isWatching || source.seats.length > 1)) this.notices.post(text, now);
    }
    for (const sound of clientGame.sounds(previous ?? frame, frame, events, this.target)) this.speaker?.play(sound);
  }

  draw(screen: Screen, hud: HudOptions): void {
    const { clientGame, camera, frame, players, target } = this;
    if (!frame) return;
    const { renderer, layout } = clientGame;
    const area = underStatusBar(screen, clientGame.hud);
    const actions = hud.drawTimeline ? hud.actions : [...this.cameraActions, ...hud.actions];
    const offers = this.isWatching ? inRows(actions, screen.cols) : [];
    const barRows = screen.device === "touch" ? 2 : 1;
    area.rows -= (offers.length + (hud.drawTimeline ? 1 : 0)) * barRows;
    const hasSideTable = layout.hasRoomForScores?.(area, BOARD_COLS);
    // On a game's own small screen, the radar would cover what is near.
    const hasSideRadar = hud.showsRadar && layout.grid && screen.cols === layout.grid.cols + RADAR.cols;
    const cols = area.cols - (hasSideTable ? BOARD_COLS : hasSideRadar ? RADAR.cols : 0);
    const viewpoint = { ...target, area: { ...area, cols }, seats: this.source.seats, nameOf: this.nameOf };
    if (camera.showsOverview && renderer.drawMap) renderer.drawMap(screen, frame, viewpoint, false);
    else this.field.draw(screen, frame, viewpoint);
    if (hud.ghost && !camera.showsOverview) renderer.ghost?.draw(screen, frame.snapshot, hud.ghost, viewpoint);
    if (players.length > 1 && !camera.showsOverview) renderer.drawPeople?.(screen, frame, viewpoint, this.remarks);
    if (hud.showsRadar && renderer.drawMap && !camera.showsOverview)
      this.drawRadar(screen, frame, { ...viewpoint, area });

    const hasTableOverMaze =
      hasSideTable === undefined &&
      this.isWatching &&
      !camera.showsOverview &&
      players.length > 1 &&
      area.cols >= SCORES_OVER_MAZE_COLS;
    this.drawStatus(screen, frame, viewpoint, hud, hasTableOverMaze ? [] : players);
    // The maze's top row is for captions, such as a Queen's health.
    const rowsAbove = hasTableOverMaze ? 1 : screen.device === "touch" && !this.isWatching ? MENU_BUTTON.rows : 0;
    if (hasSideTable || hasTableOverMaze)
      drawScoreboard(screen, { ...area, row: area.row + rowsAbove }, players, target.followed);
    if (this.showsFeed(frame) && !camera.showsOverview) this.drawFeed(screen, area, frame.now);
    for (const [index, actions] of offers.entries()) {
      const bar = { ...area, row: area.row + area.rows + index * barRows, rows: barRows };
      screen.fill(bar, Colour.blue);
      drawActions(screen, bar, actions, Colour.blue);
    }
    hud.drawTimeline?.({ ...area, row: screen.rows - barRows, rows: barRows });
  }

  private drawRadar(screen: Screen, frame: RenderFrame, viewpoint: Viewpoint): void {
    const { col, row, cols, rows } = viewpoint.area;
    const size = {
      cols: Math.min(RADAR.cols, Math.floor(0.36 * cols)),
      rows: Math.min(RADAR.rows, Math.floor(0.42 * rows)),
    };
    const box = { col: col + cols - size.cols, row: row + rows - size.rows, ...size };
    // The bottom corners are under the thumbs.
    if (screen.device === "touch") box.row = row + MENU_BUTTON.rows;
    drawFrame(screen, box, "Radar", Colour.black);
    const area = { col: box.col + 1, row: box.row + 1, cols: box.cols - 2, rows: box.rows - 2 };
    this.clientGame.renderer.drawMap?.(screen, frame, { ...viewpoint, area }, true);
  }

  private drawStatus(
    screen: Screen,
    frame: RenderFrame,
    viewpoint: Viewpoint,
    options: HudOptions,
    listed: readonly Ranked[],
  ): void {
    const { camera, isWatching } = this;
    const { hud } = this.clientGame;
    const subject = camera.mode === "roam" ? "the maze" : viewpoint.nameOf(viewpoint.followed);
    const watching = { text: `Watching ${subject}`, short: "Watching", fg: Colour.brightGreen };
    const notice = this.notices.since(frame.now - NOTICE_MS).at(-1);
    const tip = notice && !this.showsFeed(frame) ? { text: notice.text, fg: Colour.brightGreen } : options.tip;
    const followed = this.players.find(({ seat }) => seat === viewpoint.followed);
    const whose = followed && (isWatching || this.players.length > 1) ? [{ tag: nameTag(followed), text: "" }] : [];
    const others = listed.filter(({ seat }) => seat !== viewpoint.followed);
    const last = [isWatching ? watching : undefined, ...options.labels, ...(hud.hints?.(frame, viewpoint) ?? []), tip];
    drawStatusBar(screen, [
      { left: [...whose, ...hud.status(frame, viewpoint)], right: options.corner },
      ...(hud.extraStatus ? [{ left: hud.extraStatus(frame, viewpoint), right: [] }] : []),
      { left: last.filter((item) => item !== undefined), right: others.map(statusItemFor) },
    ]);
  }

  private showsFeed({ snapshot }: RenderFrame): boolean {
    return this.isWatching || this.clientGame.hud.showsFeed?.(snapshot) === true;
  }

  /** A player's is short, and at the top, clear of the thumbs and the briefing. */
  private drawFeed(screen: Screen, area: Area, now: number): void {
    const feed = this.isWatching
      ? this.notices.since(now - FEED_MS)
      : this.notices.since(now - NOTICE_MS).slice(-PLAYER_FEED_ROWS);
    const top = this.isWatching ? area.row + area.rows - feed.length : area.row + 2;
    for (const [index, { text }] of feed.entries()) {
      screen.text(area.col, top + index, ` ${text} `, Colour.brightGreen);
    }
  }
}
