import { minBy } from "../../../shared/min-by.ts";
import { interestOf, type ListedGame } from "../../../shared/protocol/listing.ts";
import { CLOSE_REASONS, REFUSALS } from "../../../shared/protocol/refusal.ts";
import { HeldKeys } from "../../controls/held-keys.ts";
import { GameList, get, type RequestError } from "../../net/api.ts";
import { Session } from "../../net/session.ts";
import type { Key, ScreenRequest, Verbs } from "../../platform/platform.ts";
import type { Screen } from "../../screen/screen.ts";
import { Demo } from "../../view/demo.ts";
import { GameView } from "../../view/game-view.ts";
import { type Action, runAction } from "../../widgets/actions.ts";
import { errorScene } from "../error-scene.ts";
import { ReplayScene } from "../replay/replay.ts";
import type { AppContext, Scene } from "../scene.ts";
import { RoomScene } from "./room.ts";

/** A game that refused the connection is not tried again for this long. */
const RETRY_MS = 15_000;

/** With no replay to show, it looks for one again after this long. */
const REPLAYS_EVERY_MS = 60_000;

/** Shows the best public game. While there is none it shows the day's best replays, or else the demo. */
export class TelevisionScene implements Scene {
  readonly showsGame = true;
  private readonly app: AppContext;
  private readonly list: GameList;
  private readonly demo: GameView;
  private readonly demoKeys: HeldKeys;
  private readonly actions: Action[];
  private readonly retryAt = new Map<string, number>();
  private featured: (Featured & { scene: RoomScene }) | undefined;
  private replay: ReplayScene | undefined;
  private replaysToCome: string[] = [];
  private replaysDueAt = Number.NEGATIVE_INFINITY;
  private isConnecting = false;
  private isOff = false;

  constructor(app: AppContext) {
    this.app = app;
    this.demoKeys = new HeldKeys(app.platform, app.settings.keymap);
    this.list = new GameList(app.platform);
    this.demo = new GameView(new Demo());
    this.demo.camera.followLeader();
    this.actions = [
      { key: "Q", label: "Quick Play", run: () => app.enter({ to: "quick", game: "snipes" }) },
      { key: "Esc", label: "Title", run: () => app.showTitle() },
    ];
  }

  private get scene(): Scene | undefined {
    return this.featured?.scene ?? this.replay;
  }

  get address(): string {
    return this.featured?.scene.match.ownSeat ? this.featured.scene.address : "/watch";
  }

  get isFighting(): boolean {
    return this.featured?.scene.isFighting ?? true;
  }

  get keys(): HeldKeys {
    return this.scene?.keys ?? this.demoKeys;
  }

  get stickVerbs(): Verbs | undefined {
    return this.featured?.scene.stickVerbs;
  }

  get screenRequest(): ScreenRequest | undefined {
    return this.scene?.screenRequest;
  }

  update(now: number): void {
    this.chooseGame(now);
    this.chooseReplay(now);
    if (this.scene) this.scene.update?.(now);
    else this.demo.update(now, this.demoKeys.controls.move);
  }

  draw(screen: Screen, now: number): void {
    const tip = { text: "Bots play until people do", short: "Bots" };
    if (this.scene) this.scene.draw(screen, now);
    else this.demo.draw(screen, { labels: [{ text: "Demo" }], tip, corner: [], actions: this.actions });
  }

  private chooseReplay(now: number): void {
    if (this.featured || this.replay?.isOver) this.replay = undefined;
    if (this.scene) return;
    const id = this.replaysToCome.shift();
    if (id) this.replay = new ReplayScene(this.app, { id }, undefined, true);
    else if (now >= this.replaysDueAt) {
      this.replaysDueAt = now + REPLAYS_EVERY_MS;
      void get<{ replays?: string[] }>(this.app.platform, "/api/replays").then((answer) => {
        if (typeof answer !== "string") this.replaysToCome = answer.replays ?? [];
      });
    }
  }

  private chooseGame(now: number): void {
    const { featured, list } = this;
    const match = featured?.scene.match;
    if (featured && match?.state.phase === "playing") featured.liveAt = now;
    // Someone who has joined in is no longer just watching.
    if (this.isConnecting || match?.ownSeat || match?.isUpNext) return;
    void list.refresh();
    if (!list.games) return;

    const available = list.games.filter(({ id }) => now >= (this.retryAt.get(id) ?? 0));
    const id = pickFeaturedGame(available, featured, now);
    if (id === undefined) this.disconnect();
    else if (id !== featured?.id) void this.connect(id);
  }

  private async connect(id: string): Promise<void> {
    const { app } = this;
    const destination = { to: "watch", id } as const;
    const giveUp = (reason: RequestError) => {
      this.retryAt.set(id, app.platform.now() + RETRY_MS);
      if (this.featured?.id === id) this.disconnect();
      if (reason.code === REFUSALS.outdated.code && !this.isOff) app.show(errorScene(app, reason, destination));
    };
    this.isConnecting = true;
    const session = await Session.open(app.platform, destination, app.initials).catch(giveUp);
    this.isConnecting = false;
    if (!session) return;

    this.disconnect();
    this.demoKeys.releaseAll();
    const now = app.platform.now();
    this.featured = { id, since: now, liveAt: now, scene: new RoomScene(app, session) };
    this.featured.scene.gameView.camera.followLeader();
    // One who has joined in is a player, and is told why the game ended.
    const { onEnd } = session;
    session.onEnd = (reason) =>
      session.ownSeat || reason.code === CLOSE_REASONS.removed.code ? onEnd(reason) : giveUp(reason);
    if (this.isOff) this.disconnect();
  }

  setHidden(isHidden: boolean): void {
    this.featured?.scene.setHidden(isHidden);
  }

  private disconnect(): void {
    this.featured?.scene.close();
    this.featured = undefined;
  }

  press(key: Key): boolean {
    if (this.scene) return this.scene.press(key) || (!this.featured && runAction(this.actions, key));
    return runAction([...this.demo.cameraActions, ...this.actions], key) || this.keys.press(key);
  }

  close(): void {
    this.isOff = true;
    this.disconnect();
  }
}

const CLEARLY_BETTER = 1.5;
const SHORTEST_STAY_MS = 20_000;
/** Television stays this long on the results, or on a pause, in case play goes on. */
const LONGEST_IDLE_MS = 30_000;

export interface Featured {
  id: string;
  since: number;
  /** When it was last seen in play. */
  liveAt: number;
}

/** The game that television should show, or nothing for the demo. */
export function pickFeaturedGame(
  games: readonly ListedGame[],
  featured: Featured | undefined,
  now: number,
): string | undefined {
  const live = games.filter(({ phase }) => phase === "playing");
  const best = minBy(live, (game) => -interestOf(game));
  const current = games.find(({ id }) => id === featured?.id);
  if (!featured || !current || now - featured.liveAt > LONGEST_IDLE_MS) return best?.id;
  const isBeaten = best && interestOf(best) > CLEARLY_BETTER * interestOf(current);
  return isBeaten && now - featured.since > SHORTEST_STAY_MS ? best.id : current.id;
}
