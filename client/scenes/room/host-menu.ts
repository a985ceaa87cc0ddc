import { type Command, isUpNext, MAX_PLAYERS, STRENGTHS, type Strength } from "../../../shared/protocol/request.ts";
import type { SeatState } from "../../../shared/protocol/state.ts";
import type { Lobby } from "../../net/lobby.ts";
import { seatLabel } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import { type Action, runAction } from "../../widgets/actions.ts";
import type { Box, ShowBox, Span } from "../../widgets/dialog.ts";
import { after } from "../../widgets/fields.ts";
import { nextRoundBox } from "./next-round.ts";

/** What the host can do, at any time. */
export class HostControls {
  private readonly lobby: Lobby;
  private readonly show: ShowBox;
  private strength: Strength = "fair";

  constructor(lobby: Lobby, show: ShowBox) {
    this.lobby = lobby;
    this.show = show;
  }

  private get isOffered(): boolean {
    return this.lobby.isHost && this.lobby.state.capacity > 1;
  }

  private get others(): SeatState[] {
    const { seats, ownSeat } = this.lobby;
    return seats.filter((seat) => seat !== ownSeat && seat.presence !== "left");
  }

  private command(key: string, label: string, ...sent: Parameters<Lobby["send"]>): Action {
    return { key, label, run: () => this.lobby.send(...sent) };
  }

  /** The few that the waiting screen and the results show. */
  get mainActions(): Action[] {
    const { lobby } = this;
    const { phase, needsReady, capacity } = lobby.state;
    if (!this.isOffered) return [];
    // There Enter says Ready, and pressing it twice must not start without the rival.
    const startKey = phase === "waiting" && needsReady ? "G" : "Enter";
    const choose = () => this.show(nextRoundBox(lobby, this.show));
    return [
      this.command(startKey, "Start now", "start"),
      { key: "N", label: phase === "waiting" ? "Change game" : "Next game", run: choose },
      phase === "waiting" &&
        this.others.length + 1 < capacity &&
        this.command("B", "Add a bot", "addBot", this.strength),
    ].filter((action) => action !== false);
  }

  /** On the waiting screen their keys also work with the menu closed. */
  get menuActions(): Action[] {
    const { phase, access, isLocked, secondsLeft } = this.lobby.state;
    if (!this.isOffered) return [];
    const isListed = access === "listed";
    const heirs = this.others.filter(({ bot, presence }) => !bot && presence === "here");
    const handOver = () => this.pickSeat("Hand over", "The new host has this menu.", heirs, "handOver");
    return [
      phase === "playing" && this.command("P", "Pause for all", "pause"),
      phase === "paused" && this.command("P", "Resume", "resume"),
      (phase === "playing" || phase === "paused") && { key: "E", label: "End the round", run: () => this.confirmEnd() },
      phase === "waiting" && secondsLeft > 0 && this.command("M", "Add a minute", "extend"),
      phase === "waiting" && {
        key: "S",
        label: `Bots are ${this.strength}`,
        run: () => (this.strength = after(STRENGTHS, this.strength)),
      },
      this.command("L", isListed ? "Unlist" : "List publicly", "list", !isListed),
      this.command("X", isLocked ? "Unlock" : "Lock the room", "lock", !isLocked),
      ...this.removalActions("K"),
      heirs.length > 0 && { key: "O", label: "Hand over", run: handOver },
    ].filter((action) => action !== false);
  }

  removalActions(key: string): Action[] {
    const run = () => this.pickSeat("Remove a player", "A removed player can only watch.", this.others, "remove");
    return this.isOffered && this.others.length > 0 ? [{ key, label: "Remove a player", run }] : [];
  }

  openActions(key: string): Action[] {
    return this.isOffered ? [{ key, label: "Host's menu", run: () => this.show(this.menu()) }] : [];
  }

  private menu(): Box {
    const close = { key: "Esc", label: "Back", run: () => this.show() };
    const actions = () =>
      this.menuActions.map((action) => ({
        ...action,
        run: () => {
          // A switch leaves the menu open, to show its new state.
          if (action.key === "P") close.run();
          action.run();
        },
      }));
    return {
      dialog: () => ({ title: "Host", lines: actions().map(menuRow), actions: [close] }),
      press: (key) => runAction(actions(), key),
    };
  }

  /** E also fires, so it must not end everyone's round by itself. */
  private confirmEnd(): void {
    this.ask("End the round", "It ends for everyone, as it stands.", [this.command("Y", "End it", "end")]);
  }

  private pickSeat(title: string, line: string, seats: readonly SeatState[], command: Command): void {
    const keyOf = (seat: SeatState) =>
      isUpNext(seat) ? String.fromCharCode(0x41 + seat.id - MAX_PLAYERS) : String(seat.id + 1);
    this.ask(
      title,
      line,
      seats.map((seat) => this.command(keyOf(seat), `${seat.name} ${seatLabel(seat)}`.trim(), command, seat.id)),
    );
  }

  /** Any answer closes the box. */
  private ask(title: string, line: string, answers: readonly Action[]): void {
    const actions = [...answers, { key: "Esc", label: "Cancel", run() {} }].map((answer) => ({
      ...answer,
      run: () => {
        answer.run();
        this.show();
      },
    }));
    this.show({ dialog: () => ({ title, lines: [line], actions }) });
  }
}

const menuRow = ({ key, label, run }: Action): Span[] => [
  { text: ` ${key}  `, fg: Colour.yellow, press: run, label: "" },
  { text: label.padEnd(18), press: run },
];
