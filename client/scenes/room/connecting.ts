import type { Destination } from "../../../shared/protocol/request.ts";
import type { EntryError } from "../../net/entry.ts";
import { Session } from "../../net/session.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { DialogScene } from "../dialog-scene.ts";
import { troubleScene } from "../error-scene.ts";
import type { Stage } from "../scene.ts";
import { RoomScene } from "./room.ts";

/** A quick connection shows no box, which would only flash. */
const UNANNOUNCED_MS = 400;

export class ConnectingScene extends DialogScene {
  private readonly startedAt: number;
  private isClosed = false;

  constructor(stage: Stage, destination: Destination) {
    super(stage);
    this.startedAt = stage.host.now();
    Session.open(stage.host, destination, stage.initials).then(
      (session) => (this.isClosed ? session.leave() : stage.show(new RoomScene(stage, session))),
      (error: EntryError) => this.isClosed || stage.show(troubleScene(stage, error, destination)),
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
}
