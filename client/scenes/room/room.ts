import { NONE } from "../../../shared/grid/heading.ts";
import type { Standing } from "../../../shared/match/game.ts";
import { HeldKeys } from "../../controls/held-keys.ts";
import { playingCodes } from "../../controls/keymap.ts";
import type { LiveMatch } from "../../net/lobby.ts";
import type { Key, ScreenRequest, Verbs } from "../../platform/platform.ts";
import type { StatusItem } from "../../render/client-game.ts";
import { drawCaption, drawWipe } from "../../render/wipe.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";
import { JOINING } from "../../sound/speaker.ts";
import { GameView, type HudOptions } from "../../view/game-view.ts";
import { underStatusBar } from "../../view/status-bar.ts";
import { MENU_KEY, runAction } from "../../widgets/actions.ts";
import { drawDialog, drawMenuButton } from "../../widgets/dialog.ts";
import { errorScene } from "../error-scene.ts";
import type { AppContext, Scene } from "../scene.ts";
import { BRIEFING_MS, drawBriefing, keyTips } from "./key-tips.ts";
import { Overlays } from "./overlays.ts";

const LAST_EXPLOSION_MS = 600;
const GAME_OVER_WIPE_MS = 1000;

/** A game from its waiting screen to its results. */
export class RoomScene implements Scene {
  readonly match: LiveMatch;
  readonly gameView: GameView;
  readonly keys: HeldKeys;
  private readonly app: AppContext;
  private readonly overlays: Overlays;
  private round: number;
  private hadSeat = false;
  private endedAt: number | undefined;
  private firstSteeredAt: number | undefined;

  constructor(app: AppContext, match: LiveMatch) {
    this.app = app;
    this.match = match;
    this.gameView = new GameView(match, app.speaker);
    this.keys = new HeldKeys(app.platform, app.settings.keymap, this.gameView.clientGame.controls);
    this.overlays = new Overlays(app, match, this.gameView);
    this.round = match.state.round;
    match.onEnd = (reason) => app.show(errorScene(app, reason, { to: this.hadSeat ? "join" : "watch", id: match.id }));
    match.onChange = () => this.onMatchChange();
    this.onMatchChange();
  }

  get address(): string {
    return `/${this.match.ownSeat ? "join" : "watch"}/${this.match.id}`;
  }

  get hasBackdrop(): boolean {
    return !this.gameView.frame;
  }

  /** The waiting room has the whole window. So has a spectator, who also needs a row for the bar of actions. */
  get screenRequest(): ScreenRequest {
    const { grid, minRows } = this.gameView.clientGame.layout;
    if (this.round === 0) return {};
    if (!this.match.ownSeat) return { minRows: minRows && minRows + 1 };
    return { grid: this.app.settings.isWide ? undefined : grid, minRows };
  }

  get isFighting(): boolean {
    return this.match.state.phase === "playing" || this.match.state.phase === "paused";
  }

  get stickVerbs(): Verbs | undefined {
    const isSteering = this.isFighting && !this.gameView.isWatching && !this.overlays.dialog(false);
    return isSteering ? this.gameView.clientGame.controls.verbs : undefined;
  }

  private onMatchChange(): void {
    const { app, match } = this;
    const { state, ownSeat } = match;
    const { notices } = this.gameView;
    const now = app.platform.now();
    for (const { kind, text } of notices.followSeats(match.seats, now)) {
      app.alert(text);
      if (kind === "arrival") app.speaker.play(JOINING);
    }
    if (state.round > this.round) app.alert("The game has started!");
    if (this.hadSeat && !ownSeat) notices.post("You are no longer playing", now);
    if (ownSeat && !app.settings.initials) app.updateSettings({ initials: app.initials });
    this.round = state.round;
    this.hadSeat = ownSeat !== undefined;
    this.endedAt = state.phase === "results" ? (this.endedAt ?? now) : undefined;
    this.overlays.onMatchChange();
  }

  /** From 0 to 1 during the wipe that ends a game. */
  private endingAt(now: number): number {
    return (now - (this.endedAt ?? Number.POSITIVE_INFINITY) - LAST_EXPLOSION_MS) / GAME_OVER_WIPE_MS;
  }

  update(now: number): void {
    const { controls } = this.keys;
    this.match.hold(controls);
    if (this.isFighting && (controls.move !== NONE || controls.fire !== NONE))
      this.app.mashGuard.arm(playingCodes(this.app.settings.keymap), now);
    this.gameView.update(now, controls.move);
    if (this.firstSteeredAt === undefined && this.stickVerbs) this.firstSteeredAt = now;
  }

  draw(screen: Screen, now: number): void {
    const { frame, clientGame } = this.gameView;
    const own = frame && this.match.game.standings(frame.snapshot).find(({ seat }) => seat === frame.seat);
    this.gameView.draw(screen, this.hud(screen.device === "keyboard", own));
    const area = frame ? underStatusBar(screen, clientGame.hud) : screen.area;
    const ending = this.endingAt(now);
    if (ending >= 0 && ending < 1) {
      drawWipe(screen, area, ending);
      drawCaption(screen, area, [own?.hasWon ? "YOU WIN" : "GAME OVER"]);
    }
    this.overlays.screen = screen;
    const dialog = this.overlays.dialog(ending >= 1);
    if (dialog) drawDialog(screen, dialog, area);
    if (!this.stickVerbs) return;
    if (now - (this.firstSteeredAt ?? now) < BRIEFING_MS)
      drawBriefing(screen, area, clientGame, this.app.settings.keymap);
    if (screen.device === "touch") drawMenuButton(screen, area, () => this.press(MENU_KEY));
  }

  private hud(hasKeys: boolean, own?: Standing): HudOptions {
    const { id, state, ping } = this.match;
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
      showsRadar: this.app.settings.showsRadar,
    };
  }

  private tip(hasKeys: boolean, own?: Standing): StatusItem | undefined {
    const fg = Colour.brightGreen;
    if (this.match.isUpNext) return { text: "You play in the next round", short: "Up next", fg };
    if (!this.isFighting || !own) return undefined;
    if (own.out) return { text: "You are out of lives", short: "You are out", fg };
    if (this.keys.controls.run) return { text: "Running: you cannot fire", short: "Running", fg };
    return hasKeys ? keyTips(this.gameView.clientGame, this.app, this.match.seats.length === 1) : undefined;
  }

  press(key: Key): boolean {
    const { overlays, gameView } = this;
    const dialog = overlays.dialog(this.endingAt(this.app.platform.now()) >= 1);
    if (dialog && runAction(dialog.actions, key)) return true;
    if (this.keys.press(key)) return true;
    if (!this.isFighting) return runAction(overlays.spectatorActions, key);
    return runAction([...(gameView.isWatching ? gameView.cameraActions : []), ...overlays.actions], key);
  }

  hide(): void {
    if (this.match.state.capacity === 1 && this.isFighting) this.overlays.setPaused(true);
  }

  close(): void {
    if (this.hadSeat && this.round > 0) this.app.updateSettings({ hasPlayed: true });
    this.match.leave();
  }
}
