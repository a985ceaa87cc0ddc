import { gameIdProblem, tidyGameId } from "../shared/protocol/game-id.ts";
import type { Destination } from "../shared/protocol/request.ts";
import { MashGuard } from "./controls/mash-guard.ts";
import type { Client, Host, Key } from "./host.ts";
import { ConnectingScene } from "./scenes/connecting.ts";
import { IdFormScene } from "./scenes/id-form.ts";
import type { Scene, Stage } from "./scenes/scene.ts";
import { TitleScene } from "./scenes/title.ts";
import { Colour } from "./screen/palette.ts";
import { type Screen, SMALLEST_SCREEN } from "./screen/screen.ts";
import { wrapped } from "./screen/words.ts";
import { DEFAULT_INITIALS, readSettings, type Settings } from "./settings.ts";

/** The whole client, on any host: it holds the present scene and passes keys to it. */
export class App implements Client, Stage {
  readonly host: Host;
  readonly mashGuard = new MashGuard();
  settings: Settings;
  private readonly title: Scene;
  private scene: Scene;

  constructor(host: Host) {
    this.host = host;
    this.settings = readSettings(host.loadSettings());
    this.title = new TitleScene(this);
    this.scene = this.title;
  }

  get initials(): string {
    return this.settings.initials ?? DEFAULT_INITIALS;
  }

  remember(changes: Partial<Settings>): void {
    this.settings = { ...this.settings, ...changes };
    // Another tab may have saved something since this one read the settings.
    this.host.saveSettings({ ...readSettings(this.host.loadSettings()), ...changes });
  }

  show(scene: Scene): void {
    this.scene.close?.();
    this.scene = scene;
  }

  showTitle(): void {
    this.show(this.title);
  }

  enter(destination: Destination): void {
    this.show(new ConnectingScene(this, destination));
  }

  open(path: string): void {
    const to = /^\/(join|watch)\/./.exec(path.toLowerCase())?.[1] as "join" | "watch" | undefined;
    const id = tidyGameId(path);
    const problem = gameIdProblem(id);
    if (!to) this.showTitle();
    else if (problem) this.show(new IdFormScene(this, to, id, problem));
    else this.enter({ to, id });
  }

  draw(screen: Screen): void {
    if (screen.cols >= SMALLEST_SCREEN.cols && screen.rows >= SMALLEST_SCREEN.rows) {
      this.scene.draw(screen, this.host.now());
      return;
    }
    const lines = wrapped("This window is too small. Make it larger, or zoom out.", screen.cols);
    for (const [row, line] of lines.entries())
      screen.centre(((screen.rows - lines.length) >> 1) + row, line, Colour.yellow);
  }

  press(key: Key): boolean {
    return (!this.scene.isFighting && this.mashGuard.swallows(key, this.host.now())) || this.scene.press(key);
  }

  release(code: string): void {
    this.scene.release?.(code);
  }

  releaseAll(): void {
    this.scene.releaseAll?.();
  }

  paste(text: string): void {
    this.scene.paste?.(text);
  }
}
