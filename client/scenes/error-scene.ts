import { FAREWELLS, REFUSALS } from "../../shared/protocol/refusal.ts";
import type { Destination } from "../../shared/protocol/request.ts";
import type { EntryError } from "../net/entry.ts";
import type { Screen } from "../screen/screen.ts";
import { IdFormScene } from "./id-form.ts";
import { MessageScene } from "./message.ts";
import type { Scene, Stage } from "./scene.ts";

const TIME_TO_READ_MS = 2000;

const REMOVED: number[] = [REFUSALS.removed.code, FAREWELLS.removed.code];
const STILL_WATCHABLE = [REFUSALS.full.code, REFUSALS.started.code, ...REMOVED];

class UpgradeScene extends MessageScene {
  private reloadsAt: number;

  constructor(stage: Stage) {
    super(stage, "NSnipes has been upgraded. Loading the new version...");
    this.reloadsAt = stage.host.now() + TIME_TO_READ_MS;
  }

  override draw(screen: Screen, now: number): void {
    super.draw(screen, now);
    if (now < this.reloadsAt) return;
    this.reloadsAt = Number.POSITIVE_INFINITY;
    this.stage.host.reload();
  }
}

/** Says why a game could not be entered, or stayed in, and offers the best way on. */
export function troubleScene(
  stage: Stage,
  { code, message, isTemporary }: EntryError,
  destination: Destination,
): Scene {
  if (code === REFUSALS.outdated.code) return new UpgradeScene(stage);
  if ("id" in destination) {
    const { to, id } = destination;
    if (code === REFUSALS.unknown.code) return new IdFormScene(stage, to, id, message);
    if (REMOVED.includes(code)) stage.remember({ removedFrom: id });
    const watch = { key: "W", label: "Watch it", run: () => stage.enter({ to: "watch", id }) };
    if (STILL_WATCHABLE.includes(code)) return new MessageScene(stage, message, [watch]);
  }
  const retry = { key: "R", label: "Try again", run: () => stage.enter(destination) };
  return new MessageScene(stage, message, isTemporary ? [retry] : []);
}
