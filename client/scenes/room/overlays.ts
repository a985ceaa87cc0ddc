import type { Session } from "../../net/session.ts";
import type { InputDevice } from "../../screen/screen.ts";
import type { GameView } from "../../view/game-view.ts";
import { type Action, ANY_KEY, MENU_KEY } from "../../widgets/actions.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import type { AppContext } from "../scene.ts";
import { helpPages } from "./help.ts";
import { menuDialog } from "./menu.ts";
import { removable, removalDialog } from "./removal.ts";
import { resultsDialog, soloEndDialog } from "./results.ts";
import { WaitingRoom } from "./waiting.ts";

/** The boxes that a room shows over its game, and the keys that are not for playing. */
export class Overlays {
  private readonly app: AppContext;
  private readonly session: Session;
  private readonly gameView: GameView;
  private readonly waitingRoom: WaitingRoom;
  private readonly leave: Action;
  /** The screen's width at the last frame. */
  cols = 0;
  device: InputDevice = "keyboard";
  private helpPage = 0;
  private opened: "help" | "menu" | "removal" | undefined;
  /** What the player last asked for, which the server's state shows only a round trip later. */
  private wantsPause: boolean | undefined;

  constructor(app: AppContext, session: Session, gameView: GameView) {
    this.app = app;
    this.session = session;
    this.gameView = gameView;
    this.waitingRoom = new WaitingRoom(app.platform, session, gameView.notices);
    this.leave = { key: "Esc", label: "Title", run: () => app.showTitle() };
  }

  /** For someone who is watching. */
  get spectatorActions(): Action[] {
    const { session } = this;
    const { ownSeat, isUpNext, state } = session;
    const isAtOnce = state.phase === "waiting" || (state.isOpen && state.phase !== "results");
    const sit = { key: "J", label: isAtOnce ? "Join in" : "Join next round", run: () => session.send("sit") };
    const isWelcome = state.freeSeats > 0 && this.app.settings.removedFrom !== session.id;
    return !ownSeat && !isUpNext && isWelcome ? [sit, this.leave] : [this.leave];
  }

  /** For when no box is up. */
  get actions(): Action[] {
    const help = { key: this.shortcuts.help, label: "Help", run: () => this.showHelp(true) };
    const pause = { key: this.shortcuts.pause, label: "Pause", run: () => this.pause() };
    const invite = { ...this.waitingRoom.copy, key: this.shortcuts.invite };
    const { app } = this;
    const { clientGame } = this.gameView;
    const radar = {
      key: this.shortcuts.radar,
      label: "Radar",
      run: () => app.updateSettings({ showsRadar: !app.settings.showsRadar }),
    };
    const mute = {
      key: this.shortcuts.mute,
      label: app.settings.isMuted ? "Unmute" : "Mute",
      run: () => this.toggleSound(),
    };
    const menu = { key: MENU_KEY.key, label: "Menu", run: () => this.showMenu(this.opened !== "menu") };
    const widen = {
      key: this.shortcuts.widen,
      label: app.settings.isWide ? "Narrow" : "Widen",
      run: () => app.updateSettings({ isWide: !app.settings.isWide }),
    };
    return [
      menu,
      help,
      pause,
      ...(clientGame.drawMap ? [radar] : []),
      mute,
      invite,
      ...(clientGame.grid && this.session.ownSeat ? [widen] : []),
      ...this.removalActions,
      ...this.spectatorActions,
    ];
  }

  private get shortcuts() {
    return this.app.settings.keymap.shortcuts;
  }

  private get removalActions(): Action[] {
    const open = { key: this.shortcuts.remove, label: "Remove a player", run: () => (this.opened = "removal") };
    return removable(this.session).length > 0 ? [open] : [];
  }

  private get isAlone(): boolean {
    const { seats, ownSeat } = this.session;
    return !!ownSeat && seats.every((seat) => seat === ownSeat || seat.bot || seat.presence === "left");
  }

  /** Call it when the session changes. A wish to pause lasts only while it is the player's to make. */
  onSessionChange(): void {
    const { status, state } = this.session;
    if (status !== "connected" || state.phase === "results" || !this.isAlone) this.wantsPause = undefined;
    if (state.phase === "results" && this.opened === "menu") this.opened = undefined;
  }

  dialog(showsResults: boolean): Dialog | undefined {
    const { session, leave } = this;
    const { phase, capacity, resumesIn } = session.state;
    if (session.status === "reconnecting") {
      const comfort = session.ownSeat ? "Your seat, score and lives are being kept." : "The game goes on.";
      const cause = session.isRestarting ? "The server is restarting." : "The connection dropped.";
      return { title: "Reconnecting", lines: [cause, comfort], actions: [leave] };
    }
    if (resumesIn > 0) return { title: "Get ready", lines: [`The game goes on in ${resumesIn}.`], actions: [leave] };
    if (this.opened === "removal") return removalDialog(session, () => (this.opened = undefined));

    const otherActions = [...this.removalActions, ...this.spectatorActions];
    if (phase === "waiting") return this.waitingRoom.dialog(otherActions);
    if (phase === "results") {
      const view = session.frame()?.snapshot;
      if (!view || !showsResults) return undefined;
      return capacity === 1 && session.ownSeat
        ? soloEndDialog(session, view, leave)
        : resultsDialog(session, view, otherActions);
    }
    if (this.opened === "menu") return menuDialog(this.actions, this.isAlone, () => this.showMenu(false));
    if (this.opened === "help") return this.helpDialog();
    if (!(this.wantsPause ?? phase === "paused")) return undefined;
    const resume = { key: this.shortcuts.pause, label: "Resume", run: () => this.setPaused(false) };
    return {
      title: "Paused",
      lines: ["The game will wait."],
      actions: session.ownSeat ? [resume, leave] : otherActions,
    };
  }

  private helpDialog(): Dialog {
    const pages = helpPages(
      this.gameView.clientGame,
      this.app.settings.keymap,
      this.app.platform.reportsReleases,
      this.cols,
      this.device,
    );
    const more = { key: "Tab", label: "More", run: () => this.helpPage++ };
    const back = { key: ANY_KEY, label: "Back", run: () => this.showHelp(false) };
    return {
      title: "Help",
      lines: pages[this.helpPage % pages.length] ?? [],
      actions: pages.length > 1 ? [more, back] : [back],
    };
  }

  private toggleSound(): void {
    const { app } = this;
    app.updateSettings({ isMuted: !app.settings.isMuted });
    this.gameView.notices.post(app.settings.isMuted ? "Sound off" : "Sound on", app.platform.now());
  }

  setPaused(isPaused: boolean): void {
    if (!this.isAlone) return;
    this.wantsPause = isPaused;
    this.session.send(isPaused ? "pause" : "resume");
  }

  private showHelp(isShown: boolean): void {
    this.opened = isShown ? "help" : undefined;
    this.setPaused(isShown);
  }

  private showMenu(isShown: boolean): void {
    this.opened = isShown ? "menu" : undefined;
    this.setPaused(isShown);
  }

  private pause(): void {
    if (this.isAlone) this.setPaused(true);
    else this.gameView.notices.post("Only a lone player can pause", this.app.platform.now());
  }
}
