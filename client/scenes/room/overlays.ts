import { PHRASES } from "../../../shared/protocol/request.ts";
import type { Lobby } from "../../net/lobby.ts";
import type { Key } from "../../platform/platform.ts";
import type { Screen } from "../../screen/screen.ts";
import { centred } from "../../screen/text.ts";
import type { GameView } from "../../view/game-view.ts";
import { type Action, ANY_KEY, BUTTON_STYLE, MENU_KEY, runAction } from "../../widgets/actions.ts";
import type { Box, Dialog } from "../../widgets/dialog.ts";
import { INITIALS_PROMPT, InitialsEntry } from "../../widgets/initials-entry.ts";
import type { AppContext } from "../scene.ts";
import { helpPages } from "./help.ts";
import { HostControls } from "./host-menu.ts";
import { Results, soloEndDialog } from "./results.ts";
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
  private stage = "";
  private readonly host: HostControls;
  private readonly results = new Results();
  private box: Box | undefined;
  /** Whether the open box paused the game, and so resumes it on closing. */
  private boxPauses = false;
  /** For a first solo game's result. */
  private readonly naming = new InitialsEntry((initials) => this.name(initials));
  /** What the player last asked for, which the server's state shows only a round trip later. */
  private wantsPause: boolean | undefined;

  constructor(app: AppContext, lobby: Lobby, gameView: GameView) {
    this.app = app;
    this.lobby = lobby;
    this.gameView = gameView;
    this.waitingRoom = new WaitingRoom(app.platform, lobby, gameView.notices);
    this.host = new HostControls(lobby, (box) => this.open(box));

    this.leave = { key: "Esc", label: "Title", run: () => app.showTitle() };
  }

  /** For someone who is watching. */
  get spectatorActions(): Action[] {
    return [...this.joinActions, this.leave];
  }

  private get joinActions(): Action[] {
    const { lobby, app } = this;
    const { ownSeat, state } = lobby;
    const isAtOnce = state.phase === "waiting" || (state.isOpen && state.phase !== "results");
    const sit = () => (app.settings.initials ? lobby.send("sit") : this.open(this.initialsBox()));
    const isWelcome = state.freeSeats > 0 && !state.isLocked && app.settings.removedFrom !== lobby.id;
    return !ownSeat && isWelcome ? [{ key: "J", label: isAtOnce ? "Join in" : "Join next round", run: sit }] : [];
  }

  private get chatActions(): Action[] {
    const { ownSeat, state } = this.lobby;
    const open = () => this.open(this.chatBox());
    return ownSeat && state.capacity > 1 ? [{ key: this.shortcuts.chat, label: "Chat", run: open }] : [];
  }

  /** For when no box is up. */
  get actions(): Action[] {
    const menu = {
      key: MENU_KEY.key,
      label: "Menu",
      run: () => this.open(this.box ? undefined : { dialog: () => this.menuDialog() }, true),
    };
    const pause = { key: this.shortcuts.pause, label: "Pause", run: () => this.pause() };
    return [menu, pause, ...this.menuActions, ...this.host.removalActions(this.shortcuts.remove), this.leave];
  }

  /** The actions that have a button in the menu as well as a key. */
  private get menuActions(): Action[] {
    const { app, shortcuts } = this;
    const { showsRadar, isMuted, isWide } = app.settings;
    const { renderer, layout } = this.gameView.clientGame;
    const radar = { key: shortcuts.radar, label: "Radar", run: () => app.updateSettings({ showsRadar: !showsRadar }) };
    const widen = () => app.updateSettings({ isWide: !isWide });
    return [
      { key: shortcuts.help, label: "Help", run: () => this.open({ dialog: () => this.helpDialog() }, true) },
      ...(renderer.drawMap ? [radar] : []),
      { key: shortcuts.mute, label: isMuted ? "Unmute" : "Mute", run: () => this.toggleSound() },
      { ...this.waitingRoom.copy, key: shortcuts.invite },
      ...(layout.grid && this.lobby.ownSeat
        ? [{ key: shortcuts.widen, label: isWide ? "Narrow" : "Widen", run: widen }]
        : []),
      ...this.chatActions,
      ...this.host.openActions(shortcuts.host),
      ...this.joinActions,
    ];
  }

  private get shortcuts() {
    return this.app.settings.keymap.shortcuts;
  }

  private get isAlone(): boolean {
    const { seats, ownSeat } = this.lobby;
    return !!ownSeat && seats.every((seat) => seat === ownSeat || seat.bot || seat.presence === "left");
  }

  private get canPause(): boolean {
    return this.isAlone || this.lobby.isHost;
  }

  /** Call it after each patch. */
  onMatchChange(): void {
    const { status, state } = this.lobby;
    // The server has caught up, or the wish is no longer the player's to make.
    const isSettled = this.wantsPause === (state.phase === "paused") && !this.boxPauses;
    if (isSettled || status !== "connected" || state.phase === "results" || !this.canPause) this.wantsPause = undefined;
    // A box is of its round, and one that held the game must not hide a game that goes on.
    const stage = `${state.round} ${state.phase === "results"}`;
    if (stage !== this.stage || (this.boxPauses && !this.isAlone)) this.open(undefined);
    this.stage = stage;
  }

  /** Offers a key to the box that is up. Returns whether it meant something. */
  press(key: Key, showsResults: boolean): boolean {
    const dialog = this.dialog(showsResults);
    if (!dialog) return false;
    const isBetweenRounds = this.lobby.state.phase === "waiting" || this.lobby.state.phase === "results";
    if (this.box?.press?.(key) || (this.isNaming && this.naming.press(key)) || runAction(dialog.actions, key))
      return true;
    return !this.box && isBetweenRounds && runAction([...this.host.menuActions, ...this.chatActions], key);
  }

  private get isNaming(): boolean {
    const { state, ownSeat, game } = this.lobby;
    if (this.app.settings.initials || state.phase !== "results" || state.capacity > 1 || !ownSeat) return false;
    const snapshot = this.lobby.frame()?.snapshot;
    return !!snapshot && game.standings(snapshot).some(({ earned }) => earned > 0);
  }

  private name(initials: string): void {
    this.app.updateSettings({ initials });
    this.lobby.rename(initials);
  }

  private initialsBox(): Box {
    const close = () => this.open(undefined);
    const entry = new InitialsEntry((initials) => {
      this.name(initials);
      this.lobby.send("sit");
      close();
    });
    const cancel = { key: "Esc", label: "Cancel", run: close };
    return {
      dialog: () => entry.dialog("Initials", INITIALS_PROMPT, this.app.initials, cancel, this.app.platform.now()),
      press: (key) => entry.press(key),
    };
  }

  private chatBox(): Box {
    const { app, lobby } = this;
    const closing = (run?: () => void) => () => {
      this.open(undefined);
      run?.();
    };
    const dialog = (): Dialog => {
      const { mutesChat } = app.settings;
      const phrases = PHRASES.map(({ text }, index) => ({
        key: String(index + 1),
        label: text,
        run: closing(() => lobby.send("say", index)),
      }));
      const mute = {
        key: "0",
        label: mutesChat ? "Unmute chat" : "Mute chat",
        run: closing(() => app.updateSettings({ mutesChat: !mutesChat })),
      };
      return {
        title: "Chat",
        lines: [],
        actions: [...phrases, mute, { key: "Esc", label: "Close", run: closing() }],
        isLow: true,
      };
    };
    return { dialog, press: (key) => runAction([{ key: this.shortcuts.chat, label: "", run: closing() }], key) };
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
    if (this.box) return this.box.dialog();
    const hostActions = [...this.host.mainActions, ...this.host.openActions(this.shortcuts.host)];
    if (phase === "waiting") return this.waitingRoom.dialog(hostActions, this.spectatorActions);
    if (phase === "results") {
      const snapshot = lobby.frame()?.snapshot;
      if (!snapshot || !showsResults) return undefined;
      if (capacity > 1 || !lobby.ownSeat)
        return this.results.dialog(lobby, snapshot, [...hostActions, ...this.spectatorActions]);
      const end = soloEndDialog(lobby, snapshot, leave);
      if (!this.isNaming) return end;
      const lines = [...end.lines.slice(0, 1), "", "Type your initials for the high scores."];
      return this.naming.dialog(end.title, lines, this.app.initials, leave, this.app.platform.now());
    }
    if (!(this.wantsPause ?? phase === "paused")) return undefined;
    const host = lobby.seats.find(
      ({ id, presence }) => id === lobby.state.host && presence === "here" && lobby.state.access !== "dropIn",
    );
    const canResume = lobby.ownSeat && (!host || lobby.isHost);
    const resume = { key: this.shortcuts.pause, label: "Resume", run: () => this.setPaused(false) };
    return {
      title: "Paused",
      lines: [canResume || !host || capacity === 1 ? "The game will wait." : `${host.name} has paused the game.`],
      actions: canResume ? [resume, ...this.host.openActions(this.shortcuts.host), leave] : this.spectatorActions,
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

  private helpDialog(): Dialog {
    const { settings, platform } = this.app;
    const pages = helpPages(
      this.gameView.clientGame,
      settings.keymap,
      platform.reportsReleases,
      this.screen,
      this.gameView.isWatching ? [...this.gameView.cameraActions, ...this.spectatorActions] : undefined,
    );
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
    this.wantsPause = isPaused;
    this.lobby.send(isPaused ? "pause" : "resume");
  }

  /** With `pauses`, a lone player's game waits while the box is open, unless it was waiting already. */
  private open(box: Box | undefined, pauses = false): void {
    const wasPaused = !this.boxPauses && (this.wantsPause ?? this.lobby.state.phase === "paused");
    const boxPauses = box !== undefined && pauses && this.isAlone && !wasPaused;
    if (boxPauses !== this.boxPauses) this.setPaused(boxPauses);
    this.box = box;
    this.boxPauses = boxPauses;
  }

  pause(): void {
    if (this.canPause) this.setPaused(true);
    else this.gameView.notices.post("Only the host can pause", this.app.platform.now());
  }
}
