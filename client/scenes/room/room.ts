import type { Size } from "../../../shared/grid/grid.ts";
import { NONE } from "../../../shared/grid/heading.ts";
import type { Standing } from "../../../shared/match/game.ts";
import type { Controls } from "../../../shared/protocol/input.ts";
import { HeldKeys } from "../../controls/held-keys.ts";
import { playingCodes } from "../../controls/keymap.ts";
import type { Session } from "../../net/session.ts";
import type { Key } from "../../platform/platform.ts";
import { JOINING } from "../../platform/sound.ts";
import type { Gauge } from "../../render/client-game.ts";
import { drawCaption, drawWipe } from "../../render/wipe.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";
import { Spectacle, type Trimmings } from "../../view/game-view.ts";
import { underStatusBar } from "../../view/status-bar.ts";
import { MENU_KEY, runAction } from "../../widgets/actions.ts";
import { drawDialog } from "../../widgets/dialog.ts";
import { drawMenuButton } from "../../widgets/menu-button.ts";
import { troubleScene } from "../error-scene.ts";
import type { Scene, Stage } from "../scene.ts";
import { BRIEFING_MS, drawBriefing } from "./briefing.ts";
import { keyTips } from "./key-tips.ts";
import { Overlays } from "./overlays.ts";

const LAST_EXPLOSION_MS = 600;
const GAME_OVER_WIPE_MS = 1000;

/** A game from its waiting screen to its results. */
export class RoomScene implements Scene {
  readonly session: Session;
  readonly spectacle: Spectacle;
  private readonly stage: Stage;
  private readonly overlays: Overlays;
  private readonly keys: HeldKeys;
  private round: number;
  private hadSeat = false;
  private endedAt: number | undefined;
  private firstSteeredAt: number | undefined;

  constructor(stage: Stage, session: Session) {
    this.stage = stage;
    this.session = session;
    this.spectacle = new Spectacle(session);
    this.keys = new HeldKeys(stage.host, stage.settings.keymap, this.spectacle.art.handling);
    this.overlays = new Overlays(stage, session, this.spectacle);
    this.round = session.state.round;
    session.onEnd = (reason) => stage.show(troubleScene(stage, reason, { to: "watch", id: session.id }));
    session.onChange = () => this.follow();
    this.follow();
  }

  get address(): string {
    return `/${this.session.ownSeat ? "join" : "watch"}/${this.session.id}`;
  }

  /** Spectators and the waiting room need the whole window. */
  get grid(): Size | undefined {
    const isSeated = this.session.ownSeat !== undefined && this.round > 0;
    return isSeated && !this.stage.settings.isWide ? this.spectacle.art.grid : undefined;
  }

  /** A spectator also has a bar along the bottom. */
  get leastRows(): number | undefined {
    const { leastRows } = this.spectacle.art;
    return leastRows && this.round > 0 ? leastRows + (this.session.ownSeat ? 0 : 1) : undefined;
  }

  get isFighting(): boolean {
    return this.session.state.phase === "playing" || this.session.state.phase === "paused";
  }

  get isSteering(): boolean {
    return this.isFighting && !this.spectacle.isWatching && !this.overlays.dialog(false);
  }

  get verbs(): Scene["verbs"] {
    return this.spectacle.art.verbs;
  }

  private follow(): void {
    const { stage, session } = this;
    const { state, ownSeat } = session;
    const { notices } = this.spectacle;
    const now = stage.host.now();
    for (const news of notices.followSeats(session.seats, now)) {
      stage.alert(news);
      if (news.endsWith("!")) stage.speaker.play(JOINING);
    }
    if (state.round > this.round) stage.alert("The game has started!");
    if (this.hadSeat && !ownSeat) notices.post("You are no longer playing", now);
    if (ownSeat && !stage.settings.initials) stage.remember({ initials: stage.initials });
    this.round = state.round;
    this.hadSeat = ownSeat !== undefined;
    this.endedAt = state.phase === "results" ? (this.endedAt ?? now) : undefined;
    this.overlays.follow();
  }

  /** From 0 to 1 during the wipe that ends a game. */
  private endingAt(now: number): number {
    return (now - (this.endedAt ?? Number.POSITIVE_INFINITY) - LAST_EXPLOSION_MS) / GAME_OVER_WIPE_MS;
  }

  draw(screen: Screen, now: number): void {
    this.overlays.cols = screen.cols;
    this.overlays.device = screen.device;
    const controls = this.steer();
    const moment = this.session.moment();
    const own = moment && this.session.game.standings(moment.known).find(({ seat }) => seat === moment.seat);
    if (moment) this.spectacle.draw(screen, moment, this.trimmings(controls, screen.device === "keyboard", own));
    else this.stage.demo.drawBehindMenu(screen);

    const area = moment ? underStatusBar(screen, this.spectacle.art) : screen.area;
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
      drawBriefing(screen, area, this.spectacle.art, this.stage.settings.keymap);
    if (screen.device === "touch") drawMenuButton(screen, area, () => this.press(MENU_KEY));
  }

  private trimmings(controls: Controls, hasKeys: boolean, own?: Standing): Trimmings {
    const { id, state, ping } = this.session;
    const { help } = this.stage.settings.keymap.shortcuts;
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
      actions: this.overlays.sidelineActions,
      controls,
      showsRadar: this.stage.settings.showsRadar,
      play: (sound) => this.stage.speaker.play(sound),
    };
  }

  private tip(hasKeys: boolean, own?: Standing): Gauge | undefined {
    const ink = Colour.brightGreen;
    if (this.session.isUpNext) return { text: "You play in the next round", short: "Up next", ink };
    if (!this.isFighting || !own) return undefined;
    if (own.out) return { text: "You are out of lives", short: "You are out", ink };
    if (this.keys.controls.run) return { text: "Running: you cannot fire", short: "Running", ink };
    return hasKeys ? keyTips(this.spectacle.art, this.stage, this.session.seats.length === 1) : undefined;
  }

  private steer(): Controls {
    const { controls } = this.keys;
    this.session.hold(controls);
    if (this.isFighting && (controls.move !== NONE || controls.fire !== NONE)) {
      this.stage.mashGuard.arm(playingCodes(this.stage.settings.keymap), this.stage.host.now());
    }
    return controls;
  }

  press(key: Key): boolean {
    const { overlays, spectacle } = this;
    const dialog = overlays.dialog(this.endingAt(this.stage.host.now()) >= 1);
    if (dialog && runAction(dialog.actions, key)) return true;
    if (this.keys.press(key)) {
      this.steer();
      return true;
    }
    if (!this.isFighting) return runAction(overlays.sidelineActions, key);
    return runAction([...(spectacle.isWatching ? spectacle.cameraActions : []), ...overlays.actions], key);
  }

  tilt(sticks: Controls): void {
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
    if (this.hadSeat && this.round > 0) this.stage.remember({ hasPlayed: true });
    this.session.leave();
  }
}
