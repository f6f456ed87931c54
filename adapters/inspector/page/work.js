// One piece of work, through all its placements and at every level.

import { Series } from "./history.js";

/** @import {TraceEvent} from "./reader.js" */
/** @typedef {{state: "waiting" | "running" | "ended", since: number, reason?: string, outcome?: string}} Standing */

export class Work {
  /** @type {TraceEvent[]} */ events = [];
  /** @type {TraceEvent | undefined} absent if its owner's trace is */ wanted;
  /** @type {TraceEvent[]} the stops of other work that made room for it */ displaced = [];
  /** @type {Series<Standing>} */ standing = new Series();
  /** @type {Set<string>} who holds an instruction for it, by the latest event */ #holders =
    new Set();
  /** The instructions that its owner has out, whose holders may be in a trace that is not here. */
  #instructions = 0;

  /**
   * @param {number} index its place in the run's list
   * @param {TraceEvent} first
   */
  constructor(index, first) {
    this.index = index;
    this.task = first.task;
    this.priority = first.priority;
    this.began = first.t;
  }

  /** @param {TraceEvent} event */
  add(event) {
    this.events.push(event);
    if (event.event === "wanted") this.wanted ??= event;
    if (event.event === "started") this.#holders.add(event.agent);
    if (event.event === "ended") this.#holders.delete(event.agent);
    if (event.agent === this.wanted?.agent && !event.reserve) {
      if (event.event === "issued") this.#instructions++;
      if (event.event === "reported") this.#instructions--;
    }
    this.#settle(event);
  }

  /**
   * An agent has gone without a report.
   * @param {TraceEvent} event
   */
  lose(event) {
    if (this.#holders.delete(event.agent) || event.agent === this.wanted?.agent)
      this.add({ ...event, event: "ended", outcome: "lost", owned: event.agent === this.owner });
  }

  /** A time by which its first placing, if it began at once, has reached those who do it. */
  get settled() {
    const first = this.events.filter(({ t, event }) => t < this.began + 1 && event === "started");
    return first.at(-1)?.t ?? this.began;
  }

  get owner() {
    return this.wanted?.agent;
  }

  /** @param {TraceEvent} event */
  #settle(event) {
    const { t, reason, outcome } = event;
    const last = this.standing.values.at(-1);
    const placed = this.#holders.size > 0 || this.#instructions > 0;
    if (last?.state === "ended" && this.wanted) return;
    if (event.event === "ended" && (event.owned || (!this.wanted && !placed)))
      this.standing.add(t, { state: "ended", since: t, reason, outcome });
    else if (placed && last?.state !== "running")
      this.standing.add(t, { state: "running", since: t });
    else if (!placed && event.event === "waiting")
      this.standing.add(t, {
        state: "waiting",
        since: last?.state === "waiting" ? last.since : t,
        reason,
      });
    else if (!placed && (!last || last.state === "running"))
      this.standing.add(t, { state: "waiting", since: t });
  }
}
