import { IDLE } from "../../../shared/protocol/input.ts";
import { HeldKeys } from "../../controls/held-keys.ts";
import type { Art, Gauge, Lens, Moment, RecentEvent } from "../../games/art.ts";
import { ARTS } from "../../games/arts.ts";
import { drawCaption, drawWipe } from "../../games/wipe.ts";
import type { Key } from "../../host.ts";
import type { Session } from "../../net/session.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";
import { type Action, runAction } from "../../widgets/actions.ts";
import { type Dialog, drawDialog } from "../../widgets/dialog.ts";
import { MessageScene } from "../message.ts";
import type { Scene, Stage } from "../scene.ts";
import { helpLines } from "./help.ts";
import { Notices } from "./notices.ts";
import { ranked, resultsDialog, soloEndDialog } from "./results.ts";
import { drawStatusBar, underStatusBar } from "./status-bar.ts";
import { waitingDialog } from "./waiting.ts";

const LAST_EXPLOSION_MS = 600;
const GAME_OVER_WIPE_MS = 1000;
const NOTICE_MS = 3000;

/** A game from its waiting screen to its results. */
export class RoomScene implements Scene {
  private readonly stage: Stage;
  private readonly session: Session;
  private readonly art: Art;
  private readonly keys = new HeldKeys();
  private readonly notices = new Notices();
  private readonly announced = new WeakSet<RecentEvent>();
  private readonly leave: Action;
  private followed: number | undefined;
  private showsHelp = false;
  /** What the player last asked for, which the server's state shows only a round trip later. */
  private wantsPause: boolean | undefined;
  private endedAt: number | undefined;

  constructor(stage: Stage, session: Session) {
    this.stage = stage;
    this.session = session;
    this.art = ARTS[session.gameName];
    this.leave = { key: "Esc", label: "Title", run: () => stage.showTitle() };
    session.onEnd = (sentence) => stage.show(new MessageScene(stage, sentence));
    session.onChange = () => this.follow();
    this.follow();
  }

  get isFighting(): boolean {
    return this.session.state.phase === "playing" || this.session.state.phase === "paused";
  }

  private follow(): void {
    const now = this.stage.host.now();
    this.notices.followSeats(this.session.seats, now);
    if (!this.isFighting) this.wantsPause = undefined;
    this.endedAt = this.session.state.phase === "results" ? (this.endedAt ?? now) : undefined;
  }

  draw(screen: Screen, now: number): void {
    this.steer();
    const moment = this.session.moment();
    if (moment) this.drawGame(screen, moment);
    const dialog = this.dialog(now);
    if (dialog) drawDialog(screen, dialog, moment ? underStatusBar(screen) : screen.area);
  }

  private drawGame(screen: Screen, moment: Moment): void {
    const followed = this.choose(moment);
    const initialsOf = (seat: number) => this.session.state.seats.get(String(seat))?.initials ?? "??";
    const lens = { area: underStatusBar(screen), centre: this.art.locate(moment, followed), followed, initialsOf };
    this.art.draw(screen, moment, lens);
    this.announce(moment, lens);
    this.drawStatus(screen, moment, lens);

    const progress = (moment.now - (this.endedAt ?? Number.POSITIVE_INFINITY) - LAST_EXPLOSION_MS) / GAME_OVER_WIPE_MS;
    if (progress < 0 || progress >= 1) return;
    drawWipe(screen, lens.area, progress);
    drawCaption(screen, lens.area, ["GAME OVER"]);
  }

  /** You, while you have lives; then whoever leads among those who have. */
  private choose({ known, seat, events }: Moment): number {
    const standings = ranked(this.session.game.standings(known));
    const isPlaying = (id: number | undefined) => standings.some((standing) => standing.seat === id && !standing.out);
    const isExploding = events.some(
      (event) => event.seat === this.followed && this.stage.host.now() - event.at < LAST_EXPLOSION_MS,
    );
    if (seat !== undefined && isPlaying(seat)) this.followed = seat;
    else if (!isPlaying(this.followed) && !isExploding)
      this.followed = standings.find(({ out }) => !out)?.seat ?? this.followed;
    return this.followed ?? standings[0]?.seat ?? 0;
  }

  private announce({ events, now }: Moment, { initialsOf }: Lens): void {
    for (const event of events) {
      if (this.announced.has(event)) continue;
      this.announced.add(event);
      const text = this.art.announce(event, initialsOf);
      if (text && this.session.state.capacity > 1) this.notices.post(text, now);
    }
  }

  private drawStatus(screen: Screen, moment: Moment, lens: Lens): void {
    const { session, art } = this;
    const notice = this.notices.since(moment.now - NOTICE_MS).at(-1);
    const watching: Gauge[] =
      lens.followed === moment.seat
        ? []
        : [{ text: `Watching ${lens.initialsOf(lens.followed)}`, ink: Colour.brightGreen }];
    const keys: Gauge[] =
      this.stage.settings.hasPlayed || !session.ownSeat
        ? []
        : [{ text: "Arrows move, Q W E A D Z X C fire", short: "Arrows, WASD", ink: Colour.brightGreen }];
    const [pointer = { text: "" }, ...others] = art.bearings(moment, lens);
    drawStatusBar(screen, [
      { left: art.gauges(moment, lens), right: [{ text: "? Help" }] },
      {
        left: [
          ...watching,
          { text: `Game ${session.id}`, short: session.id },
          pointer,
          ...(notice ? [{ text: notice.text, ink: Colour.brightGreen }] : keys),
        ],
        right: others,
      },
    ]);
  }

  private dialog(now: number): Dialog | undefined {
    const { session, leave } = this;
    const { phase, capacity } = session.state;
    if (phase === "waiting") return waitingDialog(session, this.notices, leave);
    if (phase === "results") {
      const view = session.moment()?.known;
      if (!view || now - (this.endedAt ?? now) < LAST_EXPLOSION_MS + GAME_OVER_WIPE_MS) return undefined;
      return (capacity === 1 && session.ownSeat ? soloEndDialog : resultsDialog)(session, view, leave);
    }
    if (this.showsHelp) {
      return {
        title: "Help",
        lines: helpLines(this.art),
        actions: [{ key: "Any key", label: "Back", run: () => this.toggleHelp() }],
      };
    }
    if (!(this.wantsPause ?? phase === "paused")) return undefined;
    const resume = { key: "P", label: "Resume", run: () => this.setPaused(false) };
    return { title: "Paused", lines: ["The snipes will wait."], actions: session.ownSeat ? [resume, leave] : [leave] };
  }

  /** Help pauses the game too, where it can be paused. */
  private toggleHelp(): void {
    this.showsHelp = !this.showsHelp;
    this.setPaused(this.showsHelp);
  }

  private setPaused(isPaused: boolean): boolean {
    const { seats, ownSeat } = this.session;
    if (!ownSeat || seats.some((seat) => seat !== ownSeat && seat.presence !== "left")) return false;
    this.wantsPause = isPaused;
    this.session.send(isPaused ? "pause" : "resume");
    return true;
  }

  private pause(): void {
    if (!this.setPaused(true)) this.notices.post("Only a lone player can pause", this.stage.host.now());
  }

  private steer(): void {
    const { bindings } = this.art;
    const controls = this.keys.controls(bindings);
    this.session.hold(controls);
    if (this.isFighting && (controls.move !== IDLE.move || controls.fire !== IDLE.fire)) {
      this.stage.mashGuard.arm(Object.keys({ ...bindings.move, ...bindings.fire }), this.stage.host.now());
    }
  }

  press(key: Key): boolean {
    const dialog = this.dialog(this.stage.host.now());
    const anyKey = dialog?.actions.find((action) => action.key === "Any key");
    if (anyKey) {
      if (!key.repeat && key.key !== "Shift") anyKey.run();
      return true;
    }
    if (dialog && runAction(dialog.actions, key)) return true;
    const { move, fire } = this.art.bindings;
    if (key.code in move || key.code in fire) {
      this.keys.press(key.code);
      this.steer();
      return true;
    }
    const help = { key: "?", label: "Help", run: () => this.toggleHelp() };
    const pause = { key: "P", label: "Pause", run: () => this.pause() };
    return runAction(this.isFighting ? [help, pause, this.leave] : [this.leave], key);
  }

  release(code: string): void {
    this.keys.release(code);
    this.steer();
  }

  releaseAll(): void {
    this.keys.releaseAll();
    this.steer();
  }

  close(): void {
    if (this.session.ownSeat && this.session.state.round > 0) this.stage.remember({ hasPlayed: true });
    this.session.leave();
  }
}
