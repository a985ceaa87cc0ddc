import { CLOSE_REASONS, REFUSALS } from "../../shared/protocol/refusal.ts";
import type { Destination } from "../../shared/protocol/request.ts";
import type { EntryError } from "../net/entry.ts";
import type { Screen } from "../screen/screen.ts";
import { IdFormScene } from "./id-form.ts";
import { MessageScene } from "./message.ts";
import type { AppContext, Scene } from "./scene.ts";

const TIME_TO_READ_MS = 2000;

const REMOVED: number[] = [REFUSALS.removed.code, CLOSE_REASONS.removed.code];
const STILL_WATCHABLE = [REFUSALS.full.code, REFUSALS.started.code, ...REMOVED];

class UpgradeScene extends MessageScene {
  private reloadsAt: number;

  constructor(app: AppContext) {
    super(app, "NSnipes has been upgraded. Loading the new version...");
    this.reloadsAt = app.platform.now() + TIME_TO_READ_MS;
  }

  override draw(screen: Screen, now: number): void {
    super.draw(screen, now);
    if (now < this.reloadsAt) return;
    this.reloadsAt = Number.POSITIVE_INFINITY;
    this.app.platform.reload();
  }
}

/** Says why a game could not be entered, or stayed in, and offers the best way on. */
export function errorScene(
  app: AppContext,
  { code, message, isTemporary }: EntryError,
  destination: Destination,
): Scene {
  if (code === REFUSALS.outdated.code) return new UpgradeScene(app);
  if ("id" in destination) {
    const { to, id } = destination;
    if (code === REFUSALS.unknown.code) return new IdFormScene(app, to, id, message);
    if (REMOVED.includes(code)) app.updateSettings({ removedFrom: id });
    const watch = { key: "W", label: "Watch it", run: () => app.enter({ to: "watch", id }) };
    if (STILL_WATCHABLE.includes(code)) return new MessageScene(app, message, [watch]);
  }
  const retry = { key: "R", label: "Try again", run: () => app.enter(destination) };
  return new MessageScene(app, message, isTemporary ? [retry] : []);
}
