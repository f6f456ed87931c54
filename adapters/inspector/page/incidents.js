// What befalls an agent apart from its work: the marks on its timeline, its condition, and whom it
// cannot reach.

import { entryOf, Series } from "./history.js";
import { valueText } from "./words.js";

/** @import {Agent} from "./agent.js" */
/** @import {TraceEvent} from "./reader.js" */
/** @import {Run} from "./run.js" */

/** The joins that an agent starts with are no news. On a real host they take a moment. */
const START_UP_S = 0.1;
const RESTARTED = "its host restarted";

/** What each fault of a host does to the agents on it, and the condition that it leaves them in. */
const HOST_FAULTS = new Map([
  ["crash", { text: "its host crashed", condition: "crashed" }],
  ["restart", { text: RESTARTED }],
  ["pause", { text: "its host was paused", condition: "paused" }],
  ["resume", { text: "its host resumed" }],
]);

/**
 * Contact that is made for the first time is no news.
 * @param {Agent} agent
 * @param {TraceEvent} event
 */
function describeContact({ contacts }, { contact, peer }) {
  if (contact === "lost") return `lost contact with ${peer}`;
  if (contact === "gone") return `gave ${peer} up, and withdrew its facts`;
  return contact === "made" && contacts.has(peer) ? `regained contact with ${peer}` : undefined;
}

/**
 * @param {Agent} agent
 * @param {TraceEvent} event
 * @returns {string | undefined}
 */
function describeIncident(agent, event) {
  const { t, group, reason, note, detail } = event;
  switch (event.event) {
    case "joined":
      return t > (agent.condition.times.at(-1) ?? 0) + START_UP_S ? `joined ${group}` : undefined;
    case "join_refused":
      return `could not join ${group}: ${reason}`;
    case "left":
      return `left ${group}`;
    case "formed":
      return `formed a coalition of ${valueText(event.by)} for ${event.task}`;
    case "dissolved":
      return `dissolved its coalition for ${event.task}`;
    case "agent_gone":
      return "was destroyed";
    case "trace ended":
      return "its host stopped";
    case "contact":
      return describeContact(agent, event);
    case "note":
      return note === "move" ? undefined : `${note} ${valueText(detail ?? "")}`.trim();
  }
  return undefined;
}

/**
 * @param {Agent} agent
 * @param {TraceEvent} event
 */
export function noteIncident(agent, event) {
  const { t } = event;
  const text = describeIncident(agent, event);
  if (text) agent.incidents.push({ t, text });
  switch (event.event) {
    case "agent":
      if (agent.condition.times.length > 0) {
        agent.vanish(event, "it started again");
        if (agent.incidents.at(-1)?.text !== RESTARTED)
          agent.incidents.push({ t, text: "started again" });
      }
      agent.condition.add(t, undefined);
      break;
    case "agent_gone":
      agent.condition.add(t, "destroyed");
      break;
    case "trace ended":
      agent.vanish(event, "its host stopped");
      agent.condition.add(t, "host stopped");
      break;
    case "contact":
      entryOf(agent.contacts, event.peer, () => new Series()).add(t, event.contact);
  }
}

/**
 * A simulated fault names hosts, and befalls the agents on them. A link is cut one way at a time.
 * @param {Run} run
 * @param {TraceEvent} event
 */
export function noteFault(run, event) {
  const { t, fault, host, peer_host: peer } = event;
  const agents = run.agents.filter((agent) => agent.home === host);
  const effect = HOST_FAULTS.get(fault);
  if (fault === "cut" || fault === "heal") {
    const text = `its link to ${peer} was ${fault === "cut" ? "cut" : "healed"}`;
    entryOf(run.cuts, `${host}\n${peer}`, () => new Series()).add(t, fault === "cut");
    for (const agent of agents) agent.incidents.push({ t, text });
  } else if (effect) {
    for (const agent of agents) {
      if (fault === "crash") agent.vanish(event, effect.text);
      agent.incidents.push({ t, text: effect.text });
      agent.condition.add(t, effect.condition);
    }
  }
}

/**
 * What is wrong between two agents, if anything: what the network does, and what they have noticed.
 * @param {Run} run
 * @param {Agent} one
 * @param {Agent} other
 * @param {number} time
 */
export function troubleBetween({ cuts }, one, other, time) {
  /** @type {(a: Agent, b: Agent) => boolean} */
  const isCut = (a, b) => cuts.get(`${a.home}\n${b.home}`)?.at(time) ?? false;
  /** @type {(a: Agent, b: Agent) => boolean} */
  const misses = (a, b) => (a.contacts.get(b.name)?.at(time) ?? "made") !== "made";
  const ways = Number(isCut(one, other)) + Number(isCut(other, one));
  const troubles = [
    ways > 0 && (ways === 2 ? "cut" : "cut one way"),
    (misses(one, other) || misses(other, one)) && "no contact",
  ];
  return troubles.filter(Boolean).join(", ");
}
