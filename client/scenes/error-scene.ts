import { CLOSE_REASONS, REFUSALS } from "../../shared/protocol/refusal.ts";
import type { Destination } from "../../shared/protocol/request.ts";
import type { RequestError } from "../net/api.ts";
import type { Key } from "../platform/platform.ts";
import type { Action } from "../widgets/actions.ts";
import type { Dialog } from "../widgets/dialog.ts";
import { DialogScene } from "./dialog-scene.ts";
import { IdFormScene } from "./id-form.ts";
import { InitialsScene } from "./initials.ts";
import { forgetGame } from "./last-game.ts";
import type { AppContext, Scene } from "./scene.ts";
import { lastGameId } from "./settings.ts";

const TIME_TO_READ_MS = 2000;

const REMOVED: number[] = [REFUSALS.removed.code, CLOSE_REASONS.removed.code];
const GONE = [
  REFUSALS.unknown.code,
  REFUSALS.unreadable.code,
  CLOSE_REASONS.ended.code,
  CLOSE_REASONS.crashed.code,
  ...REMOVED,
];
const STILL_WATCHABLE = [REFUSALS.full.code, REFUSALS.locked.code, ...REMOVED];

/** Says what went wrong, and offers what to do next. */
class MessageScene extends DialogScene {
  private readonly sentence: string;
  private readonly offers: readonly Action[];

  constructor(app: AppContext, sentence: string, offers: readonly Action[] = []) {
    super(app);
    this.sentence = sentence;
    this.offers = offers;
  }

  protected dialog(): Dialog {
    return { title: "NSnipes", lines: [this.sentence], actions: [...this.offers, this.back("Title")] };
  }

  override press(key: Key): boolean {
    return super.press(key) || (key.key === "Enter" && super.press({ ...key, key: "Escape" }));
  }
}

class UpgradeScene extends MessageScene {
  private reloadsAt: number;

  constructor(app: AppContext) {
    super(app, "NSnipes has been upgraded. Loading the new version...");
    this.reloadsAt = app.platform.now() + TIME_TO_READ_MS;
  }

  update(now: number): void {
    if (now < this.reloadsAt) return;
    this.reloadsAt = Number.POSITIVE_INFINITY;
    this.app.platform.reload();
  }
}

/** Says why a game could not be entered, or stayed in, and offers what to do next. */
export function errorScene(
  app: AppContext,
  { code, message, isTemporary }: RequestError,
  destination: Destination,
): Scene {
  if (code === REFUSALS.outdated.code) return new UpgradeScene(app);
  if (code === REFUSALS.initials.code) {
    const change = () => app.show(new InitialsScene(app, () => app.enter(destination)));
    return new MessageScene(app, message, [{ key: "I", label: "Change them", run: change }]);
  }
  if ("id" in destination) {
    const { to, id } = destination;
    const wasOwn = lastGameId(app.settings) === id;
    if (GONE.includes(code)) forgetGame(app, id);
    if (code === REFUSALS.unknown.code)
      return wasOwn ? new MessageScene(app, CLOSE_REASONS.ended.message) : new IdFormScene(app, to, id, message);
    if (REMOVED.includes(code)) app.updateSettings({ removedFrom: id });
    const watch = { key: "W", label: "Watch it", run: () => app.enter({ to: "watch", id }) };
    if (STILL_WATCHABLE.includes(code)) return new MessageScene(app, message, [watch]);
  }
  const isStored = code === CLOSE_REASONS.stored.code;
  const retry = { key: "R", label: isStored ? "Open it again" : "Try again", run: () => app.enter(destination) };
  return new MessageScene(app, message, isTemporary || isStored ? [retry] : []);
}
