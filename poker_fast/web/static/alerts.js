// Draws a player's attention to their turn, by sound, vibration and the tab's title.

import { settings } from "./settings.js";

/** @type {AudioContext | undefined} */
let audio;
let pageTitle = "";
/** @type {Set<string>} */
const turnSources = new Set();
let wasTouched = false;

// A browser lets a page sound or vibrate only after the player has touched it.
addEventListener("click", () => {
  wasTouched = true;
  if (settings.sound) (audio ??= new AudioContext()).resume();
});

/**
 * Plays short notes one after another, if sound is on.
 * @param {number[]} pitches in hertz
 */
export function chime(pitches) {
  if (!settings.sound || audio?.state !== "running") return;
  for (const [at, frequency] of pitches.entries()) {
    const start = audio.currentTime + 0.11 * at;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.35);
  }
}

/** Sounds and vibrates, as far as the settings and the browser allow. */
export function alertPlayer() {
  chime([660, 880]);
  if (settings.vibration && wasTouched) navigator.vibrate?.(80);
}

function drawTitle() {
  const parts = [turnSources.size > 0 && "● Your turn", pageTitle, "Poker Fast"];
  document.title = parts.filter(Boolean).join(" · ");
}

/** @param {string} title */
export function setPageTitle(title) {
  pageTitle = title;
  drawTitle();
}

/**
 * The title tells of a turn for as long as any source does.
 * @param {boolean} isTurn
 * @param {"table" | "elsewhere"} source
 */
export function setTurnInTitle(isTurn, source = "elsewhere") {
  if (isTurn) turnSources.add(source);
  else turnSources.delete(source);
  drawTitle();
}
