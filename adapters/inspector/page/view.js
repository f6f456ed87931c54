// Where the reader is in a run: the time, the stretch of it on show, and what is chosen.

import { countUpTo } from "./history.js";
import { Outline } from "./outline.js";

/** @import {Agent} from "./agent.js" */
/** @import {Run} from "./run.js" */
/** @import {Work} from "./work.js" */

const SHORTEST_STRETCH_S = 0.005;

export class View {
  time = 0;
  speed = 1;
  playing = false;
  /** It keeps to the end of a run that is still going on. */ following = false;
  /** @type {Agent | undefined} */ agent;
  /** @type {Work | undefined} */ work;
  outline = new Outline();
  /** @type {Map<string, number>} how many items of each long list are on show */ limits =
    new Map();
  /** @type {{from: number, length: number} | undefined} none for the whole run */ #zoom;

  /**
   * @param {Run} run
   * @param {() => void} changed asks for the page to be drawn again
   */
  constructor(run, changed) {
    this.run = run;
    this.changed = changed;
  }

  /** The stretch of time that the timeline shows. */
  get stretch() {
    return this.#zoom ?? { from: 0, length: Math.max(this.run.end, SHORTEST_STRETCH_S) };
  }

  /**
   * Moves with the clock.
   * @param {number} time
   */
  advance(time) {
    this.time = Math.min(Math.max(time, 0), this.run.end);
    const { from, length } = this.stretch;
    if (this.time < from || this.time > from + length) this.#show(this.time - length / 5, length);
    this.changed();
  }

  /**
   * Goes where the reader asks.
   * @param {number} time
   */
  seek(time) {
    this.following = false;
    this.advance(time);
  }

  /**
   * Stops at the next or the previous moment at which something happens.
   * @param {1 | -1} direction
   */
  step(direction) {
    const { moments, end } = this.run;
    const past = countUpTo(moments, this.time);
    const previous = moments[past - 1] === this.time ? past - 2 : past - 1;
    this.playing = false;
    this.seek(direction > 0 ? (moments[past] ?? end) : (moments[previous] ?? 0));
  }

  togglePlay() {
    this.playing = !this.playing && !this.following;
    this.seek(this.playing && this.time >= this.run.end ? 0 : this.time);
  }

  /**
   * @param {number} factor by which the stretch on show grows
   * @param {number} [fixed] the time that stays where it is
   */
  zoom(factor, fixed = this.time) {
    const { from, length } = this.stretch;
    const scaled = Math.max(length * factor, SHORTEST_STRETCH_S);
    this.#show(fixed - ((fixed - from) * scaled) / length, scaled);
    this.changed();
  }

  /** @param {number} part of the stretch on show, by which it moves */
  pan(part) {
    const { from, length } = this.stretch;
    this.#show(from + part * length, length);
    this.changed();
  }

  /**
   * @param {number} from
   * @param {number} length
   */
  #show(from, length) {
    const latest = this.run.end - length;
    this.#zoom = latest > 0 ? { from: Math.max(0, Math.min(from, latest)), length } : undefined;
  }

  /** @param {{agent?: Agent, work?: Work}} choice */
  choose({ agent, work }) {
    this.agent = agent;
    this.work = work;
    this.limits.clear();
    if (agent && !this.outline.at(this.run, this.time).branches.has(agent))
      this.outline.reveal(agent, this.time);
    this.changed();
  }
}
