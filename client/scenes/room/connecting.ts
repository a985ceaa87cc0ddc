import type { Destination } from "../../../shared/protocol/request.ts";
import type { RequestError } from "../../net/api.ts";
import { Session } from "../../net/session.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { DialogScene } from "../dialog-scene.ts";
import { errorScene } from "../error-scene.ts";
import type { AppContext } from "../scene.ts";
import { RoomScene } from "./room.ts";

/** A quick connection shows no box, which would only flash. */
const UNANNOUNCED_MS = 400;

export class ConnectingScene extends DialogScene {
  private readonly startedAt: number;
  override hasBackdrop = false;
  private isClosed = false;

  constructor(app: AppContext, destination: Destination) {
    super(app);
    this.startedAt = app.platform.now();
    Session.open(app.platform, destination, app.initials).then(
      (session) => (this.isClosed ? session.leave() : app.show(new RoomScene(app, session))),
      (error: RequestError) => this.isClosed || app.show(errorScene(app, error, destination)),
    );
  }

  protected dialog(): Dialog {
    return { title: "NSnipes", lines: ["Connecting..."], actions: [this.back("Cancel")] };
  }

  update(now: number): void {
    this.hasBackdrop = now - this.startedAt > UNANNOUNCED_MS;
  }

  override draw(screen: Screen, now: number): void {
    if (this.hasBackdrop) super.draw(screen, now);
  }

  close(): void {
    this.isClosed = true;
  }
}
