import type { Lobby } from "../../net/lobby.ts";
import type { Key } from "../../platform/platform.ts";
import type { Screen } from "../../screen/screen.ts";
import type { GameView } from "../../view/game-view.ts";
import { type Action, MENU_KEY, runAction } from "../../widgets/actions.ts";
import type { Box, Dialog, ShowBox, Span } from "../../widgets/dialog.ts";
import { WIDEST_TEXT } from "../../widgets/dialog.ts";
import type { AppContext } from "../scene.ts";
import { Chat } from "./chat.ts";
import { menuDialog, settingActions } from "./game-menu.ts";
import { GameOver } from "./game-over.ts";
import { Ghost } from "./ghost.ts";
import { helpBox, helpPages } from "./help.ts";
import { HostControls } from "./host-menu.ts";
import { joinIn } from "./naming.ts";
import { modeInPlay } from "./party.ts";
import { Pause } from "./pause.ts";
import { Results } from "./results.ts";
import { WaitingRoom } from "./waiting.ts";

/** Decides which box a room shows over its game, and what the keys that are not for playing do. */
export class Overlays {
  readonly pause: Pause;
  readonly gameOver: GameOver;
  readonly ghost: Ghost;
  /** The screen drawn last, which decides how some boxes are laid out. */
  screen: Pick<Screen, "cols" | "device"> = { cols: 0, device: "keyboard" };
  private readonly app: AppContext;
  private readonly lobby: Lobby;
  private readonly gameView: GameView;
  private readonly waitingRoom: WaitingRoom;
  private readonly results = new Results();
  private readonly watchReplay: () => void;
  private readonly host: HostControls;
  private readonly chat: Chat;
  private readonly leave: Action;
  /** The one that the player has opened. */
  private box: Box | undefined;
  private stage = "";

  constructor(app: AppContext, lobby: Lobby, gameView: GameView, watchReplay: () => void) {
    this.app = app;
    this.watchReplay = watchReplay;
    this.lobby = lobby;
    this.gameView = gameView;
    this.leave = { key: "Esc", label: "Title", run: () => app.showTitle() };
    this.pause = new Pause(lobby);
    this.waitingRoom = new WaitingRoom(app.platform, lobby, gameView.notices);
    this.gameOver = new GameOver(app, lobby, gameView, () => this.replayActions);
    this.ghost = new Ghost(app, lobby);
    this.host = new HostControls(lobby, this.show);
    this.chat = new Chat(app, lobby, gameView, this.show);
  }

  private readonly show: ShowBox = (box) => {
    this.pause.holdForBox(box?.pauses === true);
    this.box = box;
  };

  private get shortcuts() {
    return this.app.settings.keymap.shortcuts;
  }

  /** For anyone who is not steering a player. */
  get idleActions(): Action[] {
    return [...this.partyActions, this.leave];
  }

  /** It is there before the replay is stored, so that the other buttons do not move when it is. */
  private get replayActions(): Action[] {
    return this.lobby.state.isReplayRefused ? [] : [{ key: "V", label: "Replay", run: this.watchReplay }];
  }

  private get partyActions(): Action[] {
    const { lobby, app } = this;
    const { ownSeat, state } = lobby;
    const isAtOnce = state.phase === "waiting" || (state.isOpen && state.phase !== "results");
    const isWelcome = !ownSeat && state.freeSeats > 0 && !state.isLocked && app.settings.removedFrom !== lobby.id;
    const join = {
      key: "J",
      label: isAtOnce ? "Join in" : "Join next round",
      run: () => joinIn(app, lobby, this.show),
    };
    return [...(isWelcome ? [join] : []), ...this.chat.actions, ...this.host.openActions(this.shortcuts.host)];
  }

  /** During a round. */
  get actions(): Action[] {
    const { pause, shortcuts } = this;
    const menu = () => this.show(this.box ? undefined : { dialog: () => this.menuDialog(), pauses: true });
    const refuse = () => this.gameView.notices.post("Only the host can pause", this.app.platform.now());
    return [
      { key: MENU_KEY.key, label: "Menu", run: menu },
      { key: shortcuts.pause, label: "Pause", run: () => (pause.isAllowed ? pause.set(true) : refuse()) },
      ...this.menuActions,
      ...this.host.removalActions(shortcuts.remove),
      this.leave,
    ];
  }

  /** The actions that have a button in the menu as well as a key. */
  private get menuActions(): Action[] {
    const { app, lobby, gameView, shortcuts } = this;
    return [
      ...this.partyActions,
      { key: shortcuts.help, label: "Help", run: () => this.show(helpBox(() => this.helpPages(), this.show)) },
      ...settingActions(app, gameView, !!lobby.ownSeat),
      ...this.ghost.actions,
      { ...this.waitingRoom.copy, key: shortcuts.invite },
      ...this.waitingRoom.shareActions,
    ];
  }

  private menuDialog(): Dialog {
    const actions = [...this.menuActions, { ...this.leave, label: "Leave the game" }];
    return menuDialog(
      this.pause.isAlone || this.pause.isOn ? "Paused" : "The game goes on",
      actions,
      this.show,
      this.screen.device === "touch" && this.screen.cols > WIDEST_TEXT ? 2 : 1,
    );
  }

  private helpPages(): Span[][][] {
    const { keymap, platform } = this.app;
    const { clientGame, isWatching, cameraActions } = this.gameView;
    const watchersActions = isWatching ? [...cameraActions, ...this.idleActions] : undefined;
    return helpPages(clientGame, keymap, platform, this.screen, watchersActions, modeInPlay(this.lobby)?.aim);
  }

  /** Call it after each patch. */
  onMatchChange(): void {
    const { pause, lobby } = this;
    pause.onMatchChange();
    this.chat.onMatchChange();
    // A box belongs to its round and to its host, and one that held the game must not hide a game that goes on.
    const stage = [lobby.state.round, lobby.state.phase === "results", lobby.isHost].join();
    if (stage !== this.stage || (pause.isHeld && !pause.isAlone)) this.show();
    this.stage = stage;
  }

  /** Offers a key to the box that is up. Returns whether it meant something. */
  press(key: Key, showsResults: boolean): boolean {
    const box = this.topBox(showsResults);
    return !!box && (box.press?.(key) === true || runAction(box.dialog().actions, key));
  }

  topBox(showsResults: boolean): Box | undefined {
    const { lobby, host, pause, shortcuts } = this;
    const { phase, capacity } = lobby.state;
    const trouble = connectionDialog(lobby, this.leave);
    if (trouble) return { dialog: () => trouble };
    if (this.box) return this.box;
    if (phase === "waiting") {
      const dialog = () => this.waitingRoom.dialog([...host.mainActions, ...this.idleActions]);
      return { dialog, press: (key) => runAction(host.menuActions, key) };
    }
    if (phase !== "results")
      return pause.isOn ? { dialog: () => pause.dialog(shortcuts.pause, this.idleActions) } : undefined;
    const snapshot = showsResults ? lobby.frame()?.snapshot : undefined;
    if (!snapshot) return undefined;
    if (capacity === 1 && lobby.ownSeat) return this.gameOver;
    return {
      dialog: () =>
        this.results.dialog(lobby, snapshot, this.screen.cols, [
          ...host.mainActions,
          ...this.replayActions,
          ...this.idleActions,
        ]),
      press: (key) => runAction(host.removalActions(shortcuts.remove), key),
    };
  }
}

/** While the connection is down, and until play goes on after it. */
function connectionDialog(
  { status, isStalled, isRestarting, ownSeat, state }: Lobby,
  leave: Action,
): Dialog | undefined {
  const actions = [leave];
  if (status === "reconnecting" || isStalled) {
    const kept = ownSeat?.keepsLives ? "seat, score and lives" : "seat and score";
    const cause = status === "reconnecting" && isRestarting ? "The server is restarting." : "The connection dropped.";
    return {
      title: "Reconnecting",
      lines: [cause, ownSeat ? `Your ${kept} are being kept.` : "The game goes on."],
      actions,
    };
  }
  return state.resumesIn > 0
    ? { title: "Get ready", lines: [`The game goes on in ${state.resumesIn}.`], actions }
    : undefined;
}
