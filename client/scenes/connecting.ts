import { REFUSALS } from "../../shared/protocol/refusal.ts";
import type { Destination } from "../../shared/protocol/request.ts";
import type { EntryError } from "../net/entry.ts";
import { Session } from "../net/session.ts";
import type { Screen } from "../screen/screen.ts";
import type { Dialog } from "../widgets/dialog.ts";
import { DialogScene } from "./dialog-scene.ts";
import { IdFormScene } from "./id-form.ts";
import { MessageScene } from "./message.ts";
import { RoomScene } from "./room/room.ts";
import type { Scene, Stage } from "./scene.ts";

/** A quick connection shows no box, which would only flash. */
const UNANNOUNCED_MS = 400;

export class ConnectingScene extends DialogScene {
  private readonly destination: Destination;
  private readonly startedAt: number;
  private isClosed = false;

  constructor(stage: Stage, destination: Destination) {
    super(stage);
    this.destination = destination;
    this.startedAt = stage.host.now();
    Session.open(stage.host, destination, stage.initials).then(
      (session) => (this.isClosed ? session.leave() : stage.show(new RoomScene(stage, session))),
      (error: EntryError) => this.isClosed || stage.show(this.explain(error)),
    );
  }

  protected dialog(): Dialog {
    return { title: "NSnipes", lines: ["Connecting..."], actions: [this.back("Cancel")] };
  }

  override draw(screen: Screen, now: number): void {
    if (now - this.startedAt > UNANNOUNCED_MS) super.draw(screen, now);
  }

  close(): void {
    this.isClosed = true;
  }

  private explain({ code, message }: EntryError): Scene {
    const { stage, destination } = this;
    if (destination.to !== "host") {
      const { to, id } = destination;
      if (code === REFUSALS.unknown.code) return new IdFormScene(stage, to, id, message);
      if (code === REFUSALS.full.code || code === REFUSALS.started.code) {
        return new MessageScene(stage, message, [
          { key: "W", label: "Watch it", run: () => stage.enter({ to: "watch", id }) },
        ]);
      }
    }
    return new MessageScene(stage, message, [{ key: "R", label: "Try again", run: () => stage.enter(destination) }]);
  }
}
