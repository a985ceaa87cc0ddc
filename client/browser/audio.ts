import type { Tune } from "../platform/platform.ts";
import { unlessRefused } from "./storage.ts";

/** A square wave at full scale is painfully loud. */
const FULL_GAIN = 0.1;

let voice: { context: AudioContext; pitch: AudioParam; gain: AudioParam } | undefined;

/** A browser allows sound only after a gesture, and one without the Web Audio API has none. */
export function wakeAudio(): void {
  voice ??= unlessRefused(startVoice);
  if (isSoundBlocked()) void voice?.context.resume();
}

export function wakeAudioOnGesture(): void {
  for (const gesture of ["keydown", "pointerup"])
    addEventListener(gesture, () => setTimeout(wakeAudio), { capture: true });
}

/** Some browsers do not count a gamepad's button as a gesture. */
export const isSoundBlocked = (): boolean => voice?.context.state === "suspended";

function startVoice() {
  const context = new AudioContext();
  const oscillator = new OscillatorNode(context, { type: "square" });
  const amplifier = new GainNode(context, { gain: 0 });
  oscillator.connect(amplifier).connect(context.destination);
  oscillator.start();
  return { context, pitch: oscillator.frequency, gain: amplifier.gain };
}

export function beep({ notes, noteMs }: Tune, volume: number): void {
  if (!voice || isSoundBlocked()) return;
  const { context, pitch, gain } = voice;
  const noteAt = (index: number) => context.currentTime + (index * noteMs) / 1000;
  pitch.cancelScheduledValues(0);
  for (const [index, hertz] of notes.entries()) pitch.setValueAtTime(hertz, noteAt(index));
  gain
    .cancelScheduledValues(0)
    .setValueAtTime(volume * FULL_GAIN, noteAt(0))
    .setValueAtTime(0, noteAt(notes.length));
}
