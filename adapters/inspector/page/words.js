// How names, numbers, times and outcomes are written.

/** @import {Stint} from "./agent.js" */

/** Control characters, and those that turn the direction of the text around them. */
const UNSHOWABLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** A sign for each state and outcome, so that colour is never the only one. */
export const SIGNS = new Map([
  ["coming", "·"],
  ["waiting", "◌"],
  ["running", "▸"],
  ["done", "✓"],
  ["failed", "✕"],
  ["refused", "⊘"],
  ["cancelled", "–"],
  ["preempted", "↯"],
  ["lost", "?"],
]);

/** @param {string} text */
export function showable(text) {
  return text.replace(UNSHOWABLE, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** @param {number} number */
export function grouped(number) {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {number} time
 * @param {number} [digits]
 */
export function seconds(time, digits = 3) {
  return `${time.toFixed(digits)} s`;
}

/**
 * @param {unknown} value
 * @returns {string}
 */
export function valueText(value) {
  if (Array.isArray(value)) return `[${value.map(valueText).join(", ")}]`;
  if (typeof value === "number" && !Number.isInteger(value))
    return String(Number(value.toPrecision(12)));
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/**
 * The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
 * @param {number} least
 */
export function roundStep(least) {
  const decade = 10 ** Math.floor(Math.log10(least));
  return decade * ([1, 2, 5].find((step) => step * decade >= least) ?? 10);
}

/**
 * @param {Stint} stint
 * @param {number} time
 */
export function shareText(stint, time) {
  const share = stint.shares.at(time);
  return share ? `part ${share[0]} of ${share[1]}` : "";
}
