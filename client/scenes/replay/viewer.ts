import { minBy } from "../../../shared/min-by.ts";
import type { Replay } from "../../net/replay.ts";
import type { StatusItem } from "../../render/client-game.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Speaker } from "../../sound/speaker.ts";
import { GameView } from "../../view/game-view.ts";
import { Playback, SPEEDS } from "../../view/playback.ts";
import { drawTimeline, type Mark, marksOf } from "../../view/timeline.ts";
import type { Action } from "../../widgets/actions.ts";

const JUMP_SECONDS = 10;
/** A jump to a mark lands this long before it, so that it can be seen coming. */
const LEAD_IN_SECONDS = 3;

/** A replay on screen: the spectator's view, with a timeline under it. */
export class Viewer {
  readonly playback: Playback;
  readonly gameView: GameView;
  private readonly marks: Mark[];

  constructor(replay: Replay, seconds = 0, speaker?: Speaker) {
    this.playback = new Playback(replay);
    this.playback.seek(seconds * this.playback.tickRate);
    this.gameView = new GameView(this.playback, speaker);
    this.gameView.camera.followLeader();
    this.marks = marksOf(replay);
  }

  get pauseAction(): Action {
    const { playback } = this;
    if (playback.hasEnded) return { key: "Space", label: "Again", run: () => playback.seek(0) };
    return {
      key: "Space",
      label: playback.isPaused ? "Play" : "Pause",
      run: () => (playback.isPaused = !playback.isPaused),
    };
  }

  get actions(): Action[] {
    const { playback } = this;
    const { position, tickRate } = playback;
    const step = (ticks: number) => () => {
      playback.isPaused = true;
      playback.seek(Math.floor(position) + ticks);
    };
    const shift = (by: number) => () =>
      (playback.speed = SPEEDS[SPEEDS.indexOf(playback.speed) + by] ?? playback.speed);
    const landings = this.marks
      .map((mark) => mark.position - LEAD_IN_SECONDS * tickRate)
      .filter((at) => at > position + 1);
    return [
      { key: "B", label: "Back 10 s", run: () => playback.seek(position - JUMP_SECONDS * tickRate), repeats: true },
      { key: "F", label: "On 10 s", run: () => playback.seek(position + JUMP_SECONDS * tickRate), repeats: true },
      { key: "N", label: "Next mark", run: () => playback.seek(minBy(landings, (at) => at) ?? position) },
      { key: "-", label: "Slower", run: shift(-1) },
      { key: "+", label: "Faster", run: shift(1) },
      { key: ",", label: "Step back", run: step(-1), repeats: true },
      { key: ".", label: "Step on", run: step(1), repeats: true },
    ];
  }

  draw(screen: Screen, actions: Action[], tip?: StatusItem): void {
    const { playback, marks } = this;
    this.gameView.draw(screen, {
      labels: [{ text: "Replay", fg: Colour.yellow }],
      tip,
      corner: [{ text: playback.replay.index.date.slice(0, 10), isOptional: true }],
      actions,
      drawTimeline: (area) => drawTimeline(screen, area, playback, marks),
    });
  }
}
