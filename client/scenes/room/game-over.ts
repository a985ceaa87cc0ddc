import type { Snapshot } from "../../../shared/match/game.ts";
import { REFUSALS } from "../../../shared/protocol/refusal.ts";
import type { Lobby } from "../../net/lobby.ts";
import type { Key } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import { minutesAndSeconds } from "../../screen/text.ts";
import type { GameView } from "../../view/game-view.ts";
import { type Action, ANY_KEY } from "../../widgets/actions.ts";
import { type Box, type Dialog, type Line, paragraph } from "../../widgets/dialog.ts";
import type { InitialsEntry } from "../../widgets/initials-entry.ts";
import { dailyRecord } from "../bests.ts";
import { describeScore, tableInPlay } from "../records.ts";
import { replayPath } from "../replay/link.ts";
import { keepReplay } from "../replay/replay.ts";
import type { AppContext } from "../scene.ts";
import { entryFor } from "./naming.ts";
import { describeComing, modeInPlay } from "./party.ts";
import { ownEarnings, placing, replayRefusal } from "./results.ts";

/** The end of a solo game. The first that scores asks for the initials that name its result. */
export class GameOver implements Box {
  /** The device's best before this run. */
  previousBest = 0;
  private readonly app: AppContext;
  private readonly lobby: Lobby;
  private readonly gameView: GameView;
  private readonly otherActions: () => Action[];
  private readonly entry: InitialsEntry;

  constructor(app: AppContext, lobby: Lobby, gameView: GameView, otherActions: () => Action[]) {
    this.app = app;
    this.lobby = lobby;
    this.gameView = gameView;
    this.otherActions = otherActions;
    this.entry = entryFor(app, lobby);
  }

  private get snapshot(): Snapshot {
    return this.lobby.frame()?.snapshot as Snapshot;
  }

  private get asksInitials(): boolean {
    return !this.app.settings.initials && !!tableInPlay(this.lobby) && ownEarnings(this.lobby, this.snapshot) > 0;
  }

  dialog(): Dialog {
    const { app, lobby, snapshot } = this;
    const { score = 0, stats = {}, hasWon, out } = lobby.game.standings(snapshot)[0] ?? {};
    const title = hasWon ? "YOU WIN" : "GAME OVER";
    const figures = Object.entries({ Score: score, ...stats })
      .map(([name, value]) => `${name} ${value}`)
      .join("   ");
    const leave = { key: "Esc", label: "Title", run: () => app.showTitle() };
    if (this.asksInitials)
      return this.entry.dialog(
        title,
        [figures, "", "Type initials for the high scores."],
        app.initials,
        leave,
        app.platform.now(),
      );
    const level = modeInPlay(lobby)?.hasLevels ? ` on level ${snapshot.level}` : "";
    const cause =
      out && this.gameView.lastDeath ? [...paragraph(`${this.gameView.lastDeath}${level}.`, Colour.brightRed), ""] : [];
    // The daily challenge may have changed since this room was opened.
    const again = () => (lobby.state.day ? app.enter({ to: "daily" }) : lobby.send("ready"));
    return {
      title,
      lines: [
        ...cause,
        figures,
        ...this.comparison(),
        ...placing(lobby, snapshot),
        ...replayRefusal(lobby),
        ...(lobby.ownSeat?.isNameRefused
          ? paragraph(`${REFUSALS.initials.message} The score is ${lobby.ownSeat.name}'s.`, Colour.yellow)
          : []),
      ],
      actions: [
        { key: "R", label: "Play again", run: again },
        ...this.otherActions(),
        { key: "C", label: "Copy", run: () => this.copy() },
        { ...leave, key: ANY_KEY },
      ],
    };
  }

  press(key: Key): boolean {
    return this.asksInitials && this.entry.press(key);
  }

  private comparison(): Line[] {
    const { lobby, previousBest } = this;
    const earned = ownEarnings(lobby, this.snapshot);
    if (!tableInPlay(lobby)) return paragraph("A race is not ranked.", Colour.grey);
    const [today, best] = [lobby.state.day ? " today" : "", describeScore(lobby.gameName, previousBest)];
    if (earned > previousBest)
      return paragraph(`Your best${today}!${previousBest > 0 ? ` It was ${best}.` : ""}`, Colour.yellow);
    return previousBest > 0 ? paragraph(`Your best${today} is ${best}.`, Colour.grey) : [];
  }

  /** A few lines to paste to friends. */
  private copy(): void {
    const { app, lobby, snapshot, gameView } = this;
    const { platform } = app;
    const { day, replay } = lobby.state;
    const { score = 0, hasWon } = lobby.game.standings(snapshot)[0] ?? {};
    const time = minutesAndSeconds(Math.round(snapshot.tick / lobby.game.tickRate));
    const { streak } = dailyRecord(app.settings);
    const lines = [
      `NSnipes: ${day ? `daily challenge ${day}` : describeComing(lobby)}`,
      `${hasWon ? "Won with " : ""}${score} points${modeInPlay(lobby)?.hasLevels ? `, level ${snapshot.level}` : ""}, ${time}`,
      ...(day && streak > 1 ? [`${streak} days in a row`] : []),
      platform.server + (replay ? replayPath(replay) : "/"),
    ];
    if (replay) keepReplay(platform, replay);
    if (platform.copy(lines.join("\n"))) gameView.notices.post("Copied: paste it to a friend", platform.now());
  }
}
