import { STRENGTHS, type Strength } from "../../../shared/protocol/request.ts";
import { readGameSettings } from "../../../shared/protocol/state.ts";
import { CLIENT_GAMES } from "../../games/index.ts";
import type { Session } from "../../net/session.ts";
import type { Platform } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import { minutesAndSeconds } from "../../screen/text.ts";
import type { Notices } from "../../view/notices.ts";
import type { Action } from "../../widgets/actions.ts";
import { type Dialog, type Picture, paragraph, type Span } from "../../widgets/dialog.ts";
import { after } from "../../widgets/fields.ts";
import { qrCode } from "../../widgets/qr-code.ts";

/** The screen on which a game gathers its players. */
export class WaitingRoom {
  private readonly platform: Platform;
  private readonly session: Session;
  private readonly notices: Notices;
  private picture: Picture | undefined;
  private strength: Strength = "fair";

  constructor(platform: Platform, session: Session, notices: Notices) {
    this.platform = platform;
    this.session = session;
    this.notices = notices;
  }

  get copy(): Action {
    const run = () => {
      if (this.platform.copy(this.session.inviteLink)) this.notices.post("Link copied", this.platform.now());
    };
    return { key: "C", label: "Copy link", run };
  }

  dialog(otherActions: readonly Action[]): Dialog {
    const { state, seats, ownSeat, id, inviteLink, isHost } = this.session;
    const audience = state.spectators > 0 ? `, ${state.spectators} watching` : "";
    this.picture ??= qrCode(inviteLink);
    return {
      title: ownSeat ? "Waiting for players" : "Watching",
      picture: this.picture,
      lines: [
        [{ text: "Game ID: " }, { text: id, fg: Colour.yellow }],
        ...paragraph(inviteLink, Colour.brightCyan).map((row) =>
          row.map((span) => ({ ...span, press: this.copy.run })),
        ),
        [
          {
            text: `${CLIENT_GAMES[this.session.gameName].describe(readGameSettings(state))}, ${state.access}`,
            fg: Colour.grey,
          },
        ],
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
    const { seats, state } = this.session;
    if (seats.length < state.capacity) return "Waiting for an opponent";
    return `Waiting for ${seats
      .filter(({ ready, bot }) => !ready && !bot)
      .map(({ name }) => name)
      .join(" and ")} to be ready`;
  }

  private readyActions(): Action[] {
    const { session } = this;
    const isAsked = session.state.needsReady && session.ownSeat?.ready === false;
    return isAsked ? [{ key: "Enter", label: "Ready", run: () => session.send("ready") }] : [];
  }

  private roster(): Span[] {
    const { seats, state, ownSeat } = this.session;
    const taken = seats.map((seat) => ({
      text: seat.presence === "away" ? `(${seat.name})` : ` ${seat.name} `,
      fg: seat === ownSeat ? Colour.white : seat.bot ? Colour.brightCyan : Colour.yellow,
    }));
    const free = Array.from({ length: state.capacity - seats.length }, () => ({ text: " ·· ", fg: Colour.grey }));
    return [...taken, ...free].map((span) => ({ ...span, bg: Colour.black }));
  }

  private hostActions(): Action[] {
    const { session, strength } = this;
    const isListed = session.state.access === "listed";
    const clockActions = [
      { key: "Enter", label: "Start now", run: () => session.send("start") },
      { key: "M", label: "Add a minute", run: () => session.send("extend") },
    ];
    const botActions = [
      { key: "B", label: "Add a bot", run: () => session.send("addBot", strength) },
      { key: "S", label: `Bots are ${strength}`, run: () => (this.strength = after(STRENGTHS, strength)) },
    ];
    return [
      ...(session.state.needsReady ? [] : clockActions),
      ...(session.seats.length < session.state.capacity ? botActions : []),
      { key: "L", label: isListed ? "Unlist" : "List publicly", run: () => session.send("list", !isListed) },
    ];
  }
}
