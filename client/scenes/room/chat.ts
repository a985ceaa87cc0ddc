import { PHRASES } from "../../../shared/protocol/request.ts";
import type { Lobby } from "../../net/lobby.ts";
import { CHAT } from "../../sound/speaker.ts";
import type { GameView } from "../../view/game-view.ts";
import { type Action, runAction } from "../../widgets/actions.ts";
import type { Dialog, ShowBox } from "../../widgets/dialog.ts";
import type { AppContext } from "../scene.ts";

/** Quick chat: choosing a phrase, and hearing the others'. */
export class Chat {
  private readonly app: AppContext;
  private readonly lobby: Lobby;
  private readonly gameView: GameView;
  private readonly show: ShowBox;
  /** By name, each player's count of phrases at the last patch. */
  private counts = new Map<string, number>();

  constructor(app: AppContext, lobby: Lobby, gameView: GameView, show: ShowBox) {
    this.app = app;
    this.lobby = lobby;
    this.gameView = gameView;
    this.show = show;
  }

  get actions(): Action[] {
    const { ownSeat, state } = this.lobby;
    const key = this.app.settings.keymap.shortcuts.chat;
    const close = { key, label: "Close", run: () => this.show() };
    const run = () => this.show({ dialog: () => this.dialog(), press: (pressed) => runAction([close], pressed) });
    return ownSeat && state.capacity > 1 ? [{ key, label: "Chat", run }] : [];
  }

  onMatchChange(): void {
    const { app, lobby } = this;
    for (const seat of lobby.seats) {
      const isNew = seat.phrasesSaid > 0 && seat.phrasesSaid !== (this.counts.get(seat.name) ?? seat.phrasesSaid);
      if (!isNew || (app.settings.mutesChat && seat !== lobby.ownSeat)) continue;
      this.gameView.remark(seat, seat.phrase, app.platform.now());
      app.speaker.play(CHAT);
    }
    this.counts = new Map(lobby.seats.map(({ name, phrasesSaid }) => [name, phrasesSaid]));
  }

  private dialog(): Dialog {
    const { app, lobby } = this;
    const { mutesChat } = app.settings;
    const action = (key: string, label: string, effect?: () => void): Action => ({
      key,
      label,
      run: () => {
        this.show();
        effect?.();
      },
    });
    return {
      title: "Chat",
      lines: [],
      actions: [
        ...PHRASES.map(({ text }, index) => action(String(index + 1), text, () => lobby.send("say", index))),
        action("0", mutesChat ? "Unmute chat" : "Mute chat", () => app.updateSettings({ mutesChat: !mutesChat })),
        action("Esc", "Close"),
      ],
      edge: "bottom",
    };
  }
}
