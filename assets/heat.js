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

/** @type {{distances: number[][], layer: number, furthest: number}} */
let shown = { distances: [], layer: 0, furthest: 0 };

darkScheme.addEventListener("change", paint);

/**
 * @param {number[][]} distances
 * @param {number} layer squares that are further than this are left bare
 * @param {number} furthest
 */
export function paintHeat(distances, layer, furthest) {
  if (distances === shown.distances && layer === shown.layer) return;
  shown = { distances, layer, furthest };
  paint();
}

function paint() {
  const { distances, layer, furthest } = shown;
  // Setting its size also clears it.
  canvas.height = distances.length;
  canvas.width = distances[0]?.length ?? 0;
  const pen = canvas.getContext("2d");
  if (!pen) return;
  // Choosing a colour is slow, so the squares of each layer are filled together.
  const layers = Array.from({ length: layer + 1 }, () => new Path2D());
  for (const [row, entries] of distances.entries()) {
    for (const [col, moves] of entries.entries()) layers[moves]?.rect(col, row, 1, 1);
  }
  for (const [moves, squares] of layers.entries()) {
    pen.fillStyle = colourOf(moves / Math.max(furthest, 1));
    pen.fill(squares);
  }
}

/** @param {number} heat from 0 at the start to 1 at the furthest square */
function colourOf(heat) {
  const { lightness, chroma } = darkScheme.matches ? DARK : LIGHT;
  return `oklch(${lightness - DARKENING * heat} ${chroma} ${FIRST_HUE + HUE_TURN * heat})`;
}
