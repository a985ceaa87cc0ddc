import { isLocalName, MAX_PLAYERS } from "../../../shared/protocol/request.ts";
import { BOTH_SIDES, sideOf } from "../../../shared/protocol/sides.ts";
import type { Lobby } from "../../net/lobby.ts";
import type { Platform } from "../../platform/platform.ts";
import { nameTag, type SeatInfo, SIDE_COLOURS, SIDE_GLYPHS } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import { minutesAndSeconds } from "../../screen/text.ts";
import type { Notices } from "../../view/notices.ts";
import type { Action } from "../../widgets/actions.ts";
import { type Dialog, type Line, type Picture, paragraph, type Span } from "../../widgets/dialog.ts";
import { qrCode } from "../../widgets/qr-code.ts";
import { describeComing, modeInPlay, tallyLines } from "./party.ts";

/** The screen on which a game gathers its players. */
export class WaitingRoom {
  private readonly platform: Platform;
  private readonly lobby: Lobby;
  private readonly notices: Notices;
  private picture: Picture | undefined;
  private networkLink: string | undefined;

  constructor(platform: Platform, lobby: Lobby, notices: Notices) {
    this.platform = platform;
    this.lobby = lobby;
    this.notices = notices;
  }

  private get link(): string {
    return this.networkLink ?? this.lobby.inviteLink;
  }

  private get networkActions(): Action[] {
    const { platform, notices } = this;
    const run = () =>
      platform.openToNetwork?.().then(
        (origin) => (this.networkLink = `${origin}/join/${this.lobby.id}`),
        (error: Error) => notices.post(error.message, platform.now()),
      );
    return platform.openToNetwork && isLocalName(new URL(this.link).hostname)
      ? [{ key: "W", label: "Open to this network", run }]
      : [];
  }

  get copy(): Action {
    const run = () => {
      if (this.platform.copy(this.link)) this.notices.post("Link copied", this.platform.now());
    };
    return { key: "C", label: "Copy link", run };
  }

  get shareActions(): Action[] {
    const { share } = this.platform;
    return share ? [{ key: "U", label: "Share", run: () => share(this.lobby.inviteLink) }] : [];
  }

  dialog(otherActions: readonly Action[]): Dialog {
    const { state, seats, ownSeat, id } = this.lobby;
    const isClosed = this.networkActions.length > 0;
    const audience = state.spectators > 0 ? `, ${state.spectators} watching` : "";

    const sides = modeInPlay(this.lobby)?.sides;
    if (!isClosed) this.picture ??= qrCode(this.link);
    return {
      title: ownSeat ? "Waiting for players" : "Watching",
      picture: this.picture,
      lines: [
        [
          { text: "Game ID: " },
          { text: id, fg: Colour.yellow },
          { text: ` (${state.isLocked ? "locked" : state.access})`, fg: Colour.grey },
        ],
        ...paragraph(this.link, Colour.brightCyan).map((row) => row.map((span) => ({ ...span, press: this.copy.run }))),
        ...(isClosed ? paragraph("Only this machine can open it.", Colour.yellow) : []),
        ...paragraph(describeComing(this.lobby), Colour.grey),
        "",
        `${seats.length} of ${state.capacity} players joined${audience}`,
        ...(sides ? this.teams(sides) : [this.roster(seats, state.capacity)]),
        ...tallyLines(this.lobby),
        [{ text: this.notices.latest.at(-1)?.text ?? " ", fg: Colour.brightGreen }],
        state.isHeldBack
          ? "The server is busy. Starting soon..."
          : state.needsReady
            ? this.readiness()
            : `Starting in ${minutesAndSeconds(state.secondsLeft)}${state.awaitsHost ? " (host is away)" : ""}`,
      ],
      actions: [
        ...this.readyActions(),
        ...(sides ? this.sideActions() : []),
        ...this.networkActions,
        this.copy,
        ...this.shareActions,
        ...otherActions,
      ],
    };
  }

  private readiness(): string {
    const { seats } = this.lobby;
    if (seats.length < 2) return "Waiting for an opponent";
    const names = seats.filter(({ ready, bot }) => !ready && !bot).map(({ name }) => name);
    if (names.length > 2) return `Waiting for ${names.length} players to be ready`;
    return `Waiting for ${names.join(" and ")} to be ready`;
  }

  private readyActions(): Action[] {
    const { lobby } = this;
    const isAsked = lobby.state.needsReady && lobby.ownSeat !== undefined;
    return isAsked ? [{ key: "Enter", label: "Ready", run: () => lobby.send("ready") }] : [];
  }

  private sideActions(): Action[] {
    const { lobby } = this;
    return [
      ...(lobby.ownSeat ? [{ key: "Tab", label: "Change sides", run: () => lobby.send("changeSides") }] : []),
      ...(lobby.isHost ? [{ key: "F", label: "Shuffle", run: () => lobby.send("shuffle") }] : []),
    ];
  }

  private teams(names: readonly [string, string]): Line[] {
    const teams = BOTH_SIDES.map((side) => this.lobby.seats.filter(({ id }) => sideOf(id) === side));
    const rows = BOTH_SIDES.map((side) => [
      { text: `${SIDE_GLYPHS[side]} ${names[side]}`.padEnd(11), fg: SIDE_COLOURS[side] },
      ...this.roster(teams[side] ?? [], MAX_PLAYERS / 2),
    ]);
    return [
      ...rows,
      [{ text: teams[0]?.length === teams[1]?.length ? " " : "Bots will even the sides.", fg: Colour.grey }],
    ];
  }

  private roster(seats: readonly SeatInfo[], places: number): Span[] {
    const taken = seats.flatMap((seat) => {
      const [before = " ", behind = " "] = seat.presence === "away" ? "()" : "";
      return [{ text: before, bg: Colour.black }, nameTag(seat), { text: behind, bg: Colour.black }];
    });
    return [...taken, { text: " ·· ".repeat(Math.max(0, places - seats.length)), fg: Colour.grey, bg: Colour.black }];
  }
}
