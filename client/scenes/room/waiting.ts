import { STRENGTHS, type Strength } from "../../../shared/protocol/request.ts";
import { readGameSettings } from "../../../shared/protocol/state.ts";
import { CLIENT_GAMES } from "../../games/index.ts";
import type { Lobby } from "../../net/lobby.ts";
import type { Platform } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import { minutesAndSeconds } from "../../screen/text.ts";
import type { Notices } from "../../view/notices.ts";
import type { Action } from "../../widgets/actions.ts";
import { type Dialog, type Picture, paragraph, type Span } from "../../widgets/dialog.ts";
import { after } from "../../widgets/fields.ts";
import { qrCode } from "../../widgets/pixels.ts";

/** The screen on which a game gathers its players. */
export class WaitingRoom {
  private readonly platform: Platform;
  private readonly lobby: Lobby;
  private readonly notices: Notices;
  private picture: Picture | undefined;
  private strength: Strength = "fair";

  constructor(platform: Platform, lobby: Lobby, notices: Notices) {
    this.platform = platform;
    this.lobby = lobby;
    this.notices = notices;
  }

  get copy(): Action {
    const run = () => {
      if (this.platform.copy(this.lobby.inviteLink)) this.notices.post("Link copied", this.platform.now());
    };
    return { key: "C", label: "Copy link", run };
  }

  dialog(otherActions: readonly Action[]): Dialog {
    const { state, seats, ownSeat, id, inviteLink, isHost } = this.lobby;
    const audience = state.spectators > 0 ? `, ${state.spectators} watching` : "";
    const settings = CLIENT_GAMES[this.lobby.gameName].info.describe(readGameSettings(state));
    this.picture ??= qrCode(inviteLink);
    return {
      title: ownSeat ? "Waiting for players" : "Watching",
      picture: this.picture,
      lines: [
        [{ text: "Game ID: " }, { text: id, fg: Colour.yellow }],
        ...paragraph(inviteLink, Colour.brightCyan).map((row) =>
          row.map((span) => ({ ...span, press: this.copy.run })),
        ),
        [{ text: `${settings}, ${state.access}`, fg: Colour.grey }],
        "",
        `${seats.length} of ${state.capacity} players joined${audience}`,
        this.roster(),
        [{ text: this.notices.latest.at(-1)?.text ?? " ", fg: Colour.brightGreen }],
        state.needsReady ? this.readiness() : `Starting in ${minutesAndSeconds(state.secondsLeft)}`,
      ],
      actions: [...this.readyActions(), this.copy, ...(isHost ? this.hostActions() : []), ...otherActions],
    };
  }

  private readiness(): string {
    const { seats, state } = this.lobby;
    if (seats.length < state.capacity) return "Waiting for an opponent";
    const names = seats.filter(({ ready, bot }) => !ready && !bot).map(({ name }) => name);
    return `Waiting for ${names.join(" and ")} to be ready`;
  }

  private readyActions(): Action[] {
    const { lobby } = this;
    const isAsked = lobby.state.needsReady && lobby.ownSeat?.ready === false;
    return isAsked ? [{ key: "Enter", label: "Ready", run: () => lobby.send("ready") }] : [];
  }

  private roster(): Span[] {
    const { seats, state, ownSeat } = this.lobby;
    const taken = seats.map((seat) => ({
      text: seat.presence === "away" ? `(${seat.name})` : ` ${seat.name} `,
      fg: seat === ownSeat ? Colour.white : seat.bot ? Colour.brightCyan : Colour.yellow,
    }));
    const free = Array.from({ length: state.capacity - seats.length }, () => ({ text: " ·· ", fg: Colour.grey }));
    return [...taken, ...free].map((span) => ({ ...span, bg: Colour.black }));
  }

  private hostActions(): Action[] {
    const { lobby, strength } = this;
    const isListed = lobby.state.access === "listed";
    const clockActions = [
      { key: "Enter", label: "Start now", run: () => lobby.send("start") },
      { key: "M", label: "Add a minute", run: () => lobby.send("extend") },
    ];
    const botActions = [
      { key: "B", label: "Add a bot", run: () => lobby.send("addBot", strength) },
      { key: "S", label: `Bots are ${strength}`, run: () => (this.strength = after(STRENGTHS, strength)) },
    ];
    return [
      ...(lobby.state.needsReady ? [] : clockActions),
      ...(lobby.seats.length < lobby.state.capacity ? botActions : []),
      { key: "L", label: isListed ? "Unlist" : "List publicly", run: () => lobby.send("list", !isListed) },
    ];
  }
}
