import type { SeatState } from "../../../shared/protocol/state.ts";
import type { Lobby } from "../../net/lobby.ts";
import { seatLabel } from "../../render/game-source.ts";
import type { Screen } from "../../screen/screen.ts";
import { centred } from "../../screen/text.ts";
import type { GameView } from "../../view/game-view.ts";
import { type Action, ANY_KEY, BUTTON_STYLE, MENU_KEY } from "../../widgets/actions.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import type { AppContext } from "../scene.ts";
import { helpPages } from "./help.ts";
import { resultsDialog, soloEndDialog } from "./results.ts";
import { WaitingRoom } from "./waiting.ts";

const MENU_BUTTON_COLS = 24;

/** The boxes that a room shows over its game, and the keys that are not for playing. */
export class Overlays {
  private readonly app: AppContext;
  private readonly lobby: Lobby;
  private readonly gameView: GameView;
  private readonly waitingRoom: WaitingRoom;
  private readonly leave: Action;
  /** The screen drawn last, which decides how many pages the help has. */
  screen: Pick<Screen, "cols" | "device"> = { cols: 0, device: "keyboard" };
  private helpPage = 0;
  private opened: "help" | "menu" | "removal" | undefined;
  /** What the player last asked for, which the server's state shows only a round trip later. */
  private wantsPause: boolean | undefined;

  constructor(app: AppContext, lobby: Lobby, gameView: GameView) {
    this.app = app;
    this.lobby = lobby;
    this.gameView = gameView;
    this.waitingRoom = new WaitingRoom(app.platform, lobby, gameView.notices);
    this.leave = { key: "Esc", label: "Title", run: () => app.showTitle() };
  }

  /** For someone who is watching. */
  get spectatorActions(): Action[] {
    return [...this.joinActions, this.leave];
  }

  private get joinActions(): Action[] {
    const { lobby } = this;
    const { ownSeat, isUpNext, state } = lobby;
    const isAtOnce = state.phase === "waiting" || (state.isOpen && state.phase !== "results");
    const sit = { key: "J", label: isAtOnce ? "Join in" : "Join next round", run: () => lobby.send("sit") };
    const isWelcome = state.freeSeats > 0 && this.app.settings.removedFrom !== lobby.id;
    return !ownSeat && !isUpNext && isWelcome ? [sit] : [];
  }

  /** For when no box is up. */
  get actions(): Action[] {
    const menu = {
      key: MENU_KEY.key,
      label: "Menu",
      run: () => this.open(this.opened === "menu" ? undefined : "menu"),
    };
    const pause = { key: this.shortcuts.pause, label: "Pause", run: () => this.pause() };
    return [menu, pause, ...this.menuActions, this.leave];
  }

  /** The actions that have a button in the menu as well as a key. */
  private get menuActions(): Action[] {
    const { app, shortcuts } = this;
    const { showsRadar, isMuted, isWide } = app.settings;
    const { renderer, layout } = this.gameView.clientGame;
    const radar = { key: shortcuts.radar, label: "Radar", run: () => app.updateSettings({ showsRadar: !showsRadar }) };
    const widen = () => app.updateSettings({ isWide: !isWide });
    return [
      { key: shortcuts.help, label: "Help", run: () => this.open("help") },
      ...(renderer.drawMap ? [radar] : []),
      { key: shortcuts.mute, label: isMuted ? "Unmute" : "Mute", run: () => this.toggleSound() },
      { ...this.waitingRoom.copy, key: shortcuts.invite },
      ...(layout.grid && this.lobby.ownSeat
        ? [{ key: shortcuts.widen, label: isWide ? "Narrow" : "Widen", run: widen }]
        : []),
      ...this.removalActions,
      ...this.joinActions,
    ];
  }

  private get shortcuts() {
    return this.app.settings.keymap.shortcuts;
  }

  private get removalActions(): Action[] {
    const open = { key: this.shortcuts.remove, label: "Remove a player", run: () => (this.opened = "removal") };
    return this.removable.length > 0 ? [open] : [];
  }

  private get removable(): SeatState[] {
    const { seats, ownSeat, isHost } = this.lobby;
    return isHost ? seats.filter((seat) => seat !== ownSeat && seat.presence !== "left") : [];
  }

  private get isAlone(): boolean {
    const { seats, ownSeat } = this.lobby;
    return !!ownSeat && seats.every((seat) => seat === ownSeat || seat.bot || seat.presence === "left");
  }

  /** Call it after each patch. It forgets a pause that the player may no longer ask for. */
  onMatchChange(): void {
    const { status, state } = this.lobby;
    if (status !== "connected" || state.phase === "results" || !this.isAlone) this.wantsPause = undefined;
    if (state.phase === "results" && this.opened === "menu") this.opened = undefined;
  }

  dialog(showsResults: boolean): Dialog | undefined {
    const { lobby, leave } = this;
    const { phase, capacity, resumesIn } = lobby.state;
    if (lobby.status === "reconnecting" || lobby.isStalled) {
      const kept = lobby.ownSeat?.keepsLives ? "seat, score and lives" : "seat and score";
      const comfort = lobby.ownSeat ? `Your ${kept} are being kept.` : "The game goes on.";
      const cause =
        lobby.status === "reconnecting" && lobby.isRestarting ? "The server is restarting." : "The connection dropped.";
      return { title: "Reconnecting", lines: [cause, comfort], actions: [leave] };
    }
    if (resumesIn > 0) return { title: "Get ready", lines: [`The game goes on in ${resumesIn}.`], actions: [leave] };
    if (this.opened === "removal") return this.removalDialog();

    const otherActions = [...this.removalActions, ...this.spectatorActions];
    if (phase === "waiting") return this.waitingRoom.dialog(otherActions);
    if (phase === "results") {
      const snapshot = lobby.frame()?.snapshot;
      if (!snapshot || !showsResults) return undefined;
      return capacity === 1 && lobby.ownSeat
        ? soloEndDialog(lobby, snapshot, leave)
        : resultsDialog(lobby, snapshot, otherActions);
    }
    if (this.opened === "menu") return this.menuDialog();
    if (this.opened === "help") return this.helpDialog();
    if (!(this.wantsPause ?? phase === "paused")) return undefined;
    const resume = { key: this.shortcuts.pause, label: "Resume", run: () => this.setPaused(false) };
    return {
      title: "Paused",
      lines: ["The game will wait."],
      actions: lobby.ownSeat ? [resume, leave] : otherActions,
    };
  }

  /** The game's keys as buttons, for someone who has no keyboard. */
  private menuDialog(): Dialog {
    const resume = { label: "Resume", run() {} };
    const lines = [resume, ...this.menuActions, { ...this.leave, label: "Leave the game" }].map(({ label, run }) => {
      const press = () => {
        this.open(undefined);
        run();
      };
      return [{ ...BUTTON_STYLE, text: centred(label, MENU_BUTTON_COLS), press }];
    });
    return { title: this.isAlone ? "Paused" : "The game goes on", lines, actions: [] };
  }

  private removalDialog(): Dialog {
    const close = () => (this.opened = undefined);
    const choices = this.removable.map((seat) => ({
      key: String(seat.id + 1),
      label: `${seat.name} ${seatLabel(seat)}`.trim(),
      run: () => {
        this.lobby.send("remove", seat.id);
        close();
      },
    }));
    const actions = [...choices, { key: "Esc", label: "Cancel", run: close }];
    return { title: "Remove a player", lines: ["A removed player can only watch."], actions };
  }

  private helpDialog(): Dialog {
    const { settings, platform } = this.app;
    const pages = helpPages(this.gameView.clientGame, settings.keymap, platform.reportsReleases, this.screen);
    const more = { key: "Tab", label: "More", run: () => this.helpPage++ };
    const back = { key: ANY_KEY, label: "Back", run: () => this.open(undefined) };
    return {
      title: pages.length > 1 ? `Help ${(this.helpPage % pages.length) + 1}/${pages.length}` : "Help",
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
    this.lobby.send(isPaused ? "pause" : "resume");
  }

  /** The help and the menu pause a lone player's game while they are open. */
  private open(box: "help" | "menu" | undefined): void {
    this.opened = box;
    this.setPaused(box !== undefined);
  }

  private pause(): void {
    if (this.isAlone) this.setPaused(true);
    else this.gameView.notices.post("Only a lone player can pause", this.app.platform.now());
  }
}
