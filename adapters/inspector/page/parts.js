// The pieces that the panels share. A control names what it does in `data-do`, for controls.js.

import { html } from "./dom.js";
import { hueOf } from "./palette.js";
import { grouped, seconds, SIGNS } from "./words.js";

/** @import {Content, Piece} from "./dom.js" */
/** @import {Run} from "./run.js" */
/** @import {View} from "./view.js" */
/** @import {Work} from "./work.js" */

/**
 * @param {Run} run
 * @param {string} name
 */
export function agentLink(run, name) {
  const agent = run.agentsByName.get(name);
  return agent
    ? html("button", { class: "link", "data-do": "agent", "data-of": agent.index }, name)
    : html("span", {}, name);
}

/**
 * The first few of some agents, and how many more there are.
 * @param {Run} run
 * @param {string[]} names
 * @param {number} [most]
 * @returns {Piece[]}
 */
export function agentLinks(run, names, most = 6) {
  const links = names.slice(0, most).flatMap((name, i) => [i > 0 && ", ", agentLink(run, name)]);
  return [...links, names.length > most && ` and ${grouped(names.length - most)} more`];
}

/**
 * @param {Run} run
 * @param {Work} work
 */
export function workLink(run, work) {
  const attributes = { class: `task ${hueOf(run, work.task)}`, "data-of": work.index };
  return html("button", { ...attributes, "data-do": "work" }, work.task);
}

/** @param {number} time */
export function timeLink(time) {
  return html("button", { class: "time", "data-do": "seek", "data-of": time }, seconds(time));
}

/** @param {string} text of a term */
export function term(text) {
  return html("code", {}, text);
}

/** @param {...Content} content */
export function aside(...content) {
  return html("span", { class: "aside" }, ...content);
}

/**
 * @param {Work} work
 * @param {number} time
 * @returns {string} `coming`, `waiting`, `running` or an outcome
 */
export function stateOf(work, time) {
  const standing = work.standing.at(time);
  return standing?.outcome ?? standing?.state ?? "coming";
}

/** @param {string} state */
export function stateBadge(state) {
  const sign = html("span", { "aria-hidden": true }, SIGNS.get(state));
  return html("span", { class: "badge", "data-state": state }, sign, ` ${state}`);
}

/**
 * The start of a list that may be long, and a button that shows more of it.
 * @template T
 * @param {View} view
 * @param {string} name of the list
 * @param {T[]} items
 * @param {number} page
 * @returns {[T[], Piece]}
 */
export function paged(view, name, items, page) {
  const limit = page * (view.limits.get(name) ?? 1);
  const attributes = { class: "link more", "data-do": "more", "data-of": name };
  return [
    items.slice(0, limit),
    items.length > limit && html("button", attributes, `${grouped(items.length - limit)} more…`),
  ];
}

/**
 * @param {string} title
 * @param {...Content} content
 */
export function section(title, ...content) {
  return html("section", { "aria-label": title }, html("h3", {}, title), ...content);
}

/**
 * A list that may be long, or what to say if it is empty.
 * @template T
 * @param {View} view
 * @param {string} name
 * @param {T[]} items
 * @param {(item: T) => Content} describe
 * @param {string} [none]
 */
export function listOf(view, name, items, describe, none = "None.") {
  const [shown, more] = paged(view, name, items, 12);
  const rows = shown.map((item) => html("li", {}, describe(item)));
  return html("div", {}, rows.length > 0 ? html("ul", {}, rows) : aside(none), more);
}
