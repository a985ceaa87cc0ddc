import type { Tune } from "../platform/platform.ts";

/** A square wave at full scale is painfully loud. */
const FULL_GAIN = 0.1;

let voice: { context: AudioContext; pitch: AudioParam; gain: AudioParam } | undefined;

/** A browser allows sound only after a gesture, so the voice starts with the first one. */
export function wakeAudioOnGesture(): void {
  const wake = () => {
    voice ??= startVoice();
    void voice.context.resume();
  };
  for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, () => setTimeout(wake), { capture: true });
}

function startVoice() {
  const context = new AudioContext();
  const oscillator = new OscillatorNode(context, { type: "square" });
  const amplifier = new GainNode(context, { gain: 0 });
  oscillator.connect(amplifier).connect(context.destination);
  oscillator.start();
  return { context, pitch: oscillator.frequency, gain: amplifier.gain };
}

export function beep({ notes, noteMs }: Tune, volume: number): void {
  if (!voice) return;
  const { context, pitch, gain } = voice;
  const noteAt = (index: number) => context.currentTime + (index * noteMs) / 1000;
  pitch.cancelScheduledValues(0);
  for (const [index, hertz] of notes.entries()) pitch.setValueAtTime(hertz, noteAt(index));
  gain
    .cancelScheduledValues(0)
    .setValueAtTime(volume * FULL_GAIN, noteAt(0))
    .setValueAtTime(0, noteAt(notes.length));
}
