import { type Destination, HIGHEST_START_LEVEL } from "../../../shared/protocol/request.ts";
import { DAMAGED, ReplayError } from "../../../shared/replay/format.ts";
import { hasSameWalls } from "../../../shared/replay/recording.ts";
import { HeldKeys } from "../../controls/held-keys.ts";
import { PRESETS } from "../../controls/keymap.ts";
import { CLIENT_GAMES } from "../../games/index.ts";
import { get } from "../../net/api.ts";
import { Replay } from "../../net/replay.ts";
import type { Key, Platform, ScreenRequest } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";
import { type Action, MENU_KEY, rowWidth, runAction } from "../../widgets/actions.ts";
import { drawDialog } from "../../widgets/dialog.ts";
import type { AppContext, Scene } from "../scene.ts";
import { type ReplayLink, replayPath } from "./link.ts";
import { Viewer } from "./viewer.ts";

/** A quick answer shows no words, which would only flash. */
const UNANNOUNCED_MS = 400;

/** Loads a replay and shows it, or says why it cannot. */
export class ReplayScene implements Scene {
  readonly address: string;
  readonly keys: HeldKeys;
  private readonly app: AppContext;
  private readonly leave: Action;
  private viewer: Viewer | undefined;
  private problem: string | undefined;
  private race: Destination | undefined;
  private showsMenu = false;
  private loadedAt: number;

  /** Television only peeks, and so does not make the server keep what it shows. */
  constructor(app: AppContext, { id, seconds }: ReplayLink, leave?: Action, isPeek = false) {
    this.app = app;
    this.address = replayPath(id);
    this.keys = new HeldKeys(app.platform, { ...app.settings.keymap, move: PRESETS.Standard.move, fire: [] });
    this.leave = leave ?? { key: "Esc", label: "Title", run: () => app.showTitle() };
    this.loadedAt = app.platform.now();
    Replay.open(app.platform, id, isPeek).then(
      (replay) => {
        this.viewer = new Viewer(replay, seconds, app.speaker);
        // Without its first chunk there is no race, and the viewer says what is wrong.
        raceAgainst(replay).then(
          (race) => (this.race = race),
          () => {},
        );
      },
      (error: Error) => (this.problem = error.message),
    );
  }

  get hasBackdrop(): boolean {
    return this.problem !== undefined;
  }

  get showsGame(): boolean {
    return !this.isOver && this.viewer?.playback.isPaused === false;
  }

  get isOver(): boolean {
    return this.problem !== undefined || this.viewer?.playback.hasEnded === true;
  }

  get screenRequest(): ScreenRequest {
    const { minRows, minCols } = this.viewer?.gameView.clientGame.layout ?? {};
    return { minCols, minRows: minRows && minRows + 2 };
  }

  private get raceActions(): Action[] {
    const { app, race } = this;
    return race ? [{ key: "R", label: "Race it", run: () => app.enter(race) }] : [];
  }

  private menuActions({ actions, gameView, playback }: Viewer): Action[] {
    const { platform } = this.app;
    const copy = () => {
      const seconds = playback.isPaused ? `?t=${Math.floor(playback.position / playback.tickRate)}` : "";
      keepReplay(platform, playback.replay.id);
      if (platform.copy(platform.server + this.address + seconds)) gameView.notices.post("Link copied", platform.now());
    };
    return [...actions, ...gameView.cameraActions, { key: "C", label: "Copy link", run: copy }, ...this.raceActions];
  }

  private get menuAction(): Action {
    return { key: "?", label: this.showsMenu ? "Close" : "More", run: () => (this.showsMenu = !this.showsMenu) };
  }

  update(now: number): void {
    const { viewer } = this;
    if (!viewer) return;
    const { playback, gameView } = viewer;
    this.unlessDamaged(() => gameView.update(now, this.keys.controls.move));
    playback.replay.readAhead(playback.position);
    if (!playback.isLoading) this.loadedAt = now;
    else if (playback.replay.problem instanceof ReplayError) this.fail(playback.replay.problem.message);
  }

  draw(screen: Screen, now: number): void {
    const { viewer, problem, leave } = this;
    const delay =
      now - this.loadedAt > UNANNOUNCED_MS ? (viewer?.playback.replay.problem?.message ?? "Loading...") : undefined;
    if (!viewer?.gameView.frame) {
      const sentence = problem ?? delay;
      if (sentence) drawDialog(screen, { title: "Replay", lines: [sentence], actions: [leave] });
      return;
    }
    const { pauseAction, actions } = viewer;
    const [first, last] = [[pauseAction], [this.menuAction, leave]];
    const extras = [...this.raceActions, ...viewer.gameView.cameraActions.slice(0, 1), ...actions];
    const fitting = extras.filter(
      (_, index) => rowWidth([...first, ...extras.slice(0, index + 1), ...last]) <= screen.cols - 2,
    );
    this.unlessDamaged(() =>
      viewer.draw(screen, [...first, ...fitting, ...last], delay ? { text: delay, fg: Colour.yellow } : undefined),
    );
    if (!this.showsMenu) return;

    const area = { ...screen.area, rows: screen.rows - (screen.device === "touch" ? 5 : 3) };
    drawDialog(
      screen,
      { title: "Replay", lines: [], actions: [...this.menuActions(viewer), this.menuAction], edge: "bottom" },
      area,
    );
  }

  press(key: Key): boolean {
    const { viewer } = this;
    if (!viewer) return runAction([this.leave], key);
    const { pauseAction, playback } = viewer;
    const menu = this.menuAction;
    // A digit seeks to that tenth, as in a video player.
    const tenths = Array.from({ length: 10 }, (_, tenth) => ({
      key: String(tenth),
      label: "",
      run: () => playback.seek((tenth * playback.replay.ticks) / 10),
    }));
    const others = [
      { ...pauseAction, key: "P" },
      { ...menu, key: MENU_KEY.key },
      this.showsMenu ? { ...menu, key: "Esc" } : this.leave,
    ];
    const typed = key.key === "=" ? { ...key, key: "+" } : key;
    return (
      runAction([pauseAction, menu, ...others, ...this.menuActions(viewer), ...tenths], typed) || this.keys.press(key)
    );
  }

  private fail(sentence: string): void {
    this.viewer = undefined;
    this.problem = sentence;
  }

  /** A chunk can be well formed, and yet hold what no game ever did. */
  private unlessDamaged(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.fail(error instanceof ReplayError ? error.message : DAMAGED);
    }
  }
}

/** Tells the server that a link has been given out. */
export const keepReplay = (platform: Platform, id: string): void => void get(platform, `/api/replays/${id}`);

/** A game in the replay's mazes, if it shows a lone run and this release still makes them. */
async function raceAgainst(replay: Replay): Promise<Destination | undefined> {
  const { game, mode, level, options, capacity, seed } = replay.index.round;
  if (capacity > 1 || level > HIGHEST_START_LEVEL || !CLIENT_GAMES[replay.gameName].renderer.ghost) return undefined;
  const recorded = (await replay.chunk(0)).map;
  const map = replay.game.recording.mapOf(replay.game.rules.create({ mode, level, options }, [0], seed));
  return hasSameWalls(map, recorded)
    ? { to: "host", game, mode, level, options, capacity, race: { replay: replay.id, seed } }
    : undefined;
}
