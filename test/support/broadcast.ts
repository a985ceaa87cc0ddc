import { Decoder, Encoder, Reflection } from "@colyseus/schema";
import { snipes } from "../../shared/games/snipes/game.ts";
import type { Arena, World } from "../../shared/games/snipes/rules/world.ts";
import type { SnipesState } from "../../shared/games/snipes/wire/state.ts";
import { type GameEvent, packEvent, unpackEvent } from "../../shared/protocol/packing.ts";
import { MatchState, readTick, writeTick } from "../../shared/protocol/state.ts";

export const arenaIn = (state: MatchState, previous?: Arena): Arena =>
  snipes.wire.read(state.world as SnipesState, readTick(state), previous);

/** A client: it knows the state only by reflection, and the world only by reading that state. */
class Viewer {
  snapshot: Arena;
  private readonly decoder: Decoder<MatchState>;

  constructor(handshake: Uint8Array, fullState: Uint8Array) {
    this.decoder = new Decoder(Reflection.decode<MatchState>(handshake).state);
    this.decoder.decode(fullState);
    this.snapshot = arenaIn(this.decoder.state);
  }

  get events(): GameEvent[] {
    return Array.from(this.decoder.state.events, unpackEvent);
  }

  receive(patch: Uint8Array): void {
    this.decoder.decode(patch);
    this.snapshot = arenaIn(this.decoder.state, this.snapshot);
  }
}

/** A room's state and its clients, joined by the real encoding and no socket. */
export class Broadcast {
  readonly viewers: Viewer[] = [];
  private readonly round = new snipes.wire.State();
  private readonly state = Object.assign(new MatchState(), { world: this.round });
  private readonly encoder = new Encoder(this.state);

  constructor(world: World) {
    this.send(world);
  }

  join(): Viewer {
    const viewer = new Viewer(Reflection.encode(this.encoder), this.encoder.encodeAll());
    this.viewers.push(viewer);
    return viewer;
  }

  send(world: World, events: GameEvent[] = []): void {
    this.round.mode = world.mode;
    writeTick(this.state, world.tick);
    snipes.wire.publish(world, this.round);
    this.state.events.clear();
    this.state.events.push(...events.map(packEvent));
    const patch = this.encoder.encode();
    for (const viewer of this.viewers) viewer.receive(patch);
    this.encoder.discardChanges();
  }
}
