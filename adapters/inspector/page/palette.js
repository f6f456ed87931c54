// The style sheet's colours, for canvases, and the colour of each task.

/** @import {Run} from "./run.js" */

const HUE_COUNT = 8;

/** @type {Map<string, string>} */
const colours = new Map();

/** @param {string} name of a custom property, without its dashes */
export function colour(name) {
  if (!colours.has(name))
    colours.set(name, getComputedStyle(document.body).getPropertyValue(`--${name}`));
  return colours.get(name) ?? "";
}

/**
 * A colour as the three low bytes of a pixel in an ImageData. The style sheet writes each as #rrggbb.
 * @param {string} name
 */
export function pixelOf(name) {
  const [red, green, blue] = colour(name).match(/\w\w/g) ?? [];
  return parseInt(`${blue}${green}${red}`, 16);
}

/** Call it when the theme changes. */
export function forgetColours() {
  colours.clear();
}

/**
 * The name of a task's colour, which is both a class and a custom property.
 * @param {Run} run
 * @param {string} task
 */
export function hueOf(run, task) {
  return `hue${(run.hues.get(task) ?? 0) % HUE_COUNT}`;
}
