// What a chosen agent is, does, believes, listens for and offers, at the present time.

import { beliefsAt, nameOfTerm } from "./beliefs.js";
import { html } from "./dom.js";
import { entryOf } from "./history.js";
import { troubleBetween } from "./incidents.js";
import {
  agentLink,
  agentLinks,
  aside,
  listOf,
  section,
  stateBadge,
  stateOf,
  term,
  timeLink,
  workLink,
} from "./parts.js";
import { counted, shareText, valueText } from "./words.js";

/** @import {Agent, Hook} from "./agent.js" */
/** @import {View} from "./view.js" */

/**
 * @param {View} view
 * @param {Agent} agent
 */
function placeInHierarchy(view, agent) {
  const { run, time } = view;
  const [superiors, members] = [agent.superiors, agent.members].map((spans) =>
    spans.at(time).map((span) => span.agent.name),
  );
  const roles = agent.roles
    .at(time)
    .map(({ role, slots = 1 }) => `${role} (${counted(slots, "slot")})`);
  const troubles = [...agent.superiors.at(time), ...agent.members.at(time)]
    .map(({ agent: other }) => [other.name, troubleBetween(run, agent, other, time)])
    .filter(([, trouble]) => trouble);
  /** @type {[string, import("./dom.js").Content][]} */
  const facts = [
    ["State", agent.condition.at(time)],
    ["Under", superiors.length > 0 && agentLinks(run, superiors)],
    ["Members", members.length > 0 && agentLinks(run, members)],
    ["Roles", roles.join(", ")],
    ["Host", agent.host],
    [
      "Links",
      troubles.length > 0 &&
        listOf(view, "links", troubles, ([name, trouble]) => [
          agentLink(run, name),
          `: ${trouble}`,
        ]),
    ],
  ];
  return html(
    "dl",
    {},
    facts.map(([name, content]) => content && [html("dt", {}, name), html("dd", {}, content)]),
  );
}

/**
 * @param {View} view
 * @param {Agent} agent
 */
function workInHand(view, agent) {
  const { run, time } = view;
  return listOf(
    view,
    "work",
    agent.stints.at(time),
    (stint) => [
      workLink(run, stint.work),
      " ",
      stint.owned && [stateBadge(stateOf(stint.work, time)), " "],
      aside(
        [`priority ${stint.work.priority}`, shareText(stint, time)].filter(Boolean).join(", "),
        !stint.owned && stint.issuer && [", from ", agentLink(run, stint.issuer)],
      ),
    ],
    "Idle.",
  );
}

/**
 * @param {View} view
 * @param {ReturnType<typeof beliefsAt>[number]} belief
 */
function beliefEntry(view, { key, merge, sources, value, hooked }) {
  const shown = hooked ?? value;
  const lags =
    hooked !== undefined && value !== undefined && valueText(hooked) !== valueText(value);
  const origin =
    sources.length === 1 ? `from ${sources[0].agent}` : `${merge} of ${sources.length}`;
  const summary = html(
    "summary",
    {},
    term(shown === undefined ? key : `${key} = ${valueText(shown)}`),
    " ",
    aside(
      sources.length > 0 ? origin : "no source holds it now",
      hooked !== undefined && ", hooked",
      lags && `; its sources now give ${valueText(value)}`,
    ),
  );
  const list = listOf(view, `sources of ${key}`, sources, ({ agent, role, t, value: told }) => [
    agentLink(view.run, agent),
    role !== agent && aside(` (${role})`),
    " told ",
    term(valueText(told)),
    " at ",
    timeLink(t),
  ]);
  return html("details", {}, summary, list);
}

/**
 * @param {View} view
 * @param {Hook} hook
 */
function hookEntry({ run, time }, { pattern, test, via, beliefs }) {
  const held = [...beliefs].filter(([, values]) => values.at(time) !== undefined);
  const [key, values] = held[0] ?? [];
  return [
    term(test ?? pattern),
    " ",
    aside(
      via && ["through ", agentLink(run, via), ", "],
      "holds ",
      held.length === 1
        ? term(`${key} = ${valueText(values?.at(time))}`)
        : counted(held.length, "fact"),
    ),
  ];
}

/**
 * Its own roles' offers, then each that anybody below it makes.
 * @param {View} view
 * @param {Agent} agent
 */
function offerEntries({ run, time }, agent) {
  /** @type {Map<string, string[]>} */ const below = new Map();
  for (const member of agent.family(time).slice(1))
    for (const { task } of member.offers.at(time)) entryOf(below, task, () => []).push(member.name);
  const own = agent.offers
    .at(time)
    .map(({ task, role, price }) => () => [
      term(task),
      aside(
        role !== agent.name && ` by its role ${role}`,
        price !== undefined && ` at price ${valueText(price)}`,
      ),
    ]);
  const passed = [...below].map(([task, names]) => () => {
    const team = agent.teams.at(time).find((one) => one.task === nameOfTerm(task));
    const size = team && (team.min === team.max ? team.min : `${team.min} to ${team.max}`);
    return [
      term(task),
      aside(" by ", agentLinks(run, names, 4), team && `; takes a team of ${size}`),
    ];
  });
  return [...own, ...passed];
}

/**
 * @param {View} view
 * @param {Agent} agent
 */
export function dossierOf(view, agent) {
  const { run, time } = view;
  const watches = agent.watches.at(time);
  const incidents = agent.incidents.filter(({ t }) => t <= time).reverse();
  return [
    html("h2", {}, agent.name),
    placeInHierarchy(view, agent),
    section("Work", workInHand(view, agent)),
    section(
      "Beliefs",
      listOf(view, "beliefs", beliefsAt(run, agent, time), (one) => beliefEntry(view, one)),
    ),
    section(
      "Hooks",
      listOf(view, "hooks", agent.hooks.at(time), (hook) => hookEntry(view, hook)),
    ),
    watches.length > 0 &&
      section(
        "Watches",
        listOf(view, "watches", watches, ({ condition, role, via }) => [
          term(condition),
          aside(role !== agent.name && ` for ${role}`, via && [" through ", agentLink(run, via)]),
        ]),
      ),
    section(
      "Offers",
      listOf(view, "offers", offerEntries(view, agent), (entry) => entry()),
    ),
    incidents.length > 0 &&
      section(
        "Lately",
        listOf(view, "incidents", incidents, ({ t, text }) => [timeLink(t), ` ${text}`]),
      ),
  ];
}
