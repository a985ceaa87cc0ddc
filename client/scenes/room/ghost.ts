import type { Snapshot } from "../../../shared/match/game.ts";
import type { ScorePage } from "../../../shared/protocol/scores.ts";
import { CLIENT_GAMES } from "../../games/index.ts";
import { get } from "../../net/api.ts";
import type { Lobby } from "../../net/lobby.ts";
import { Replay } from "../../net/replay.ts";
import type { StatusItem } from "../../render/client-game.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import type { Action } from "../../widgets/actions.ts";
import type { AppContext } from "../scene.ts";

/** The run that a lone player is racing: a replay of their choice, or the day's leader in the daily challenge. */
export class Ghost {
  private readonly app: AppContext;
  private readonly lobby: Lobby;
  private replay: Replay | undefined;
  private shown: { position: number; snapshot: Snapshot } | undefined;

  constructor(app: AppContext, lobby: Lobby) {
    this.app = app;
    this.lobby = lobby;
    // Without it, the game is played as usual.
    this.find().catch(() => {});
  }

  get actions(): Action[] {
    const { hidesGhost, keymap } = this.app.settings;
    const run = () => this.app.updateSettings({ hidesGhost: !hidesGhost });
    return this.replay
      ? [{ key: keymap.shortcuts.ghost, label: hidesGhost ? "Show the ghost" : "Hide the ghost", run }]
      : [];
  }

  get tips(): StatusItem[] {
    const name = this.replay?.at(this.shown?.position ?? 0)?.chunk.seatsAt(0)[0]?.name;
    return name && !this.app.settings.hidesGhost
      ? [
          {
            text: `Ghost: ${name}${this.app.device === "keyboard" ? ` (${this.app.keymap.shortcuts.ghost} hides)` : ""}`,
            short: `oo ${name}`,
            fg: Colour.brightCyan,
          },
        ]
      : [];
  }

  /** Both start each level together. A ghost that has finished the level, or never reached it, is gone. */
  snapshotAt({ predicted }: RenderFrame): Snapshot | undefined {
    const { replay } = this;
    const start = replay?.levels.find(({ level }) => level === predicted.level);
    const renderer = replay && CLIENT_GAMES[replay.gameName].renderer.ghost;
    if (!replay || !start || !renderer || this.app.settings.hidesGhost) return undefined;
    const position = start.position + Math.max(0, predicted.tick - Math.max(1, renderer.levelStart(predicted)));
    const found = position < replay.ticks ? replay.at(position) : undefined;
    if (found?.chunk.header.level !== predicted.level) return undefined;
    try {
      if (this.shown?.position !== position)
        this.shown = { position, snapshot: replay.snapshotOf(found.chunk, found.index) };
      return this.shown.snapshot;
    } catch {
      // A damaged replay must not end the game that it accompanies.
      this.replay = undefined;
      return undefined;
    }
  }

  private async find(): Promise<void> {
    const { platform } = this.app;
    const { ghost, day } = this.lobby.state;
    const page = day ? await get<ScorePage>(platform, "/api/scores?table=daily&period=today&limit=1") : "";
    const id = typeof page === "string" ? ghost : page.scores[0]?.replay;
    const replay = id ? await Replay.open(platform, id, true) : undefined;
    if (replay?.gameName === this.lobby.gameName) this.replay = replay;
  }
}
