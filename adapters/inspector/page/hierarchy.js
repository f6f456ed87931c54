// The hierarchy: who is under whom, what each is doing, and the messages that pass between them.

import { byId, html, patch, svg } from "./dom.js";
import { troubleBetween } from "./incidents.js";
import { BOX, layOut, linePath } from "./layout.js";
import { drawMarks } from "./marks.js";
import { hueOf } from "./palette.js";
import { grouped, shareText } from "./words.js";

/** @import {Agent} from "./agent.js" */
/** @import {Box} from "./layout.js" */
/** @import {Branch, Outline} from "./outline.js" */
/** @import {View} from "./view.js" */
/** @typedef {{superior: Agent, member: Agent, path: string, shared: boolean, trouble: string}} Line */

/**
 * What a box says under the agent's name.
 * @param {View} view
 * @param {Branch} branch
 * @returns {{text: string, style: string}}
 */
function activityOf({ run, time }, { agent, folded }) {
  const condition = agent.condition.at(time);
  if (condition) return { text: `✕ ${condition}`, style: "unwell" };
  const busy = agent.busyWith(time);
  if (folded) {
    const individuals = agent.family(time).filter((one) => one.members.at(time).length === 0);
    const count = individuals.filter((one) => one.busyWith(time).length > 0).length;
    const text = `${grouped(count)} of ${grouped(individuals.length)} busy`;
    return { text, style: count > 0 ? "busy" : "" };
  }
  if (busy.length === 0) {
    const waiting = agent.stints.at(time)[0];
    return { text: waiting ? `◌ awaits ${waiting.work.task}` : "idle", style: "" };
  }
  const { task } = busy[0].work;
  const text = busy.length > 1 ? `${task} +${grouped(busy.length - 1)}` : task;
  return { text, style: `busy ${hueOf(run, task)}` };
}

/**
 * @param {View} view
 * @param {Branch} branch
 * @param {boolean} tabbable the hierarchy is one stop for Tab, and arrows move inside it
 */
function agentButtons(view, branch, tabbable) {
  const { agent, folded, isGroup } = branch;
  const { text, style } = activityOf(view, branch);
  const stints = agent.stints.at(view.time);
  const involved = stints.some((stint) => stint.work === view.work);
  const shared = agent.superiors.at(view.time).length > 1;
  const share = stints.length === 1 ? shareText(stints[0], view.time) : "";
  const common = { "data-of": agent.index, tabindex: -1 };
  return [
    html(
      "button",
      {
        ...common,
        class: `agent ${style} ${involved ? "involved" : ""} ${folded ? "folded" : ""}`,
        title: [agent.name, text, share, agent.host && `on ${agent.host}`]
          .filter(Boolean)
          .join(" · "),
        tabindex: tabbable ? 0 : -1,
        "data-do": "agent",
        "data-rove": "",
        "aria-current": agent === view.agent,
        "aria-expanded": isGroup ? !folded : undefined,
      },
      html("span", { class: "name" }, html("b", {}, agent.name), shared && html("i", {}, "shared")),
      html("span", { class: "doing" }, text),
    ),
    isGroup &&
      html(
        "button",
        {
          ...common,
          class: "fold",
          "data-do": folded ? "unfold" : "fold",
          "aria-label": `${folded ? "Unfold" : "Fold"} ${agent.name}`,
        },
        folded ? "+" : "−",
      ),
  ];
}

/**
 * @param {View} view
 * @param {Box} box
 * @param {Agent | undefined} tabStop
 */
function boxElement(view, { branch, parent, unshown, x, y }, tabStop) {
  const style = `left:${x}px;top:${y}px;width:${BOX.width}px;height:${BOX.height}px`;
  const more = { class: "agent rest", "data-do": "members", "data-rove": "", tabindex: -1 };
  return html(
    "div",
    { class: "box", style },
    branch
      ? agentButtons(view, branch, branch.agent === tabStop)
      : html(
          "button",
          { ...more, "data-of": parent?.branch?.agent.index ?? -1 },
          `${grouped(unshown)} more…`,
        ),
  );
}

/**
 * @param {View} view
 * @param {Box[]} boxes
 * @returns {Line[]}
 */
function linesBetween({ run, time }, boxes) {
  const boxOf = new Map(boxes.map((box) => [box.branch?.agent, box]));
  return boxes.flatMap((box) => {
    const member = box.branch?.agent;
    return (member?.superiors.at(time) ?? []).flatMap(({ agent: superior }) => {
      const above = boxOf.get(superior);
      if (!member || !above) return [];
      const trouble = troubleBetween(run, superior, member, time);
      const shared = above !== box.parent;
      return [{ superior, member, path: linePath(above, box), shared, trouble }];
    });
  });
}

/**
 * @param {View} view
 * @param {ReturnType<Outline["at"]>} outline
 */
export function drawHierarchy(view, outline) {
  const { roots, branches } = outline;
  const hasShared = [...branches.keys()].some(
    ({ superiors }) => superiors.at(view.time).length > 1,
  );
  const { boxes, width, height, scale } = layOut(outline, hasShared, byId("chart-room"));
  const lines = linesBetween(view, boxes);
  const tabStop = view.agent && branches.has(view.agent) ? view.agent : roots[0]?.agent;
  Object.assign(byId("chart").style, { width: `${width}px`, height: `${height}px`, zoom: scale });
  patch(
    byId("lines"),
    lines.map(({ path, shared, trouble }) =>
      svg("path", { d: path, class: trouble ? "broken" : shared ? "shared" : "" }),
    ),
  );
  patch(
    byId("boxes"),
    boxes.map((box) => boxElement(view, box, tabStop)),
  );
  drawMarks(view, lines, { boxes, width });
}
