import type { Controls } from "../shared/protocol/input.ts";
import type { Destination } from "../shared/protocol/request.ts";
import type { HeldKeys } from "./controls/held-keys.ts";
import { inLatin, isOtherScript, type Keymap } from "./controls/keymap.ts";
import { MashGuard } from "./controls/mash-guard.ts";
import type { Client, Key, Platform, ScreenRequest, Verbs } from "./platform/platform.ts";
import { LoadingScene } from "./scenes/loading.ts";
import { TitleScene } from "./scenes/menus/title.ts";
import type { AppContext, MenuName, Scene } from "./scenes/scene.ts";
import { DEFAULT_INITIALS, LOUDEST, readSettings, type Settings } from "./scenes/settings.ts";
import { Colour } from "./screen/palette.ts";
import { drawInset, type InputDevice, type Screen, SMALLEST_SCREEN } from "./screen/screen.ts";
import { wrapped } from "./screen/text.ts";
import { Speaker } from "./sound/speaker.ts";
import type { Demo } from "./view/demo.ts";

const TITLE = "NSnipes";

type Routes = typeof import("./routes.ts");

/** The whole client, on any platform: it holds the current scene and passes keys to it. */
export class App implements Client, AppContext {
  readonly platform: Platform;
  readonly mashGuard = new MashGuard();
  readonly speaker: Speaker;

  settings: Settings;
  device: InputDevice = "keyboard";
  private readonly title: Scene;
  private scene: Scene;
  private routes: Routes | Promise<Routes>;
  /** Behind the menus. */
  private demo: Demo | undefined;
  private isHidden = false;
  /** Whether the last key typed a letter that is not Latin, and whose place is not known. */
  private hasOtherScript = false;

  constructor(platform: Platform, routes: Routes | Promise<Routes>) {
    this.platform = platform;
    this.routes = routes;
    // A failure is told when a scene is asked for.
    if (routes instanceof Promise)
      routes.then(
        (loaded) => this.useRoutes(loaded),
        () => {},
      );
    else this.useRoutes(routes);
    this.settings = readSettings(platform.loadSettings());
    this.speaker = new Speaker(platform, () => (this.settings.isMuted ? 0 : this.settings.volume / LOUDEST));
    platform.applyAppearance(this.settings);
    this.title = new TitleScene(this);
    this.scene = this.title;
  }

  get initials(): string {
    return this.settings.initials ?? DEFAULT_INITIALS;
  }

  get screenRequest(): ScreenRequest {
    return this.scene.screenRequest ?? {};
  }

  get isCalm(): boolean {
    return this.settings.isCalm ?? this.platform.prefersCalm;
  }

  get stickVerbs(): Verbs | undefined {
    return this.scene.stickVerbs;
  }

  get showsGame(): boolean {
    return this.scene.showsGame ?? this.scene.isFighting ?? false;
  }

  get keymap(): Keymap {
    return { ...this.settings.keymap, names: this.platform.keyNames };
  }

  private get showsDemo(): boolean {
    return this.scene.hasBackdrop === true && !this.isCalm;
  }

  updateSettings(changes: Partial<Settings>): void {
    this.settings = { ...this.settings, ...changes };
    this.platform.applyAppearance(this.settings);
    // Another tab may have saved something since this one read the settings.
    this.platform.saveSettings({ ...readSettings(this.platform.loadSettings()), ...changes });
  }

  show(scene: Scene): void {
    this.scene.close?.();
    this.scene = scene;
    this.showAddress();
    if (this.isHidden) scene.setHidden?.(true);
  }

  private showAddress(): void {
    if (this.scene.address) this.platform.showAddress(this.scene.address);
  }

  showTitle(): void {
    this.show(this.title);
  }

  showMenu(name: MenuName, level: number): void {
    this.go(({ MENUS }) => this.show(MENUS[name](this, level)));
  }

  enter(destination: Destination): void {
    this.go(({ enter }) => enter(this, destination));
  }

  open(path: string): void {
    if (/^\/(\?|$)/.test(path)) this.showTitle();
    else this.go(({ open }) => open(this, path));
  }

  private useRoutes(routes: Routes): void {
    this.routes = routes;
    this.demo = routes.newDemo();
  }

  private go(navigate: (routes: Routes) => void): void {
    if (!(this.routes instanceof Promise)) return void navigate(this.routes);
    const loading = new LoadingScene(this);
    this.show(loading);
    this.routes.then(
      (routes) => {
        if (this.scene !== loading) return;
        navigate(routes);
        for (const key of loading.typed) {
          this.press(key);
          this.release(key.code);
        }
      },
      () => (loading.hasFailed = true),
    );
  }

  alert(news: string): void {
    if (this.isHidden) this.platform.showTitle(`${news} - ${TITLE}`);
  }

  setHidden(isHidden: boolean): void {
    this.isHidden = isHidden;
    this.releaseAll();
    this.scene.setHidden?.(isHidden);
    if (!isHidden) this.platform.showTitle(TITLE);
  }

  update(): void {
    const now = this.platform.now();
    this.scene.update?.(now);
    if (this.showsDemo) this.demo?.update(now);
    this.showAddress();
  }

  draw(screen: Screen): void {
    screen.isCalm = this.isCalm;
    this.device = screen.device;
    if (screen.cols >= SMALLEST_SCREEN.cols && screen.rows >= SMALLEST_SCREEN.rows) {
      drawInset(screen, this.screenRequest.grid, (inner) => {
        if (this.showsDemo) this.demo?.drawBehindMenu(inner);
        this.scene.draw(inner, this.platform.now());
        if (this.hasOtherScript)
          inner.centre(inner.rows - 1, " Switch to a Latin keyboard layout ", Colour.black, Colour.yellow);
      });
      return;
    }
    const lines = wrapped("This window is too small. Make it larger, or zoom out.", screen.cols);
    for (const [row, line] of lines.entries())
      screen.centre(((screen.rows - lines.length) >> 1) + row, line, Colour.yellow);
  }

  press(pressed: Key): boolean {
    const key = inLatin(pressed);
    if (!this.scene.isFighting && this.mashGuard.swallows(key, this.platform.now())) return true;
    const isUsed = this.scene.press(key);
    this.hasOtherScript = !isUsed && isOtherScript(key.key);
    this.update();
    return isUsed;
  }

  release(code: string): void {
    this.changeKeys((keys) => keys.release(code));
  }

  releaseAll(): void {
    this.changeKeys((keys) => keys.releaseAll());
  }

  setSticks(sticks: Controls): void {
    this.changeKeys((keys) => (keys.sticks = sticks));
  }

  /** Updates at once, so that the change is sent without waiting for the next frame. */
  private changeKeys(change: (keys: HeldKeys) => void): void {
    if (!this.scene.keys) return;
    change(this.scene.keys);
    this.update();
  }

  paste(text: string): void {
    this.scene.paste?.(text);
  }
}
