import type { Host } from "../host.ts";
import type { Sound } from "./tune.ts";

/** A PC speaker: one voice, which the most important sound gets. */
export class Speaker {
  private readonly host: Host;
  private readonly volume: () => number;
  private playing = { rank: 0, until: Number.NEGATIVE_INFINITY };

  constructor(host: Host, volume: () => number) {
    this.host = host;
    this.volume = volume;
  }

  play({ tune, loudness }: Sound): void {
    const now = this.host.now();
    // A far explosion must not drown your own shot.
    const rank = tune.rank * loudness;
    const volume = this.volume() * loudness;
    if (volume <= 0 || (now < this.playing.until && rank < this.playing.rank)) return;
    this.playing = { rank, until: now + tune.notes.length * tune.noteMs };
    this.host.beep(tune, volume);
  }
}
