// Colours each square by its distance, on a canvas behind the squares with a pixel for each.
// Restyling 4,096 elements instead would take several tenths of a second.

import { find } from "./page.js";

/** The colours are OKLCH. From the start outwards they darken, and turn from yellow to blue. */
const LIGHT = { lightness: 0.96, chroma: 0.085 };
const DARK = { lightness: 0.52, chroma: 0.075 };
const DARKENING = 0.2;
const FIRST_HUE = 85;
const HUE_TURN = 175;

const canvas = find("#heat", HTMLCanvasElement);
const darkScheme = matchMedia("(prefers-color-scheme: dark)");

let repaint = () => {};
darkScheme.addEventListener("change", () => repaint());

/**
 * @param {number[][]} distances
 * @param {number} layer squares that are further than this are left bare
 * @param {number} furthest
 */
export function paintHeat(distances, layer, furthest) {
  repaint = () => paintHeat(distances, layer, furthest);
  // Setting its size also clears it.
  canvas.height = distances.length;
  canvas.width = distances[0]?.length ?? 0;
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const colours = Array.from({ length: layer + 1 }, (_, moves) => colourOf(moves / Math.max(furthest, 1)));
  for (const [row, entries] of distances.entries()) {
    for (const [col, moves] of entries.entries()) {
      if (moves < 0 || moves > layer) continue;
      pen.fillStyle = colours[moves];
      pen.fillRect(col, row, 1, 1);
    }
  }
}

/** @param {number} heat from 0 at the start to 1 at the furthest square */
function colourOf(heat) {
  const { lightness, chroma } = darkScheme.matches ? DARK : LIGHT;
  return `oklch(${lightness - DARKENING * heat} ${chroma} ${FIRST_HUE + HUE_TURN * heat})`;
}
