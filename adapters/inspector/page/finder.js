// The list of tasks, and the search that also finds agents.

import { byId, html, patch } from "./dom.js";
import { hueOf } from "./palette.js";
import { agentLinks, aside, paged, stateBadge, stateOf } from "./parts.js";
import { grouped, seconds } from "./words.js";

/** @import {View} from "./view.js" */
/** @import {Work} from "./work.js" */

const STATES = ["waiting", "running", "ended"];

/**
 * @param {View} view
 * @param {Work} work
 * @param {boolean} tabbable
 */
function taskRow({ run, time, work: chosen }, work, tabbable) {
  const attributes = {
    class: `row ${hueOf(run, work.task)}`,
    tabindex: tabbable ? 0 : -1,
    title: work.task,
    "data-do": "task",
    "data-of": work.index,
    "data-rove": "",
    "aria-current": work === chosen,
  };
  return html(
    "button",
    attributes,
    html("span", { class: "what" }, work.task),
    aside(work.owner ?? "", " ", seconds(work.began, 1)),
    stateBadge(stateOf(work, time)),
  );
}

/** @param {View} view */
export function drawFinder(view) {
  const { run, time } = view;
  const sought = /** @type {HTMLInputElement} */ (byId("search")).value.trim().toLowerCase();
  const matches = (/** @type {string} */ text) => text.toLowerCase().includes(sought);
  const found = sought ? run.works.filter((work) => matches(work.task)) : run.works;
  const states = found.map((work) => work.standing.at(time)?.state);
  for (const state of STATES)
    patch(byId(`count-${state}`), grouped(states.filter((one) => one === state).length));
  patch(byId("count-all"), grouped(found.length));

  const state = byId("states").querySelector(":checked")?.getAttribute("value");
  const works = state === "all" ? found : found.filter((_, index) => states[index] === state);
  const [shown, more] = paged(view, "tasks", works, 40);
  const tabStop = view.work && shown.includes(view.work) ? view.work : shown[0];
  const agents = sought ? run.agents.map((agent) => agent.name).filter(matches) : [];
  patch(byId("found-agents"), agents.length > 0 && [aside("Agents: "), agentLinks(run, agents)]);
  patch(
    byId("tasks"),
    shown.map((work) => taskRow(view, work, work === tabStop)),
    shown.length === 0 ? html("p", { class: "aside" }, "No such tasks.") : more,
  );
}
