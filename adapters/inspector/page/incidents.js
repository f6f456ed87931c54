// What befalls an agent apart from its work: the marks on its timeline, and its condition.

import { valueText } from "./words.js";

/** @import {Agent} from "./agent.js" */
/** @import {TraceEvent} from "./reader.js" */
/** @import {Run} from "./run.js" */

/**
 * @param {TraceEvent} event
 * @returns {string | undefined}
 */
function describeIncident({ event, t, group, reason, note, detail }) {
  switch (event) {
    case "joined":
      return t > 0 ? `joined ${group}` : undefined;
    case "join_refused":
      return `could not join ${group}: ${reason}`;
    case "left":
      return `left ${group}`;
    case "agent_gone":
      return "was destroyed";
    case "trace ended":
      return "its host's trace ends";
    case "note":
      return note === "move" ? undefined : `${note} ${valueText(detail ?? "")}`.trim();
  }
  return undefined;
}

/**
 * @param {Run} run
 * @param {Agent} agent
 * @param {TraceEvent} event
 */
export function noteIncident(run, agent, event) {
  const { t } = event;
  const text = describeIncident(event);
  if (text) agent.incidents.push({ t, text });
  switch (event.event) {
    case "agent":
      if (agent.condition.times.length > 0) {
        agent.vanish(event, "it started again");
        agent.incidents.push({ t, text: "started again" });
      }
      agent.condition.add(t, undefined);
      break;
    case "agent_gone":
      agent.condition.add(t, "destroyed");
      break;
    case "trace ended":
      agent.vanish(event, "its host's trace ends");
      agent.condition.add(t, "host stopped");
  }
}
