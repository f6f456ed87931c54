// The timeline: a row of work for each agent on show, under a ruler.

import { MOST_LANES } from "./agent.js";
import { html } from "./dom.js";
import { colour, hueOf } from "./palette.js";
import { grouped, roundStep, seconds, showable, SIGNS } from "./words.js";

/** @import {Agent, Stint} from "./agent.js" */
/** @import {Span} from "./history.js" */
/** @import {Branch} from "./outline.js" */
/** @import {Axis, Strip} from "./strips.js" */
/** @import {View} from "./view.js" */

const LANE = 18;
const PADDING = 3;

/**
 * The pixels that a stretch of time takes, or nothing if it is out of sight.
 * @param {Axis} axis
 * @param {Span} span
 */
function extentOf({ x, from, to, width }, span) {
  if (span.to < from || span.from > to) return undefined;
  const left = Math.max(x(span.from), -4);
  return { left, width: Math.max(Math.min(x(span.to), width + 4) - left, 1) };
}

/**
 * Work that waits is hollow, with a broken line through it.
 * @param {Axis} axis
 * @param {Stint & Span} stint
 * @param {number} top
 */
function paintWaits(axis, { work, to }, top) {
  const { pen } = axis;
  const { times, values } = work.standing;
  values.forEach(({ state }, index) => {
    const wait = { from: times[index], to: times[index + 1] ?? to };
    const extent = state === "waiting" ? extentOf(axis, wait) : undefined;
    if (!extent || extent.width < 2) return;
    pen.clearRect(extent.left, top, extent.width, LANE - 2);
    pen.setLineDash([3, 3]);
    pen.strokeRect(extent.left + 0.5, top + 0.5, extent.width - 1, LANE - 3);
    pen.setLineDash([]);
  });
}

/**
 * @param {View} view
 * @param {Axis} axis
 * @param {Stint & Span} stint
 */
function paintStint(view, axis, stint) {
  const extent = extentOf(axis, stint);
  if (!extent) return;
  const { pen } = axis;
  const { left, width } = extent;
  const top = PADDING + stint.lane * LANE + 1;
  pen.fillStyle = pen.strokeStyle = colour(hueOf(view.run, stint.work.task));
  pen.globalAlpha = width < 4 ? 0.7 : 0.3;
  pen.fillRect(left, top, Math.max(1, width - 1), LANE - 2);
  pen.globalAlpha = 1;
  if (stint.owned) paintWaits(axis, stint, top);
  if (width >= 4) pen.fillRect(left, top, 2, LANE - 2);
  pen.fillStyle = pen.strokeStyle = colour("ink");
  if (stint.work === view.work)
    pen.strokeRect(left + 0.5, top + 0.5, Math.max(1, width - 2), LANE - 3);
  const sign = (stint.outcome && SIGNS.get(stint.outcome)) || "";
  if (sign && width > 14) pen.fillText(sign, left + width - 12, top + LANE / 2 - 0.5);
  if (width < 34) return;
  const room = Math.floor((width - (sign ? 20 : 8)) / 6.2);
  const task = showable(stint.work.task.slice(0, 200));
  const label = task.length > room ? `${task.slice(0, room - 1)}…` : task;
  pen.fillText(label, Math.max(left, 0) + 6, top + LANE / 2 - 0.5, width - (sign ? 20 : 8));
}

/**
 * How many stints run at once, where there are too many to draw each.
 * @param {Axis} axis
 * @param {Agent[]} agents
 */
function paintLoad(axis, agents) {
  const { pen, width, height, x } = axis;
  const changes = new Float64Array(width + 2);
  for (const agent of agents) {
    for (const stint of agent.stints.all) {
      if (stint.to < axis.from || stint.from > axis.to) continue;
      changes[Math.max(0, Math.round(x(stint.from)))]++;
      changes[Math.min(width + 1, Math.round(x(stint.to)))]--;
    }
  }
  let running = 0;
  const load = changes.map((change) => (running += change));
  const most = load.reduce((a, b) => Math.max(a, b), 0);
  if (most === 0) return;
  pen.fillStyle = colour("accent");
  pen.globalAlpha = 0.35;
  load.forEach((count, column) =>
    pen.fillRect(column, height - 2, 1, (-count / most) * (height - 5)),
  );
  pen.globalAlpha = 1;
  pen.fillStyle = colour("ink");
  pen.fillText(`up to ${grouped(most)} at once`, 6, height / 2 + 1);
}

/**
 * A time when an agent is down or unheard is hatched, and each incident is a small flag.
 * @param {Axis} axis
 * @param {Agent} agent
 */
function paintIncidents(axis, { condition, incidents }) {
  const { pen, height } = axis;
  condition.values.forEach((text, index) => {
    const span = { from: condition.times[index], to: condition.times[index + 1] ?? Infinity };
    const extent = text ? extentOf(axis, span) : undefined;
    if (!text || !extent) return;
    pen.beginPath();
    for (let x = extent.left; x < extent.left + extent.width - 5; x += 7) {
      pen.moveTo(x, height - PADDING);
      pen.lineTo(x + 5, height - PADDING - 5);
    }
    pen.strokeStyle = pen.fillStyle = colour("bad");
    pen.stroke();
    const room = extent.width - pen.measureText(text).width;
    if (room > 16) pen.fillText(text, extent.left + room - 10, height / 2 - 2);
  });
  pen.beginPath();
  for (const { t } of incidents) {
    pen.moveTo(axis.x(t) - 4, 0);
    pen.lineTo(axis.x(t) + 4, 0);
    pen.lineTo(axis.x(t), 7);
  }
  pen.fillStyle = colour("ink");
  pen.fill();
}

/**
 * @param {View} view
 * @param {Agent} agent
 * @param {boolean} inLanes
 * @returns {Strip["probe"]}
 */
function proberOf(view, agent, inLanes) {
  return (time, y, slack) => {
    const incident = agent.incidents.find(({ t }) => Math.abs(t - time) <= slack);
    if (incident && y < 10) return { text: showable(`${seconds(incident.t)}: ${incident.text}`) };
    const lane = Math.floor((y - PADDING) / LANE);
    const stint = inLanes && agent.stints.at(time).find((one) => one.lane === lane);
    if (!stint) return undefined;
    const end = stint.outcome ? `, ${stint.outcome} at ${seconds(stint.to)}` : "";
    const text = showable(`${stint.work.task}: from ${seconds(stint.from)}${end}`);
    return { text, choose: () => view.choose({ work: stint.work }) };
  };
}

/**
 * @param {View} view
 * @param {Branch} branch
 * @returns {Strip}
 */
export function agentStrip(view, { agent, depth, folded }) {
  const inLanes = !folded && agent.lanes <= MOST_LANES;
  const label = {
    style: `padding-left:${10 + 10 * Math.min(depth, 5)}px`,
    tabindex: -1,
    title: agent.name,
    "data-do": "agent",
    "data-of": agent.index,
    "aria-current": agent === view.agent,
  };
  return {
    key: [agent.index, folded, view.work?.index].join(),
    label: html("button", label, agent.name, folded && " ⋯"),
    height: 2 * PADDING + LANE * (inLanes ? agent.lanes : 1),
    probe: proberOf(view, agent, inLanes),
    paint(axis) {
      if (inLanes) for (const stint of agent.stints.all) paintStint(view, axis, stint);
      else if (!folded) paintLoad(axis, [agent]);
      else
        paintLoad(
          axis,
          agent.family().filter((one) => one.members.all.length === 0),
        );
      paintIncidents(axis, agent);
    },
  };
}

/** @type {Strip} */
export const RULER = {
  key: "ruler",
  label: "",
  height: 20,
  paint({ pen, from, to, x, width, height }) {
    const step = roundStep(((to - from) * 70) / Math.max(width, 1));
    const digits = Math.max(0, -Math.floor(Math.log10(step)));
    pen.fillStyle = colour("muted");
    for (let tick = Math.ceil(from / step); tick * step <= to; tick++) {
      const [text, left] = [seconds(tick * step, digits), Math.round(x(tick * step))];
      pen.fillRect(left, height - 12, 1, 12);
      if (left + 4 + pen.measureText(text).width < width) pen.fillText(text, left + 4, height / 2);
    }
  },
};
