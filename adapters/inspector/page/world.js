// The map, and where vehicles and targets are on it, from the world's notes.

import { entryOf, Series } from "./history.js";

/** @import {TraceEvent} from "./reader.js" */
/** @typedef {[number, number]} Point */
/** @typedef {{t: number, position: Point, to: Point, takes: number, vertex?: number}} Motion */

const MOST_VERTICES = 1 << 21;
const MOST_CELLS = 1 << 24;

/**
 * Any program can make a note of any name, so a note's detail is checked before it is used.
 * @param {any} list
 * @param {number} length
 */
function isNumbers(list, length) {
  return Array.isArray(list) && list.length === length && list.every(Number.isFinite);
}

/**
 * @param {any} list
 * @param {number} length
 * @returns {number[][]}
 */
function rowsOf(list, length) {
  return Array.isArray(list) ? list.filter((row) => isNumbers(row, length)) : [];
}

/**
 * @param {Motion} motion
 * @param {number} time
 * @returns {Point}
 */
export function placeOf({ t, position, to, takes }, time) {
  const part = takes > 0 ? Math.min(1, (time - t) / takes) : 1;
  return [position[0] + (to[0] - position[0]) * part, position[1] + (to[1] - position[1]) * part];
}

export class World {
  /** @type {number[][]} `[x, y, length]` */ runs = [];
  /** @type {number[]} */ xs = [];
  /** @type {number[]} */ ys = [];
  /** @type {number[][]} */ ways = [];
  vertexCount = 0;
  bounds = { left: Infinity, right: -Infinity, low: Infinity, high: -Infinity };
  /** @type {Map<string, number[]>} */ areas = new Map();
  /** @type {Map<string, Series<Motion>>} */ vehicles = new Map();
  /** @type {Map<string, Series<Motion>>} */ targets = new Map();
  /** @type {Map<string, number>} */ spotted = new Map();
  /** @type {Map<string, number>} */ captured = new Map();
  /** @type {Map<number, Series<number>>} when each vertex was left */ #departures = new Map();
  /** The longest time between two visits to a vertex. */ longestAbsence = 0;

  get exists() {
    return this.bounds.left < Infinity;
  }

  get isGrid() {
    const { left, right, low, high } = this.bounds;
    const fits = (right - left + 1) * (high - low + 1) <= MOST_CELLS;
    return fits && this.runs.length > 0 && 2 * this.runs.length <= this.xs.length;
  }

  /** @param {TraceEvent} event a note */
  add(event) {
    const { note, detail, t } = event;
    if (note === "map" && this.vertexCount === 0) this.#lay(detail);
    else if (note === "move" && isNumbers(detail?.position, 2)) this.#move(event);
    else if (note === "area" && Array.isArray(detail?.vertices))
      this.areas.set(String(detail.name), detail.vertices.filter(Number.isInteger));
    else if (note === "spotted" && !this.spotted.has(detail)) this.spotted.set(detail, t);
    else if (note === "captured") this.captured.set(detail, t);
  }

  /** @param {any} detail */
  #lay(detail) {
    this.vertexCount = Number(detail?.vertices) || 0;
    this.runs = rowsOf(detail?.runs, 3);
    for (const [x, y, length] of this.runs) {
      for (let i = 0; i < length && this.xs.length < MOST_VERTICES; i++) {
        this.xs.push(x + i);
        this.ys.push(y);
        this.#include([x + i, y]);
      }
    }
    this.ways = rowsOf(detail?.ways, 2);
  }

  /** @param {Point} point */
  #include({ 0: x, 1: y }) {
    const { bounds } = this;
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x);
    bounds.low = Math.min(bounds.low, y);
    bounds.high = Math.max(bounds.high, y);
  }

  /** @param {TraceEvent} event */
  #move({ t, agent, detail }) {
    const { position, vertex } = detail;
    const to = isNumbers(detail.to, 2) ? detail.to : position;
    const movers = agent ? this.vehicles : this.targets;
    const track = entryOf(movers, String(agent ?? detail.target), () => new Series());
    const last = track.values.at(-1);
    const arrived = last?.to[0] === position[0] && last?.to[1] === position[1];
    if (agent && arrived && last?.vertex !== undefined) {
      const departures = entryOf(this.#departures, last.vertex, () => new Series());
      const arrival = last.t + last.takes;
      this.longestAbsence = Math.max(this.longestAbsence, arrival - (departures.at(t) ?? 0));
      departures.add(t, t);
    }
    track.add(t, { t, position, to, takes: Number(detail.takes) || 0, vertex });
    this.#include(position);
    this.#include(to);
  }

  /**
   * The time since each vertex was last visited. One that is left out has been idle from the start.
   * @param {number} time
   */
  idleness(time) {
    /** @type {Map<number, number>} */ const idleness = new Map();
    for (const [vertex, departures] of this.#departures) {
      const left = departures.at(time);
      if (left !== undefined) idleness.set(vertex, time - left);
    }
    for (const track of this.vehicles.values()) {
      const motion = track.at(time);
      if (motion?.vertex !== undefined && time >= motion.t + motion.takes)
        idleness.set(motion.vertex, 0);
    }
    return idleness;
  }

  /**
   * The mean and the worst idleness of the whole map and of each area, at one time.
   * @param {number} time
   * @param {Map<number, number>} idleness
   */
  areaFigures(time, idleness) {
    /**
     * @param {string} name
     * @param {number[]} visited the idleness of those of its vertices that have any
     * @param {number} count
     */
    const figures = (name, visited, count) => ({
      name,
      mean: visited.reduce((sum, idle) => sum + idle, (count - visited.length) * time) / count,
      worst: visited.reduce((a, b) => Math.max(a, b), count > visited.length ? time : 0),
    });
    const areas = [...this.areas].map(([name, vertices]) => {
      const visited = [...new Set(vertices)].map((vertex) => idleness.get(vertex) ?? time);
      return figures(name, visited, visited.length);
    });
    return this.vertexCount
      ? [figures("all", [...idleness.values()], this.vertexCount), ...areas]
      : [];
  }
}
