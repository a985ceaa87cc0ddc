import type { Size } from "../../../shared/grid/grid.ts";
import { NONE } from "../../../shared/grid/heading.ts";
import type { Standing } from "../../../shared/match/game.ts";
import type { Controls } from "../../../shared/protocol/input.ts";
import { HeldKeys } from "../../controls/held-keys.ts";
import { playingCodes } from "../../controls/keymap.ts";
import type { Session } from "../../net/session.ts";
import type { Key } from "../../platform/platform.ts";
import { JOINING } from "../../platform/sound.ts";
import type { StatusItem } from "../../render/client-game.ts";
import { drawCaption, drawWipe } from "../../render/wipe.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";
import { GameView, type HudOptions } from "../../view/game-view.ts";
import { underStatusBar } from "../../view/status-bar.ts";
import { MENU_KEY, runAction } from "../../widgets/actions.ts";
import { drawDialog } from "../../widgets/dialog.ts";
import { drawMenuButton } from "../../widgets/menu-button.ts";
import { errorScene } from "../error-scene.ts";
import type { AppContext, Scene } from "../scene.ts";
import { BRIEFING_MS, drawBriefing } from "./briefing.ts";
import { keyTips } from "./key-tips.ts";
import { Overlays } from "./overlays.ts";

const LAST_EXPLOSION_MS = 600;
const GAME_OVER_WIPE_MS = 1000;

/** A game from its waiting screen to its results. */
export class RoomScene implements Scene {
  readonly session: Session;
  readonly gameView: GameView;
  private readonly app: AppContext;
  private readonly overlays: Overlays;
  private readonly keys: HeldKeys;
  private round: number;
  private hadSeat = false;
  private endedAt: number | undefined;
  private firstSteeredAt: number | undefined;

  constructor(app: AppContext, session: Session) {
    this.app = app;
    this.session = session;
    this.gameView = new GameView(session);
    this.keys = new HeldKeys(app.platform, app.settings.keymap, this.gameView.clientGame.controlOptions);
    this.overlays = new Overlays(app, session, this.gameView);
    this.round = session.state.round;
    session.onEnd = (reason) => app.show(errorScene(app, reason, { to: "watch", id: session.id }));
    session.onChange = () => this.onSessionChange();
    this.onSessionChange();
  }

  get address(): string {
    return `/${this.session.ownSeat ? "join" : "watch"}/${this.session.id}`;
  }

  /** Spectators and the waiting room need the whole window. */
  get grid(): Size | undefined {
    const isSeated = this.session.ownSeat !== undefined && this.round > 0;
    return isSeated && !this.app.settings.isWide ? this.gameView.clientGame.grid : undefined;
  }

  /** A spectator also has a bar along the bottom. */
  get minRows(): number | undefined {
    const { minRows } = this.gameView.clientGame;
    return minRows && this.round > 0 ? minRows + (this.session.ownSeat ? 0 : 1) : undefined;
  }

  get isFighting(): boolean {
    return this.session.state.phase === "playing" || this.session.state.phase === "paused";
  }

  get isSteering(): boolean {
    return this.isFighting && !this.gameView.isWatching && !this.overlays.dialog(false);
  }

  get verbs(): Scene["verbs"] {
    return this.gameView.clientGame.verbs;
  }

  private onSessionChange(): void {
    const { app, session } = this;
    const { state, ownSeat } = session;
    const { notices } = this.gameView;
    const now = app.platform.now();
    for (const news of notices.followSeats(session.seats, now)) {
      app.alert(news);
      if (news.endsWith("!")) app.speaker.play(JOINING);
    }
    if (state.round > this.round) app.alert("The game has started!");
    if (this.hadSeat && !ownSeat) notices.post("You are no longer playing", now);
    if (ownSeat && !app.settings.initials) app.updateSettings({ initials: app.initials });
    this.round = state.round;
    this.hadSeat = ownSeat !== undefined;
    this.endedAt = state.phase === "results" ? (this.endedAt ?? now) : undefined;
    this.overlays.onSessionChange();
  }

  /** From 0 to 1 during the wipe that ends a game. */
  private endingAt(now: number): number {
    return (now - (this.endedAt ?? Number.POSITIVE_INFINITY) - LAST_EXPLOSION_MS) / GAME_OVER_WIPE_MS;
  }

  draw(screen: Screen, now: number): void {
    this.overlays.cols = screen.cols;
    this.overlays.device = screen.device;
    const controls = this.steer();
    const frame = this.session.frame();
    const own = frame && this.session.game.standings(frame.snapshot).find(({ seat }) => seat === frame.seat);
    if (frame) this.gameView.draw(screen, frame, this.hud(controls, screen.device === "keyboard", own));
    else this.app.demo.drawBehindMenu(screen);

    const area = frame ? underStatusBar(screen, this.gameView.clientGame) : screen.area;
    const ending = this.endingAt(now);
    if (ending >= 0 && ending < 1) {
      drawWipe(screen, area, ending);
      drawCaption(screen, area, [own?.hasWon ? "YOU WIN" : "GAME OVER"]);
    }
    const dialog = this.overlays.dialog(ending >= 1);
    if (dialog) drawDialog(screen, dialog, area);
    if (!this.isSteering) return;
    this.firstSteeredAt ??= now;
    if (now - this.firstSteeredAt < BRIEFING_MS)
      drawBriefing(screen, area, this.gameView.clientGame, this.app.settings.keymap);
    if (screen.device === "touch") drawMenuButton(screen, area, () => this.press(MENU_KEY));
  }

  private hud(controls: Controls, hasKeys: boolean, own?: Standing): HudOptions {
    const { id, state, ping } = this.session;
    const { help } = this.app.settings.keymap.shortcuts;
    const audience =
      state.spectators > 0 ? [{ text: `${state.spectators} watching`, short: `☺${state.spectators}` }] : [];
    return {
      label: { text: `Game ${id}${state.isDaily ? ", daily" : ""}`, short: id },
      tip: this.tip(hasKeys, own),
      corner: [
        ...(hasKeys && this.isFighting ? [{ text: `${help} Help`, short: help }] : []),
        ...audience,
        { text: `Ping ${ping} ms`, short: `${ping}ms` },
      ],
      actions: this.overlays.spectatorActions,
      controls,
      showsRadar: this.app.settings.showsRadar,
      play: (sound) => this.app.speaker.play(sound),
    };
  }

  private tip(hasKeys: boolean, own?: Standing): StatusItem | undefined {
    const fg = Colour.brightGreen;
    if (this.session.isUpNext) return { text: "You play in the next round", short: "Up next", fg };
    if (!this.isFighting || !own) return undefined;
    if (own.out) return { text: "You are out of lives", short: "You are out", fg };
    if (this.keys.controls.run) return { text: "Running: you cannot fire", short: "Running", fg };
    return hasKeys ? keyTips(this.gameView.clientGame, this.app, this.session.seats.length === 1) : undefined;
  }

  private steer(): Controls {
    const { controls } = this.keys;
    this.session.hold(controls);
    if (this.isFighting && (controls.move !== NONE || controls.fire !== NONE)) {
      this.app.mashGuard.arm(playingCodes(this.app.settings.keymap), this.app.platform.now());
    }
    return controls;
  }

  press(key: Key): boolean {
    const { overlays, gameView } = this;
    const dialog = overlays.dialog(this.endingAt(this.app.platform.now()) >= 1);
    if (dialog && runAction(dialog.actions, key)) return true;
    if (this.keys.press(key)) {
      this.steer();
      return true;
    }
    if (!this.isFighting) return runAction(overlays.spectatorActions, key);
    return runAction([...(gameView.isWatching ? gameView.cameraActions : []), ...overlays.actions], key);
  }

  setSticks(sticks: Controls): void {
    this.keys.sticks = sticks;
    this.steer();
  }

  release(code: string): void {
    this.keys.release(code);
    this.steer();
  }

  releaseAll(): void {
    this.keys.releaseAll();
    this.steer();
  }

  hide(): void {
    if (this.session.state.capacity === 1 && this.isFighting) this.overlays.setPaused(true);
  }

  close(): void {
    if (this.hadSeat && this.round > 0) this.app.updateSettings({ hasPlayed: true });
    this.session.leave();
  }
}
