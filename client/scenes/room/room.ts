import { NONE } from "../../../shared/grid/heading.ts";
import type { Standing } from "../../../shared/match/game.ts";
import { type GameControls, HeldKeys } from "../../controls/held-keys.ts";
import { playingCodes } from "../../controls/keymap.ts";
import { CLIENT_GAMES } from "../../games/index.ts";
import type { LiveMatch } from "../../net/lobby.ts";
import type { Key, ScreenRequest, Verbs } from "../../platform/platform.ts";
import type { StatusItem } from "../../render/client-game.ts";
import { drawCaption, drawWipe } from "../../render/wipe.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";
import { JOINING } from "../../sound/speaker.ts";
import { GameView, type HudOptions, RADAR } from "../../view/game-view.ts";
import { underStatusBar } from "../../view/status-bar.ts";
import { MENU_KEY, runAction } from "../../widgets/actions.ts";
import { drawDialog, drawMenuButton } from "../../widgets/dialog.ts";
import { errorScene } from "../error-scene.ts";
import { rememberGame } from "../last-game.ts";
import { noteOwnReplay, noteRecords } from "../records.ts";
import { ReplayScene } from "../replay/replay.ts";
import type { AppContext, Scene } from "../scene.ts";
import { Briefing } from "./briefing.ts";
import { keyTips } from "./key-tips.ts";
import { Overlays } from "./overlays.ts";
import { outlookOf, upNextNames, winningSide } from "./party.ts";
import { ownEarnings } from "./results.ts";

const LAST_EXPLOSION_MS = 600;
const GAME_OVER_WIPE_MS = 1000;

/** A game from its waiting screen to its results. */
export class RoomScene implements Scene {
  readonly match: LiveMatch;
  readonly gameView: GameView;
  private readonly app: AppContext;
  private readonly overlays: Overlays;
  private readonly briefing: Briefing;
  private controls: GameControls;
  private heldKeys: HeldKeys;
  /** Shown in place of the results, while the seat is kept. */
  private replay: ReplayScene | undefined;
  private awaitsReplay = false;
  private isHidden = false;
  /** As they were at the last patch. */
  private round: number;
  private hadSeat = false;
  private wasHost: boolean;
  private endedAt: number | undefined;

  constructor(app: AppContext, match: LiveMatch) {
    this.app = app;
    this.match = match;
    this.gameView = new GameView(match, app.speaker);
    this.controls = this.gameView.clientGame.controls;
    this.heldKeys = new HeldKeys(app.platform, app.settings.keymap, this.controls);
    this.overlays = new Overlays(app, match, this.gameView, () => this.watchReplay());
    this.briefing = new Briefing(match);
    this.round = match.state.round;
    this.wasHost = match.isHost;
    match.onEnd = (reason) => app.show(errorScene(app, reason, { to: this.hadSeat ? "join" : "watch", id: match.id }));
    match.onChange = () => this.onMatchChange();
    this.onMatchChange();
  }

  get keys(): HeldKeys {
    return this.replay?.keys ?? this.heldKeys;
  }

  get address(): string {
    if (this.replay) return this.replay.address;
    return `/${this.match.ownSeat ? "join" : "watch"}/${this.match.id}`;
  }

  get hasBackdrop(): boolean {
    return !this.gameView.frame;
  }

  /** The waiting room has the whole window. So has a spectator, who also needs a row for the bar of actions. */
  get screenRequest(): ScreenRequest {
    const { grid, minRows, minCols } = this.gameView.clientGame.layout;
    if (this.replay) return this.replay.screenRequest;
    // The QR code needs the width.
    if (!this.match.state.world) return { minCols: 80 };
    if (!this.match.ownSeat || this.match.isUpNext) return { minCols, minRows: minRows && minRows + 1 };
    const { isWide, showsRadar } = this.app.settings;
    return {
      grid: grid && !isWide ? { ...grid, cols: grid.cols + (showsRadar ? RADAR.cols : 0) } : undefined,
      minRows,
      minCols,
    };
  }

  get showsGame(): boolean {
    return this.replay?.showsGame ?? this.match.state.phase === "playing";
  }

  get isFighting(): boolean {
    return this.match.state.phase === "playing" || this.match.state.phase === "paused";
  }

  get stickVerbs(): Verbs | undefined {
    const isSteering = this.isFighting && !this.gameView.isWatching && !this.overlays.topBox(false);
    return isSteering ? this.gameView.clientGame.controls.verbs : undefined;
  }

  private onMatchChange(): void {
    const { app, match } = this;
    const { state, ownSeat } = match;
    const now = app.platform.now();
    const endedAt = state.phase === "results" ? (this.endedAt ?? now) : undefined;
    this.announceChanges(now);
    if (endedAt === undefined) this.replay = undefined;
    else if (this.endedAt === undefined) this.noteRecords();
    if (ownSeat && !match.isUpNext && state.replay) noteOwnReplay(app, state.replay);
    if (ownSeat && (!this.hadSeat || endedAt !== this.endedAt)) rememberGame(app, match);
    // A new socket, or a new host, has yet to say that its page is hidden.
    if (this.isHidden && state.phase === "waiting" && match.isHost && !state.awaitsHost) match.send("hide", true);

    this.round = state.round;
    this.hadSeat = ownSeat !== undefined;
    this.wasHost = match.isHost;
    this.endedAt = endedAt;
    this.overlays.onMatchChange();
    this.awaitsReplay &&= endedAt !== undefined;
    if (this.awaitsReplay && state.replay) this.watchReplay();
  }

  private noteRecords(): void {
    const snapshot = this.match.frame()?.snapshot;
    if (snapshot)
      this.overlays.gameOver.previousBest = noteRecords(this.app, this.match, ownEarnings(this.match, snapshot));
  }

  /** A public game would cut it short with its next round, so there the seat is given up. */
  private watchReplay(): void {
    const { app, match } = this;
    this.awaitsReplay = !match.state.replay;
    if (this.awaitsReplay) return void this.gameView.notices.post("The replay is being saved", app.platform.now());
    const link = { id: match.state.replay };
    const back = { key: "Esc", label: "Back", run: () => (this.replay = undefined) };
    if (match.ownSeat && match.state.access !== "dropIn") this.replay = new ReplayScene(app, link, back);
    else app.show(new ReplayScene(app, link));
  }

  private announceChanges(now: number): void {
    const { app, match } = this;
    const { state, seats, ownSeat, isHost } = match;
    const { notices } = this.gameView;
    // A solo player who gives initials has not left and joined.
    const isBeingNamed = state.capacity === 1 && state.phase === "results";
    for (const { kind, text } of isBeingNamed ? [] : notices.followSeats(seats, state.removed, now)) {
      app.alert(text);
      if (kind === "arrival") app.speaker.play(JOINING);
    }
    if (state.round > this.round) app.alert("The game has started!");
    if (this.hadSeat && !ownSeat) notices.post("You are no longer playing", now);
    if (isHost && !this.wasHost)
      notices.post(`${notices.since(now).at(-1)?.text.concat(". ") ?? ""}You are the host`, now);
  }

  /** From 0 to 1 during the wipe that ends a game. */
  private endingAt(now: number): number {
    return (now - (this.endedAt ?? Number.POSITIVE_INFINITY) - LAST_EXPLOSION_MS) / GAME_OVER_WIPE_MS;
  }

  update(now: number): void {
    if (this.replay) return void this.replay.update(now);
    const wanted = CLIENT_GAMES[this.match.gameName].controls;
    if (wanted !== this.controls) this.heldKeys = new HeldKeys(this.app.platform, this.app.settings.keymap, wanted);
    this.controls = wanted;
    const { controls } = this.keys;
    this.match.hold(controls);
    if (this.isFighting && (controls.move !== NONE || controls.fire !== NONE))
      this.app.mashGuard.arm(playingCodes(this.app.settings.keymap), now);
    this.gameView.update(now, controls.move);
    if (this.stickVerbs) this.briefing.update(now);
  }

  draw(screen: Screen, now: number): void {
    if (this.replay) return void this.replay.draw(screen, now);
    const { frame, clientGame, players } = this.gameView;
    const own = players.find(({ seat }) => seat === frame?.seat);
    this.gameView.draw(screen, this.hud(screen.device === "keyboard", own));
    const area = frame ? underStatusBar(screen, clientGame.hud) : screen.area;
    const ending = this.endingAt(now);
    if (ending >= 0 && ending < 1) {
      drawWipe(screen, area, ending);
      drawCaption(screen, area, [this.endingWords]);
    }
    this.overlays.screen = screen;
    const dialog = this.overlays.topBox(ending >= 1)?.dialog();
    if (dialog) drawDialog(screen, dialog, area);
    if (!this.stickVerbs) return;
    this.briefing.draw(screen, area, clientGame, this.app.keymap, now);
    if (screen.device === "touch") drawMenuButton(screen, area, () => this.press(MENU_KEY));
  }

  private get endingWords(): string {
    const { seats, ownSeat } = this.match;
    const winners = seats.filter(({ hasWon }) => hasWon);
    const side = winningSide(this.match);
    if (side && !ownSeat?.hasWon) return `${side.toUpperCase()} WIN`;
    return ownSeat?.hasWon ? "YOU WIN" : winners.length === 1 ? `${winners[0]?.name} WINS` : "GAME OVER";
  }

  private hud(hasKeys: boolean, own?: Standing): HudOptions {
    const { id, state, ping } = this.match;
    const waiting = this.isFighting && !this.match.isUpNext && upNextNames(this.match);
    const { help } = this.app.settings.keymap.shortcuts;
    const audience =
      state.spectators > 0 ? [{ text: `${state.spectators} watching`, short: `☺${state.spectators}` }] : [];
    return {
      labels: [
        { text: `Game ${id}${state.day ? ", daily" : ""}`, short: id },
        ...(waiting ? [{ text: `Up next: ${waiting}`, short: `+${waiting}`, fg: Colour.yellow }] : []),
        ...this.overlays.ghost.tips,
      ],
      ghost: this.gameView.frame && this.overlays.ghost.snapshotAt(this.gameView.frame),
      tip: this.tip(hasKeys, own),
      corner: [
        ...(hasKeys && this.isFighting ? [{ text: `${help} Help`, short: help }] : []),
        ...audience,
        { text: `Ping ${ping} ms`, short: `${ping}ms` },
      ],
      actions: this.overlays.idleActions,
      showsRadar: this.app.settings.showsRadar,
    };
  }

  private tip(hasKeys: boolean, own?: Standing): StatusItem | undefined {
    const fg = Colour.brightGreen;
    if (this.match.isUpNext)
      return { text: outlookOf(this.match), short: this.match.ownSeat?.playsNext ? "Up next" : "Waiting", fg };
    if (!this.isFighting || !own) return undefined;
    if (this.app.platform.isSoundBlocked && this.app.device === "gamepad")
      return { text: "Click or press a key for sound", fg };
    if (own.out) return { text: "You are out of lives", short: "You are out", fg };
    if (this.keys.controls.run) return { text: "Running: you cannot fire", short: "Running", fg };
    return hasKeys ? keyTips(this.gameView.clientGame, this.app, this.match.seats.length === 1) : undefined;
  }

  press(key: Key): boolean {
    if (this.replay) return this.replay.press(key);
    const { overlays, gameView } = this;
    if (overlays.press(key, this.endingAt(this.app.platform.now()) >= 1)) return true;
    if (this.keys.press(key)) return true;
    if (!this.isFighting) return runAction(overlays.idleActions, key);
    return runAction([...(gameView.isWatching ? gameView.cameraActions : []), ...overlays.actions], key);
  }

  setHidden(isHidden: boolean): void {
    this.isHidden = isHidden;
    this.match.send("hide", isHidden);
    if (isHidden && this.match.ownSeat && this.match.state.capacity === 1 && this.isFighting)
      this.overlays.pause.set(true);
  }

  close(): void {
    if (this.isFighting) this.noteRecords();
    if (this.hadSeat && this.round > 0) this.app.updateSettings({ hasPlayed: true });
    this.match.leave();
  }
}
