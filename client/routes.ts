// Every scene but the title. The page fetches this, and the games with it, only once the title is showing.

import { gameIdProblem, normalizeGameId } from "../shared/protocol/game-id.ts";
import type { Destination } from "../shared/protocol/request.ts";
import { IdFormScene } from "./scenes/id-form.ts";
import { InitialsScene } from "./scenes/initials.ts";
import { DosPromptScene } from "./scenes/menus/dos-prompt.ts";
import { HighScoresScene } from "./scenes/menus/high-scores.ts";
import { HostFormScene } from "./scenes/menus/host-form.ts";
import { MoreGamesScene, playAt } from "./scenes/menus/more-games.ts";
import { OptionsScene } from "./scenes/menus/options.ts";
import { WatchListScene } from "./scenes/menus/watch-list.ts";
import { replayAt } from "./scenes/replay/link.ts";
import { ReplayScene } from "./scenes/replay/replay.ts";
import { ConnectingScene } from "./scenes/room/connecting.ts";
import { TelevisionScene } from "./scenes/room/television.ts";
import type { AppContext, MenuName, Scene } from "./scenes/scene.ts";
import { Demo } from "./view/demo.ts";

export const newDemo = (): Demo => new Demo();

export const MENUS: Record<MenuName, (app: AppContext, level: number) => Scene> = {
  host: (app, level) => new HostFormScene(app, level),
  join: (app) => new IdFormScene(app, "join"),
  watch: (app) => new WatchListScene(app),
  scores: (app) => new HighScoresScene(app),
  games: (app) => new MoreGamesScene(app),
  options: (app) => new OptionsScene(app),
  initials: (app) => new InitialsScene(app),
  exit: (app) => new DosPromptScene(app),
};

function meetsOthers({ settings }: AppContext, destination: Destination): boolean {
  if (destination.to === "host") return destination.capacity > 1;
  // One who has no initials has only ever played alone.
  if (destination.to === "join") return destination.id !== settings.lastGame?.id;
  return destination.to === "quick";
}

export function enter(app: AppContext, destination: Destination): void {
  const connect = () => app.show(new ConnectingScene(app, destination));
  if (app.settings.initials || !meetsOthers(app, destination)) connect();
  else app.show(new InitialsScene(app, connect));
}

export function open(app: AppContext, path: string): void {
  const to = /^\/(join|watch)\/./.exec(path.toLowerCase())?.[1] as "join" | "watch" | undefined;
  const id = normalizeGameId(path);
  const problem = gameIdProblem(id);
  const [play, replay] = [playAt(path), replayAt(path)];
  if (play) play(app);
  else if (replay) app.show(new ReplayScene(app, replay));
  else if (/^\/watch\/?(\?|$)/i.test(path)) app.show(new TelevisionScene(app));
  else if (!to) app.showTitle();
  else if (problem) app.show(new IdFormScene(app, to, id, problem));
  else enter(app, { to, id });
}
