// Works out, from a run, the answers that why.js puts into words.

import { nameOfTerm, sourcesAt } from "./beliefs.js";

/** @import {TraceEvent} from "./reader.js" */
/** @import {Run} from "./run.js" */
/** @import {Work} from "./work.js" */

/** Things that happen this close together are told as one, as in the story. */
const MOMENT_S = 0.05;

/**
 * Whether a condition's text has this fact's key as one of its patterns.
 * @param {string} condition
 * @param {string} key
 */
function mentions(condition, key) {
  const words = condition.match(/"(?:[^"\\]|\\.)*"|[()[\]]|[^\s"()[\]]+|\s+/g) ?? [];
  /** @type {string[]} */ const operands = [""];
  let depth = 0;
  for (const word of words) {
    const opens = word === "[" || (word === "(" && (depth > 0 || operands.at(-1) !== ""));
    if (opens) depth++;
    if (depth === 0 && /^[\s()]/.test(word)) operands.push("");
    else operands[operands.length - 1] += word;
    if (depth > 0 && (word === ")" || word === "]")) depth--;
  }
  return operands.some((operand) => {
    if (!operand.includes("_")) return operand === key;
    const literal = operand.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    return new RegExp(`^${literal.replace(/(?<=\\[([]|, )_(?=,|\\[)\]])/g, ".+")}$`).test(key);
  });
}

/**
 * The facts that made a goal's condition true, the one told last first.
 * @param {Run} run
 * @param {TraceEvent} wanted
 */
export function causingFacts(run, { agent, t, when }) {
  const condition = String(when ?? "");
  return [...sourcesAt(run.agentNamed(agent), t)]
    .filter(([key]) => condition.includes(nameOfTerm(key)) && mentions(condition, key))
    .flatMap(([, sources]) => sources)
    .sort((a, b) => b.t - a.t);
}

/**
 * The work whose instruction an action serves.
 * @param {Run} run
 * @param {TraceEvent} wanted
 */
export function servedWork(run, { agent, t, parent }) {
  if (parent === undefined) return undefined;
  const stints = run.agentNamed(agent).stints.all.filter(({ from, to }) => from <= t && t <= to);
  return stints
    .map((stint) => stint.work)
    .find((work) => work.events.some((event) => event.id === parent && event.agent === agent));
}

/**
 * The choices that were made for some work, from the top down, in one list for each time that it was
 * placed or its team changed. An individual's choice of its only role says nothing, and is left out.
 * @param {Work} work
 */
export function placingsOf(work) {
  /** @type {TraceEvent[][]} */ const placings = [];
  const choices = work.events.filter((event) => event.event === "choice");
  for (const choice of choices) {
    const last = placings.at(-1);
    const trivial = choice.candidates?.length === 1 && choice.candidates[0].name === choice.agent;
    if (trivial && last) continue;
    const again = choice.agent === choices[0].agent && choice.t > (last?.[0].t ?? 0);
    if (last && !again && choice.t - last[last.length - 1].t < 20 * MOMENT_S) last.push(choice);
    else placings.push([choice]);
  }
  return placings;
}

/**
 * The individuals under a work's owner that offer a task of its name, and what each is doing.
 * @param {Run} run
 * @param {Work} work
 * @param {number} time
 */
export function whoCould(run, { owner, task }, time) {
  const name = nameOfTerm(task);
  const family = owner === undefined ? [] : run.agentNamed(owner).family(time);
  return family
    .filter(({ offers }) => offers.at(time).some((offer) => nameOfTerm(offer.task) === name))
    .map((agent) => ({ agent, busy: agent.busyWith(time)[0]?.work }));
}

/**
 * Gathers the agents that did the same thing at the same moment.
 * @param {TraceEvent[]} events
 * @param {(event: TraceEvent) => string} describe
 */
export function byMoment(events, describe) {
  /** @type {{first: TraceEvent, text: string, agents: string[]}[]} */ const lines = [];
  /** @type {Map<string, (typeof lines)[number]>} */ const latest = new Map();
  for (const event of events) {
    const text = describe(event);
    const line = latest.get(text);
    if (line && event.t - line.first.t <= MOMENT_S) line.agents.push(event.agent);
    else if (text) {
      lines.push({ first: event, text, agents: [event.agent] });
      latest.set(text, lines[lines.length - 1]);
    }
  }
  return lines;
}
