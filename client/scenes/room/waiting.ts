import { STRENGTHS, type Strength } from "../../../shared/protocol/request.ts";
import { readRules } from "../../../shared/protocol/state.ts";
import { ARTS } from "../../games/index.ts";
import type { Session } from "../../net/session.ts";
import type { Host } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import { minutesAndSeconds } from "../../screen/text.ts";
import type { Notices } from "../../view/notices.ts";
import type { Action } from "../../widgets/actions.ts";
import { type Dialog, type Picture, paragraph, type Span } from "../../widgets/dialog.ts";
import { after } from "../../widgets/fields.ts";
import { qrCode } from "../../widgets/qr-code.ts";

/** The screen on which a game gathers its players. */
export class WaitingRoom {
  private readonly host: Host;
  private readonly session: Session;
  private readonly notices: Notices;
  private picture: Picture | undefined;
  private strength: Strength = "fair";

  constructor(host: Host, session: Session, notices: Notices) {
    this.host = host;
    this.session = session;
    this.notices = notices;
  }

  get copy(): Action {
    const run = () => {
      if (this.host.copy(this.session.inviteLink)) this.notices.post("Link copied", this.host.now());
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
        [{ text: "Game ID: " }, { text: id, ink: Colour.yellow }],
        ...paragraph(inviteLink, Colour.brightCyan).map((row) =>
          row.map((span) => ({ ...span, press: this.copy.run })),
        ),
        [{ text: `${ARTS[this.session.gameName].describe(readRules(state))}, ${state.access}`, ink: Colour.grey }],
        "",
        `${seats.length} of ${state.capacity} players joined${audience}`,
        this.roster(),
        [{ text: this.notices.latest.at(-1)?.text ?? " ", ink: Colour.brightGreen }],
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
      ink: seat === ownSeat ? Colour.white : seat.bot ? Colour.brightCyan : Colour.yellow,
    }));
    const free = Array.from({ length: state.capacity - seats.length }, () => ({ text: " ·· ", ink: Colour.grey }));
    return [...taken, ...free].map((span) => ({ ...span, paper: Colour.black }));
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
