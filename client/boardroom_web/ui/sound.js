// The window's sounds: wooden bars, struck softly. A note is its start and its pitch.
import { recall } from "../net/storage.js";

const SOUNDS = {
  drop: {
    damping: 4,
    notes: [
      [0, 250],
      [0.07, 262],
    ],
  },
  place: { damping: 5, notes: [[0, 330]] },
  dice: {
    damping: 7,
    notes: [
      [0, 520],
      [0.06, 440],
      [0.13, 590],
      [0.22, 480],
    ],
  },
  conquest: {
    damping: 1.6,
    notes: [
      [0, 392],
      [0.1, 587.3],
    ],
  },
  chat: { damping: 3, notes: [[0, 880]] },
  turn: {
    damping: 1,
    notes: [
      [0, 587.3],
      [0.13, 784],
    ],
  },
  refusal: {
    damping: 3,
    notes: [
      [0, 196],
      [0.09, 174.6],
    ],
  },
  win: {
    damping: 0.8,
    notes: [
      [0, 392],
      [0.12, 493.9],
      [0.24, 587.3],
      [0.36, 784],
    ],
  },
  end: {
    damping: 1,
    notes: [
      [0, 440],
      [0.18, 329.6],
    ],
  },
};
// The ratios and strengths of a bar's partials, and how fast each dies away.
const PARTIALS = [
  [1, 0.2, 11],
  [3.93, 0.05, 34],
];

/** @type {AudioContext | undefined} */
let audio;

// A browser lets sound begin only with a tap or a key, and a phone's sleep suspends it again.
for (const type of ["click", "keydown"]) {
  addEventListener(type, () => recall("muted") || (audio ??= new AudioContext()).resume().catch(() => {}), true);
}

/** @param {keyof SOUNDS} name */
export function playSound(name) {
  if (audio?.state !== "running" || recall("muted")) return;
  const { damping, notes } = SOUNDS[name];
  for (const [delay, pitch] of notes) {
    for (const [ratio, strength, decay] of PARTIALS) {
      const start = audio.currentTime + delay;
      const tone = new OscillatorNode(audio, { frequency: pitch * ratio });
      const level = new GainNode(audio, { gain: 0 });
      level.gain.setTargetAtTime(strength, start, 0.001).setTargetAtTime(0, start + 0.004, 1 / (decay * damping));
      tone.connect(level).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.6 / damping);
    }
  }
}
