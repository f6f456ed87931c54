// The hierarchy: who is under whom, what each is doing, and the messages that pass between them.

import { byId, html, patch, svg } from "./dom.js";
import { countUpTo } from "./history.js";
import { BOX, layOut, linePath } from "./layout.js";
import { hueOf } from "./palette.js";
import { grouped, shareText } from "./words.js";

/** @import {Agent} from "./agent.js" */
/** @import {Box} from "./layout.js" */
/** @import {Branch, Outline} from "./outline.js" */
/** @import {View} from "./view.js" */
/** @typedef {{superior: Agent, member: Agent, path: string, shared: boolean}} Line */

/** A message takes a millisecond or so, and is drawn for this long on the reader's own clock. */
const FLIGHT_S = 0.7;
const MOST_LABELLED = 12;
const MOST_SCANNED = 5000;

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
 * @param {Box[]} boxes
 * @param {number} time
 * @returns {Line[]}
 */
function linesBetween(boxes, time) {
  const boxOf = new Map(boxes.map((box) => [box.branch?.agent, box]));
  return boxes.flatMap((box) => {
    const member = box.branch?.agent;
    return (member?.superiors.at(time) ?? []).flatMap(({ agent: superior }) => {
      const above = boxOf.get(superior);
      if (!member || !above) return [];
      return [{ superior, member, path: linePath(above, box), shared: above !== box.parent }];
    });
  });
}

/**
 * The latest message in flight on each line, each way.
 * @param {View} view
 * @param {Line[]} lines
 */
function messagesInFlight({ run, time, speed, following }, lines) {
  const flight = FLIGHT_S * (following ? 1 : speed);
  const { times, values } = run.messages;
  /** @type {Map<string, {line: number, down: boolean}>} */ const free = new Map();
  lines.forEach(({ superior, member }, line) => {
    free.set(`${superior.index} ${member.name}`, { line, down: true });
    free.set(`${member.index} ${superior.name}`, { line, down: false });
  });
  const flying = [];
  const last = countUpTo(times, time) - 1;
  for (let i = last; i >= Math.max(0, last - MOST_SCANNED) && times[i] > time - flight; i--) {
    const key = `${values[i].from.index} ${values[i].to}`;
    const way = free.get(key);
    if (way) flying.push({ ...way, kind: values[i].kind, part: (time - times[i]) / flight });
    free.delete(key);
  }
  return flying;
}

/**
 * @param {View} view
 * @param {Line[]} lines
 */
function drawMessages(view, lines) {
  const paths = byId("lines").querySelectorAll("path");
  const flying = messagesInFlight(view, lines);
  /** @type {{x: number, y: number}[]} */ const labelled = [];
  const marks = flying.map(({ line, down, kind, part }) => {
    const along = 0.2 + 0.6 * (down ? part : 1 - part);
    const { x, y } = paths[line].getPointAtLength(along * paths[line].getTotalLength());
    const label = { x: down ? 9 : -9, y: 3, "text-anchor": down ? "start" : "end" };
    const middle = x + (down ? 30 : -30);
    const hasRoom = labelled.every(
      (one) => Math.abs(one.x - middle) > 44 || Math.abs(one.y - y) > 10,
    );
    if (hasRoom) labelled.push({ x: middle, y });
    return svg(
      "g",
      { class: down ? "down" : "up", transform: `translate(${x},${y})` },
      svg("path", { d: down ? "M-6,-5H6L0,6Z" : "M-6,5H6L0,-6Z" }),
      hasRoom && flying.length <= MOST_LABELLED && svg("text", label, kind),
    );
  });
  patch(byId("flying"), marks);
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
  const lines = linesBetween(boxes, view.time);
  const tabStop = view.agent && branches.has(view.agent) ? view.agent : roots[0]?.agent;
  Object.assign(byId("chart").style, { width: `${width}px`, height: `${height}px`, zoom: scale });
  patch(
    byId("lines"),
    lines.map(({ path, shared }) => svg("path", { d: path, class: shared ? "shared" : "" })),
  );
  patch(
    byId("boxes"),
    boxes.map((box) => boxElement(view, box, tabStop)),
  );
  drawMessages(view, lines);
}
