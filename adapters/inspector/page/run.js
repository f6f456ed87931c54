// A whole run, built up from its events in order of time. The views only read it.

import { Agent } from "./agent.js";
import { entryOf, Series } from "./history.js";
import { noteFault, noteIncident } from "./incidents.js";
import { Work } from "./work.js";
import { World } from "./world.js";

/** @import {Id, TraceEvent} from "./reader.js" */
/** @typedef {{from: Agent, to: string, kind: string}} Message */

const WORK_EVENTS = new Set(
  "wanted waiting choice issued reported started ended share progress stopping formed dissolved".split(
    " ",
  ),
);

/** The simulator takes a crashed agent apart. Nobody else hears of that, so it keeps its place. */
const DISMANTLING = new Set(["left", "agent_gone", "reported", "ended"]);

export class Run {
  /** @type {Agent[]} */ agents = [];
  /** @type {Map<string, Agent>} */ agentsByName = new Map();
  /** @type {Work[]} */ works = [];
  /** @type {Map<Id, Work>} */ worksById = new Map();
  /** @type {Map<string, string>} by the name of a fact */ merges = new Map();
  /** @type {Series<Message>} */ messages = new Series();
  /** @type {Map<string, number[]>} the times of the messages of each kind */ kinds = new Map();
  /** @type {number[]} each time at which something other than movement happens */ moments = [];
  /** @type {Map<string, number>} a number for each task, in order of appearance */ hues =
    new Map();
  /** @type {Map<string, Series<boolean>>} by a host and, on a second line, the one it sends to */
  cuts = new Map();
  world = new World();
  eventCount = 0;
  end = 0;
  /** False for what `ckit run --json` prints, whose hierarchy has to be guessed from who issues. */
  isFull = false;

  /** @param {string} name */
  agentNamed(name) {
    return entryOf(this.agentsByName, name, () => {
      const agent = new Agent(this.agents.length, name);
      this.agents.push(agent);
      return agent;
    });
  }

  /** @param {TraceEvent} event no earlier than the last */
  add(event) {
    this.eventCount++;
    this.end = Math.max(this.end, event.t);
    const isRoutine = event.note === "move" || event.event === "crossing";
    if (!isRoutine && this.moments.at(-1) !== event.t) this.moments.push(event.t);
    if (event.event === "merge") this.merges.set(event.fact, event.merge);
    if (event.event === "note") this.world.add(event);
    if (event.event === "fault") noteFault(this, event);
    if (typeof event.agent !== "string") return;
    const agent = this.agentNamed(event.agent);
    if (agent.hasCrashed && DISMANTLING.has(event.event)) return;
    if (event.event === "message") this.#addMessage(agent, event);
    else if (WORK_EVENTS.has(event.event)) this.#addWork(agent, event);
    else {
      noteIncident(agent, event);
      this.#addOrganisation(agent, event);
      this.#addKnowledge(agent, event);
    }
  }

  /**
   * @param {Agent} from
   * @param {TraceEvent} event
   */
  #addMessage(from, { t, to, kind }) {
    this.messages.add(t, { from, to, kind });
    entryOf(this.kinds, kind, () => []).push(t);
  }

  /**
   * @param {Agent} agent
   * @param {TraceEvent} event
   */
  #addWork(agent, event) {
    const work = entryOf(this.worksById, event.work, () => {
      this.works.push(new Work(this.works.length, event));
      entryOf(this.hues, event.task, () => this.hues.size);
      return this.works[this.works.length - 1];
    });
    work.add(event);
    noteIncident(agent, event);
    if (event.event === "wanted" || event.event === "started") agent.beginStint(work, event);
    if (event.event === "share") agent.stints.open.get(work)?.shares.add(event.t, event.share);
    if (event.event === "ended") agent.endStint(work, event);
    if (event.event === (this.isFull ? "stopping" : "ended") && event.cause !== undefined)
      this.worksById.get(event.cause)?.displaced.push(event);
    if (!this.isFull && event.event === "started" && event.issuer && event.issuer !== agent.name)
      this.#join(agent, String(event.issuer), event.t);
  }

  /**
   * @param {Agent} member
   * @param {string} name
   * @param {number} time
   */
  #join(member, name, time) {
    const group = this.agentNamed(name);
    if (group.members.open.has(member)) return;
    group.members.begin(member, time, { agent: member });
    member.superiors.begin(group, time, { agent: group });
  }

  /**
   * @param {Agent} member
   * @param {Agent} group
   * @param {number} time
   */
  #leave(member, group, time) {
    group.members.end(member, time);
    member.superiors.end(group, time);
  }

  /**
   * @param {Agent} agent
   * @param {TraceEvent} event
   */
  #addOrganisation(agent, event) {
    const { t, role, task } = event;
    switch (event.event) {
      case "agent":
        this.isFull = true;
        agent.host = event.host;
        // One that has restarted is a member only of what it joins afresh.
        for (const group of agent.superiors.open.values()) this.#leave(agent, group.agent, t);
        break;
      case "joined":
        this.#join(agent, event.group, t);
        break;
      case "left":
        this.#leave(agent, this.agentNamed(event.group), t);
        break;
      case "role":
        agent.roles.begin(role, t, { role, slots: event.slots });
        break;
      case "role_gone":
        agent.dropRole(t, role);
        break;
      case "offer":
        agent.offers.begin(`${role}\n${task}`, t, { role, task, price: event.price });
        break;
      case "withdrawn":
        agent.offers.end(`${role}\n${task}`, t);
        break;
      case "team":
        agent.teams.begin(task, t, { task, min: event.min, max: event.max });
    }
  }

  /**
   * @param {Agent} agent
   * @param {TraceEvent} event
   */
  #addKnowledge(agent, event) {
    const { t, id, via, role, pattern, test } = event;
    switch (event.event) {
      case "fact":
        agent.tell(event);
        break;
      case "hook":
        agent.hooks.begin(id, t, { pattern, test, via, beliefs: new Map() });
        break;
      case "unhook":
        agent.hooks.end(id, t);
        break;
      case "belief": {
        const beliefs = agent.hooks.open.get(id)?.beliefs;
        if (beliefs) entryOf(beliefs, event.fact, () => new Series()).add(t, event.value);
        break;
      }
      case "watch":
        agent.watches.begin(id, t, { role, condition: event.watch, via });
        break;
      case "unwatch":
        agent.watches.end(id, t);
    }
  }
}
