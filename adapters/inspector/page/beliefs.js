// Merges facts from their sources as the kit does, so that any agent's beliefs can be shown at any
// time, and not only those that a hook happened to carry.

import { entryOf } from "./history.js";

/** @import {Agent} from "./agent.js" */
/** @import {TraceEvent, Value} from "./reader.js" */
/** @import {Run} from "./run.js" */

/** @param {unknown} value */
function rankOfKind(value) {
  return ["boolean", "number", "string", "object"].indexOf(typeof value);
}

/**
 * The order of ckit_compare(), but that compounds go by their text.
 * @param {any} a
 * @param {any} b
 * @returns {number}
 */
function compareValues(a, b) {
  if (typeof a !== typeof b) return rankOfKind(a) - rankOfKind(b);
  if (!Array.isArray(a) || !Array.isArray(b)) return a < b ? -1 : a > b ? 1 : 0;
  return a.reduce((order, item, i) => order || compareValues(item, b[i]), a.length - b.length);
}

/**
 * Stamps are whole numbers that may be too long for a float, so they are compared as digits.
 * @param {TraceEvent} a
 * @param {TraceEvent} b
 */
function compareStamps(a, b) {
  return compareValues(String(a.stamp).padStart(20), String(b.stamp).padStart(20));
}

/** @param {unknown[]} values */
function commonest(values) {
  /** @type {Map<string, {value: unknown, votes: number}>} */ const tally = new Map();
  for (const value of values)
    entryOf(tally, JSON.stringify(value), () => ({ value, votes: 0 })).votes++;
  return [...tally.values()].sort((a, b) => b.votes - a.votes || compareValues(a.value, b.value))[0]
    .value;
}

/**
 * @param {string} merge
 * @param {TraceEvent[]} sources at least one
 * @returns {unknown} nothing for a merge that only the program knows
 */
function mergeOf(merge, sources) {
  const values = sources.map((source) => source.value);
  const sum = () => values.reduce((/** @type {number} */ total, value) => total + Number(value), 0);
  /** @param {(a: TraceEvent, b: TraceEvent) => number} order */
  const greatest = (order) =>
    sources.reduce((a, b) => ((order(a, b) || compareValues(a.value, b.value)) > 0 ? a : b)).value;
  switch (merge) {
    case "latest":
      return greatest((a, b) => compareStamps(a, b) || compareValues(a.agent, b.agent));
    case "own":
      return greatest((a, b) => compareValues(a.agent, b.agent));
    case "max":
    case "any":
      return greatest(() => 0);
    case "min":
    case "all":
      return greatest((a, b) => compareValues(b.value, a.value));
    case "sum":
      return sum();
    case "mean":
      return sum() / values.length;
    case "count":
      return values.length;
    case "vote":
      return commonest(values);
  }
  return sources.length === 1 ? values[0] : undefined;
}

/**
 * A term's text up to its arguments.
 * @param {string} term
 */
export function nameOfTerm(term) {
  return /^"(?:[^"\\]|\\.)*"|^[^(]*/.exec(term)?.[0] ?? term;
}

/**
 * The `fact` events in force, at and below an agent, by key.
 * @param {Agent} agent
 * @param {number} time
 */
export function sourcesAt(agent, time) {
  /** @type {Map<string, TraceEvent[]>} */ const sources = new Map();
  for (const { facts } of agent.family(time)) {
    for (const [key, roles] of facts) {
      for (const values of roles.values()) {
        const told = values.at(time);
        if (told) entryOf(sources, key, () => []).push(told);
      }
    }
  }
  return sources;
}

/**
 * What an agent believes. `value` is what a fresh ask would give; `hooked` is what a hook of its own
 * has brought it so far, which lags while news is on its way.
 * @param {Run} run
 * @param {Agent} agent
 * @param {number} time
 */
export function beliefsAt(run, agent, time) {
  const sourcesByKey = sourcesAt(agent, time);
  /** @type {Map<string, Value>} */ const hooked = new Map();
  for (const hook of agent.hooks.at(time)) {
    for (const [key, values] of hook.via || hook.test ? [] : hook.beliefs) {
      const value = values.at(time);
      if (value === undefined) continue;
      hooked.set(key, value);
      entryOf(sourcesByKey, key, () => []);
    }
  }
  return [...sourcesByKey].map(([key, sources]) => {
    const merge = run.merges.get(nameOfTerm(key)) ?? "latest";
    const value = sources.length > 0 ? mergeOf(merge, sources) : undefined;
    return { key, merge, sources, value, hooked: hooked.get(key) };
  });
}
