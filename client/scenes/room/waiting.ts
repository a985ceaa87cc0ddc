import { STRENGTHS, type Strength } from "../../../shared/match/bot.ts";
import type { Host } from "../../host.ts";
import type { Session } from "../../net/session.ts";
import { Colour } from "../../screen/palette.ts";
import { minutesAndSeconds } from "../../screen/words.ts";
import type { Action } from "../../widgets/actions.ts";
import { type Dialog, type Picture, paragraph, type Span } from "../../widgets/dialog.ts";
import { after } from "../../widgets/fields.ts";
import { qrCode } from "../../widgets/qr-code.ts";
import { MODES } from "../modes.ts";
import type { Notices } from "../spectacle/notices.ts";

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
        [{ text: `${MODES[state.mode].name}, from level ${state.startLevel}, ${state.access}`, ink: Colour.grey }],
        "",
        `${seats.length} of ${state.capacity} players joined${audience}`,
        this.roster(),
        [{ text: this.notices.latest.at(-1)?.text ?? " ", ink: Colour.brightGreen }],
        `Starting in ${minutesAndSeconds(state.secondsLeft)}`,
      ],
      actions: [this.copy, ...(isHost ? this.hostActions() : []), ...otherActions],
    };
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
    return [
      { key: "Enter", label: "Start now", run: () => session.send("start") },
      { key: "B", label: "Add a bot", run: () => session.send("addBot", strength) },
      { key: "S", label: `Bots are ${strength}`, run: () => (this.strength = after(STRENGTHS, strength)) },
      { key: "M", label: "Add a minute", run: () => session.send("extend") },
      { key: "L", label: isListed ? "Unlist" : "List publicly", run: () => session.send("list", !isListed) },
    ];
  }
}
