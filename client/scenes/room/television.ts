import type { Controls } from "../../../shared/protocol/input.ts";
import { REFUSALS } from "../../../shared/protocol/refusal.ts";
import { HeldKeys } from "../../controls/held-keys.ts";
import type { EntryError } from "../../net/entry.ts";
import { GameList } from "../../net/game-list.ts";
import { Session } from "../../net/session.ts";
import type { Key } from "../../platform/platform.ts";
import type { Screen } from "../../screen/screen.ts";
import { GameView } from "../../view/game-view.ts";
import { type Action, runAction } from "../../widgets/actions.ts";
import { errorScene } from "../error-scene.ts";
import type { AppContext, Scene } from "../scene.ts";
import { type Featured, pickFeaturedGame } from "./featured-game.ts";
import { RoomScene } from "./room.ts";

/** A game that would not have us is left alone for this long. */
const SHUN_MS = 15_000;

/** Shows the best public game, and the demo while there is none. */
export class TelevisionScene implements Scene {
  private readonly app: AppContext;
  private readonly list: GameList;
  private readonly demo: GameView;
  private readonly keys: HeldKeys;
  private readonly actions: Action[];
  private readonly shunnedUntil = new Map<string, number>();
  private featured: (Featured & { scene: RoomScene }) | undefined;
  private isConnecting = false;
  private isOff = false;

  constructor(app: AppContext) {
    this.app = app;
    this.keys = new HeldKeys(app.platform, app.settings.keymap);
    this.list = new GameList(app.platform);
    this.demo = new GameView(app.demo);
    this.demo.camera.followLeader();
    this.actions = [
      { key: "Q", label: "Quick Play", run: () => app.enter({ to: "quick", game: app.demo.gameName }) },
      { key: "Esc", label: "Title", run: () => app.showTitle() },
    ];
  }

  get address(): string {
    return this.featured?.scene.session.ownSeat ? this.featured.scene.address : "/watch";
  }

  get isFighting(): boolean {
    return this.featured?.scene.isFighting ?? true;
  }

  draw(screen: Screen, now: number): void {
    this.review(now);
    const frame = this.featured ? undefined : this.app.demo.frame();
    this.featured?.scene.draw(screen, now);
    if (!frame) return;
    this.demo.draw(screen, frame, {
      label: { text: "Demo" },
      tip: { text: "Bots play until people do", short: "Bots" },
      corner: [],
      actions: this.actions,
      controls: this.keys.controls,
    });
  }

  private review(now: number): void {
    const { featured, list } = this;
    const session = featured?.scene.session;
    if (featured && session?.state.phase === "playing") featured.liveAt = now;
    // Someone who has joined in is no longer just watching.
    if (this.isConnecting || session?.ownSeat || session?.isUpNext) return;
    void list.refresh();
    if (!list.games) return;

    const welcoming = list.games.filter(({ id }) => now >= (this.shunnedUntil.get(id) ?? 0));
    const id = pickFeaturedGame(welcoming, featured, now);
    if (id === undefined) this.disconnect();
    else if (id !== featured?.id) void this.connect(id);
  }

  private async connect(id: string): Promise<void> {
    const { app } = this;
    const destination = { to: "watch", id } as const;
    const giveUp = (reason: EntryError) => {
      this.shunnedUntil.set(id, app.platform.now() + SHUN_MS);
      if (this.featured?.id === id) this.disconnect();
      if (reason.code === REFUSALS.outdated.code && !this.isOff) app.show(errorScene(app, reason, destination));
    };
    this.isConnecting = true;
    const session = await Session.open(app.platform, destination, app.initials).catch(giveUp);
    this.isConnecting = false;
    if (!session) return;

    this.disconnect();
    const now = app.platform.now();
    this.featured = { id, since: now, liveAt: now, scene: new RoomScene(app, session) };
    this.featured.scene.gameView.camera.followLeader();
    session.onEnd = giveUp;
    if (this.isOff) this.disconnect();
  }

  private disconnect(): void {
    this.featured?.scene.close();
    this.featured = undefined;
  }

  press(key: Key): boolean {
    if (this.featured) return this.featured.scene.press(key);
    return runAction([...this.demo.cameraActions, ...this.actions], key) || this.keys.press(key);
  }

  get isSteering(): boolean {
    return this.featured?.scene.isSteering ?? false;
  }

  get verbs(): Scene["verbs"] {
    return this.featured?.scene.verbs;
  }

  get grid(): Scene["grid"] {
    return this.featured?.scene.grid;
  }

  get minRows(): number | undefined {
    return this.featured?.scene.minRows;
  }

  setSticks(sticks: Controls): void {
    this.keys.sticks = sticks;
    this.featured?.scene.setSticks(sticks);
  }

  release(code: string): void {
    this.keys.release(code);
    this.featured?.scene.release(code);
  }

  releaseAll(): void {
    this.keys.releaseAll();
    this.featured?.scene.releaseAll();
  }

  close(): void {
    this.isOff = true;
    this.disconnect();
  }
}
