// Why a chosen task exists, and why it is where it is.

import { html } from "./dom.js";
import { hueOf } from "./palette.js";
import {
  agentLink,
  agentLinks,
  aside,
  listOf,
  paged,
  section,
  stateBadge,
  stateOf,
  term,
  timeLink,
  workLink,
} from "./parts.js";
import { byMoment, causingFacts, placingsOf, servedWork, whoCould } from "./reasons.js";
import { valueText } from "./words.js";

/** @import {Candidate, TraceEvent} from "./reader.js" */
/** @import {View} from "./view.js" */
/** @import {Work} from "./work.js" */

const RULES = new Map([
  ["only", "nobody else could take it"],
  ["preferred", "it is the preferred one"],
  ["idle", "the idle go before the busy"],
  ["price", "the lowest price wins"],
  ["displaces", "it displaces the least"],
  ["name", "a tie goes by name"],
]);

/**
 * @param {View} view
 * @param {TraceEvent} ending of an instruction, which its issuer has not heard of
 */
function lossUnderWay({ run }, { agent, t, reason }) {
  return html(
    "p",
    {},
    ["It stopped on ", agentLink(run, agent), " at ", timeLink(t), reason && `: ${reason}`],
    ". Its issuer has not heard, and waits until it can be sure.",
  );
}

/**
 * @param {View} view
 * @param {Work} work
 */
function presentState(view, work) {
  const { run, time } = view;
  const standing = work.standing.at(time);
  if (!standing) return [html("p", {}, "It is not wanted until ", timeLink(work.began), ".")];
  const { state, since, outcome, reason } = standing;
  if (state === "ended")
    return [
      html("p", {}, `It ended ${outcome} at `, timeLink(since), reason && `: ${reason}`, "."),
    ];
  if (state === "running") {
    const holders = run.agents
      .filter((agent) => agent.stints.at(time).some((stint) => stint.work === work))
      .filter((agent) => agent.members.at(time).length === 0);
    const names = holders.map((agent) => agent.name);
    const last = work.events.filter(({ t }) => t <= time).at(-1);
    if (names.length === 0 && last?.event === "ended" && last.outcome === "lost")
      return [lossUnderWay(view, last)];
    const where =
      names.length > 0 ? ["It runs on ", ...agentLinks(run, names)] : ["It is handed down"];
    return [html("p", {}, where, ", placed at ", timeLink(since), ".")];
  }
  const able = whoCould(run, work, time);
  return [
    html("p", {}, "It has waited since ", timeLink(since), `: ${reason ?? "it is being placed"}.`),
    able.length > 0 &&
      listOf(view, "able", able, ({ agent, busy }) => [
        agentLink(run, agent.name),
        busy
          ? [" is on ", workLink(run, busy), ` at priority ${busy.priority}`]
          : ` is ${agent.condition.at(time) ?? "idle"}`,
      ]),
  ];
}

/**
 * @param {View} view
 * @param {Work} work
 */
function cause(view, { wanted, priority }) {
  if (!wanted) return [aside("The trace of the agent that wants it is not here.")];
  const { run } = view;
  const { agent, role, when, actuator, prefer, goal, desire, t } = wanted;
  const served = servedWork(run, wanted);
  const facts = when ? causingFacts(run, wanted) : [];
  const sentence = html(
    "p",
    {},
    desire ? "A desire of " : goal ? "A goal of " : "An action of ",
    agentLink(run, agent),
    role && role !== agent && ` (role ${role})`,
    when
      ? [" fired at ", timeLink(t), " because ", term(when), " held"]
      : [" began at ", timeLink(t)],
    served && [", to serve ", workLink(run, served)],
    `. Its priority is ${priority}`,
    actuator && [prefer ? ", and it prefers " : ", and it must go to ", agentLink(run, actuator)],
    ".",
  );
  return [
    sentence,
    facts.length > 0 &&
      listOf(view, "causes", facts, (told) => [
        agentLink(run, told.agent),
        " told ",
        term(told.value === true ? told.fact : `${told.fact} = ${valueText(told.value)}`),
        " at ",
        timeLink(told.t),
      ]),
  ];
}

/** @param {number} price */
function priceText(price) {
  return `price ${Math.abs(price) < 1 ? Number(Number(price).toPrecision(3)) : Math.round(price * 1e3) / 1e3}`;
}

/** @param {Candidate} candidate */
function availability({ idle, displaces, preferred }) {
  const busy = displaces === undefined ? "can be spared" : `busy at priority ${displaces}`;
  return (idle ? "idle" : busy) + (preferred ? ", preferred" : "");
}

/**
 * @param {View} view
 * @param {TraceEvent} choice
 * @param {number} index
 */
function choiceTable(view, { agent, t, candidates = [], taken, rule }, index) {
  const [shown, more] = paged(view, `candidates ${index}`, candidates, 6);
  const rows = shown.map((candidate, rank) =>
    html(
      "tr",
      { class: rank < taken ? "taken" : "" },
      html("td", { "aria-label": rank < taken ? "chosen" : "not chosen" }, rank < taken && "✓"),
      html("th", { scope: "row" }, agentLink(view.run, candidate.name)),
      html("td", {}, availability(candidate)),
      html("td", {}, candidate.price !== undefined && priceText(candidate.price)),
    ),
  );
  const caption = [
    agentLink(view.run, agent),
    " chose at ",
    timeLink(t),
    `: ${RULES.get(rule) ?? rule}`,
  ];
  return html(
    "div",
    { class: "choice" },
    html("table", {}, html("caption", {}, caption), rows),
    more,
  );
}

/**
 * The placing that is in force, or the first if none is yet.
 * @param {View} view
 * @param {Work} work
 */
function choices(view, work) {
  const placings = placingsOf(work);
  if (placings.length === 0)
    return [aside(view.run.isFull ? "Nobody was." : "Only a full trace has the choices.")];
  const index = Math.max(0, placings.filter(([first]) => first.t <= view.time).length - 1);
  /** @param {number} other @param {string} text */
  const link = (other, text) => {
    const attributes = { class: "link", "data-do": "seek", "data-of": placings[other]?.[0].t };
    return html("button", { ...attributes, "aria-disabled": !placings[other] }, text);
  };
  const place = aside(`Placing ${index + 1} of ${placings.length}`);
  const [shown, more] = paged(view, "choices", placings[index], 6);
  return [
    placings.length > 1 &&
      html(
        "p",
        { class: "pager" },
        link(index - 1, "‹ earlier"),
        place,
        link(index + 1, "later ›"),
      ),
    ...shown.map((choice, number) => choiceTable(view, choice, number)),
    more,
  ];
}

/**
 * @param {View} view
 * @param {Work} work
 */
function displacements(view, work) {
  const lines = byMoment(work.displaced, (event) => String(event.work));
  return listOf(
    view,
    "displaced",
    lines,
    ({ first, agents }) => {
      const other = view.run.worksById.get(first.work);
      return [
        [timeLink(first.t), " "],
        agentLinks(view.run, agents),
        [
          " stopped ",
          other && workLink(view.run, other),
          aside(` priority\u00a0${first.priority}`),
        ],
      ];
    },
    "Nobody.",
  );
}

/**
 * The history follows the owner and those who do the work, and not the groups between them.
 * @param {View} view
 * @param {TraceEvent} event
 */
function deedText({ run }, { event, agent, owned, outcome, reason, result, value, from, by }) {
  const because = reason ? `: ${reason}` : "";
  const isIndividual = run.agentsByName.get(agent)?.members.all.length === 0;
  if (event === "wanted") return "wanted it";
  if (event === "waiting") return `had to wait${because}`;
  if (event === "reported" && (outcome === "refused" || outcome === "lost"))
    return `had it ${outcome} by ${from}${because}`;
  if (event === "formed") return `formed a coalition of ${valueText(by)}`;
  if (event === "dissolved") return "dissolved the coalition";
  if (event === "started" && isIndividual) return "started";
  if (event === "progress") return `reported progress: ${valueText(value)}`;
  if (event !== "ended" || !(owned || isIndividual)) return "";
  const gave = result === undefined ? "" : ` with ${valueText(result)}`;
  if (owned) return `has the outcome, ${outcome}${gave}${because}`;
  return `${outcome === "done" ? "finished" : `ended ${outcome}`}${gave}${because}`;
}

/**
 * @param {View} view
 * @param {Work} work
 */
export function whyOf(view, work) {
  const { run, time } = view;
  const history = byMoment(work.events, (event) => deedText(view, event));
  return [
    html(
      "h2",
      {},
      html("span", { class: `task ${hueOf(run, work.task)}` }, work.task),
      " ",
      stateBadge(stateOf(work, time)),
    ),
    html("section", { "aria-label": "Now" }, presentState(view, work)),
    section("Why it is wanted", cause(view, work)),
    section("Who was considered", choices(view, work)),
    section("Who was displaced", displacements(view, work)),
    section(
      "History",
      listOf(view, "history", history, ({ first, text, agents }) =>
        html(
          "span",
          { class: first.t > time ? "aside" : "" },
          [timeLink(first.t), " "],
          agentLinks(run, agents),
          ` ${text}`,
        ),
      ),
    ),
  ];
}
