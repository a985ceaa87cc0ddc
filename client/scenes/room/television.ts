import type { Controls } from "../../../shared/protocol/input.ts";
import { REFUSALS } from "../../../shared/protocol/refusal.ts";
import { HeldKeys } from "../../controls/held-keys.ts";
import type { EntryError } from "../../net/entry.ts";
import { GameList } from "../../net/game-list.ts";
import { Session } from "../../net/session.ts";
import type { Key } from "../../platform/platform.ts";
import type { Screen } from "../../screen/screen.ts";
import { Spectacle } from "../../view/game-view.ts";
import { type Action, runAction } from "../../widgets/actions.ts";
import { troubleScene } from "../error-scene.ts";
import type { Scene, Stage } from "../scene.ts";
import { chooseGame, type Tuned } from "./featured-game.ts";
import { RoomScene } from "./room.ts";

/** A game that would not have us is left alone for this long. */
const SHUN_MS = 15_000;

/** Shows the best public game, and the demo while there is none. */
export class TelevisionScene implements Scene {
  private readonly stage: Stage;
  private readonly list: GameList;
  private readonly demo: Spectacle;
  private readonly keys: HeldKeys;
  private readonly actions: Action[];
  private readonly shunnedUntil = new Map<string, number>();
  private tuned: (Tuned & { scene: RoomScene }) | undefined;
  private isTuning = false;
  private isOff = false;

  constructor(stage: Stage) {
    this.stage = stage;
    this.keys = new HeldKeys(stage.host, stage.settings.keymap);
    this.list = new GameList(stage.host);
    this.demo = new Spectacle(stage.demo);
    this.demo.camera.followLeader();
    this.actions = [
      { key: "Q", label: "Quick Play", run: () => stage.enter({ to: "quick", game: stage.demo.gameName }) },
      { key: "Esc", label: "Title", run: () => stage.showTitle() },
    ];
  }

  get address(): string {
    return this.tuned?.scene.session.ownSeat ? this.tuned.scene.address : "/watch";
  }

  get isFighting(): boolean {
    return this.tuned?.scene.isFighting ?? true;
  }

  draw(screen: Screen, now: number): void {
    this.review(now);
    const moment = this.tuned ? undefined : this.stage.demo.moment();
    this.tuned?.scene.draw(screen, now);
    if (!moment) return;
    this.demo.draw(screen, moment, {
      label: { text: "Demo" },
      tip: { text: "Bots play until people do", short: "Bots" },
      corner: [],
      actions: this.actions,
      controls: this.keys.controls,
    });
  }

  private review(now: number): void {
    const { tuned, list } = this;
    const session = tuned?.scene.session;
    if (tuned && session?.state.phase === "playing") tuned.liveAt = now;
    // Someone who has joined in is no longer just watching.
    if (this.isTuning || session?.ownSeat || session?.isUpNext) return;
    void list.refresh();
    if (!list.games) return;

    const welcoming = list.games.filter(({ id }) => now >= (this.shunnedUntil.get(id) ?? 0));
    const id = chooseGame(welcoming, tuned, now);
    if (id === undefined) this.tuneOut();
    else if (id !== tuned?.id) void this.tuneIn(id);
  }

  private async tuneIn(id: string): Promise<void> {
    const { stage } = this;
    const destination = { to: "watch", id } as const;
    const giveUp = (reason: EntryError) => {
      this.shunnedUntil.set(id, stage.host.now() + SHUN_MS);
      if (this.tuned?.id === id) this.tuneOut();
      if (reason.code === REFUSALS.outdated.code && !this.isOff) stage.show(troubleScene(stage, reason, destination));
    };
    this.isTuning = true;
    const session = await Session.open(stage.host, destination, stage.initials).catch(giveUp);
    this.isTuning = false;
    if (!session) return;

    this.tuneOut();
    const now = stage.host.now();
    this.tuned = { id, since: now, liveAt: now, scene: new RoomScene(stage, session) };
    this.tuned.scene.spectacle.camera.followLeader();
    session.onEnd = giveUp;
    if (this.isOff) this.tuneOut();
  }

  private tuneOut(): void {
    this.tuned?.scene.close();
    this.tuned = undefined;
  }

  press(key: Key): boolean {
    if (this.tuned) return this.tuned.scene.press(key);
    return runAction([...this.demo.cameraActions, ...this.actions], key) || this.keys.press(key);
  }

  get isSteering(): boolean {
    return this.tuned?.scene.isSteering ?? false;
  }

  get verbs(): Scene["verbs"] {
    return this.tuned?.scene.verbs;
  }

  get grid(): Scene["grid"] {
    return this.tuned?.scene.grid;
  }

  get leastRows(): number | undefined {
    return this.tuned?.scene.leastRows;
  }

  tilt(sticks: Controls): void {
    this.keys.sticks = sticks;
    this.tuned?.scene.tilt(sticks);
  }

  release(code: string): void {
    this.keys.release(code);
    this.tuned?.scene.release(code);
  }

  releaseAll(): void {
    this.keys.releaseAll();
    this.tuned?.scene.releaseAll();
  }

  close(): void {
    this.isOff = true;
    this.tuneOut();
  }
}
