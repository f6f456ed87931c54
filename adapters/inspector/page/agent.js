// All that one agent is, does and knows over a run.

import { entryOf, Series, Spans } from "./history.js";

/** @import {TraceEvent, Value} from "./reader.js" */
/** @import {Work} from "./work.js" */

/**
 * A time during which an agent owns a piece of work, or holds an instruction for it.
 * @typedef {{work: Work, owned: boolean, lane: number, issuer?: string, outcome?: string,
 *   shares: Series<number[] | undefined>}} Stint
 */
/** @typedef {{pattern: string, test?: string, via?: string, beliefs: Map<string, Series<Value | undefined>>}} Hook */
/** @typedef {{t: number, text: string}} Incident */

/** Past this many stints at once, a timeline shows their number and not each one. */
export const MOST_LANES = 4;

export class Agent {
  /** @type {string | undefined} */ host;
  /** @type {Series<string | undefined>} such as "crashed"; nothing while it is well */
  condition = new Series();
  /** @type {Incident[]} */ incidents = [];
  /** @type {Map<string, Series<string>>} "made", "lost" or "gone", by an agent on another host */
  contacts = new Map();
  /** @type {Spans<{agent: Agent}>} */ superiors = new Spans();
  /** @type {Spans<{agent: Agent}>} */ members = new Spans();
  /** @type {Spans<{role: string, slots?: number}>} */ roles = new Spans();
  /** @type {Spans<{role: string, task: string, price?: Value}>} */ offers = new Spans();
  /** @type {Spans<{task: string, min: Value, max: Value}>} */ teams = new Spans();
  /** @type {Spans<Hook>} */ hooks = new Spans();
  /** @type {Spans<{role: string, condition: string, via?: string}>} */ watches = new Spans();
  /** @type {Spans<Stint>} */ stints = new Spans();
  /** @type {Map<string, Map<string, Series<TraceEvent | undefined>>>} by key, then by role */
  facts = new Map();
  lanes = 1;

  /**
   * @param {number} index its place in the run's list
   * @param {string} name
   */
  constructor(index, name) {
    this.index = index;
    this.name = name;
  }

  /** Its host, which has the agent's name if no other is given. */
  get home() {
    return this.host ?? this.name;
  }

  /** By the latest event. */
  get hasCrashed() {
    return this.condition.values.at(-1) === "crashed";
  }

  /** @param {TraceEvent} event */
  tell(event) {
    const roles = entryOf(this.facts, event.fact, () => new Map());
    entryOf(roles, event.role, () => new Series()).add(
      event.t,
      event.value === undefined ? undefined : event,
    );
  }

  /**
   * @param {Work} work
   * @param {TraceEvent} event `wanted` or `started`
   */
  beginStint(work, event) {
    const stint =
      this.stints.open.get(work) ??
      this.stints.begin(work, event.t, {
        work,
        owned: event.event === "wanted",
        lane: this.#freeLane(),
        issuer: event.issuer,
        shares: new Series(),
      });
    stint.shares.add(event.t, event.share);
    this.lanes = Math.max(this.lanes, stint.lane + 1);
  }

  /**
   * @param {Work} work
   * @param {TraceEvent} event
   */
  endStint(work, event) {
    if (this.stints.open.get(work)?.owned && !event.owned) return;
    const stint = this.stints.end(work, event.t);
    if (stint) stint.outcome = event.outcome;
  }

  #freeLane() {
    if (this.stints.open.size >= MOST_LANES) return MOST_LANES;
    const taken = [...this.stints.open.values()].map((stint) => stint.lane);
    let lane = 0;
    while (taken.includes(lane)) lane++;
    return lane;
  }

  /**
   * Takes away what one role had or, with none named, what all had.
   * @param {number} time
   * @param {string} [role]
   */
  dropRole(time, role) {
    for (const spans of [this.roles, this.offers, this.watches])
      spans.endAll(time, (span) => role === undefined || span.role === role);
    for (const roles of this.facts.values())
      for (const [name, values] of roles)
        if ((role === undefined || name === role) && values.values.at(-1))
          values.add(time, undefined);
  }

  /**
   * It stops without a word, and all that it held is lost.
   * @param {TraceEvent} event
   * @param {string} reason
   */
  vanish(event, reason) {
    this.dropRole(event.t);
    this.hooks.endAll(event.t);
    for (const stint of this.stints.open.values()) {
      stint.outcome = "lost";
      stint.work.lose({ ...event, agent: this.name, reason });
    }
    this.stints.endAll(event.t);
  }

  /**
   * What it works on, the highest priority first. Work of its own that waits is not among it.
   * @param {number} time
   */
  busyWith(time) {
    return this.stints
      .at(time)
      .filter((stint) => !stint.owned || stint.work.standing.at(time)?.state === "running")
      .sort((a, b) => b.work.priority - a.work.priority);
  }

  /**
   * Itself and everybody below it, each once: at a time or, with none, at any.
   * @param {number} [time]
   */
  family(time) {
    /** @type {Set<Agent>} */ const family = new Set([this]);
    for (const agent of family)
      for (const member of time === undefined ? agent.members.all : agent.members.at(time))
        family.add(member.agent);
    return [...family];
  }
}
