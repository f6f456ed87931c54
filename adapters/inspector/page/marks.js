// What is drawn on the hierarchy's lines: messages on their way, and trouble with a link.

import { byId, patch, svg } from "./dom.js";
import { countUpTo } from "./history.js";
import { BOX } from "./layout.js";

/** @import {Line} from "./hierarchy.js" */
/** @import {Box} from "./layout.js" */
/** @import {View} from "./view.js" */
/** @typedef {{x: number, y: number, style: keyof SHAPES, text: string}} Mark */

/** A message takes a millisecond or so, and is drawn for this long on the reader's own clock. */
const FLIGHT_S = 0.7;
const MOST_LABELLED = 12;
const MOST_SCANNED = 5000;

const SHAPES = {
  down: "M-6,-5H6L0,6Z",
  up: "M-6,5H6L0,-6Z",
  broken: "M-6,-4L-4,-6L0,-2L4,-6L6,-4L2,0L6,4L4,6L0,2L-4,6L-6,4L-2,0Z",
};
/** Half a shape's size, and the width of a label's letter. */
const [REACH, LETTER] = [6, 6];

/**
 * The latest message in flight on each line, each way.
 * @param {View} view
 * @param {Line[]} lines
 */
function messagesInFlight({ run, time, speed, following }, lines) {
  const flight = FLIGHT_S * (following ? 1 : speed);
  const { times, values } = run.messages;
  /** @type {Map<string, {line: number, down: boolean}>} */ const free = new Map();
  lines.forEach(({ superior, member, trouble }, line) => {
    if (trouble) return;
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
 * The side on which each mark's label covers nothing: 1 for the right, -1 for the left, or none.
 * @param {Mark[]} marks
 * @param {{boxes: Box[], width: number}} chart
 */
function sidesOfLabels(marks, { boxes, width }) {
  const taken = [
    ...boxes.map(({ x, y }) => [x, x + BOX.width, y, y + BOX.height]),
    ...marks.map(({ x, y }) => [x - REACH, x + REACH, y - REACH, y + REACH]),
  ];
  return marks.map(({ x, y, style, text }) => {
    if (style !== "broken" && marks.length > MOST_LABELLED) return undefined;
    return (style === "up" ? [-1, 1] : [1, -1]).find((side) => {
      const ends = [x + side * (REACH + 3), x + side * (REACH + 3 + LETTER * text.length)];
      const [left, right, top, bottom] = [Math.min(...ends), Math.max(...ends), y - 5, y + 5];
      const covers = taken.some(([l, r, t, b]) => left < r && l < right && top < b && t < bottom);
      return !covers && left >= 0 && right <= width && taken.push([left, right, top, bottom]);
    });
  });
}

/**
 * @param {View} view
 * @param {Line[]} lines that have just been drawn
 * @param {{boxes: Box[], width: number}} chart
 */
export function drawMarks(view, lines, chart) {
  const paths = byId("lines").querySelectorAll("path");
  /** @type {(line: number, along: number, style: Mark["style"], text: string) => Mark} */
  const markAt = (line, along, style, text) => {
    const { x, y } = paths[line].getPointAtLength(along * paths[line].getTotalLength());
    return { x, y, style, text };
  };
  const marks = [
    ...lines.flatMap(({ trouble }, line) => (trouble ? markAt(line, 0.6, "broken", trouble) : [])),
    ...messagesInFlight(view, lines).map(({ line, down, kind, part }) =>
      markAt(line, 0.2 + 0.6 * (down ? part : 1 - part), down ? "down" : "up", kind),
    ),
  ];
  const elements = sidesOfLabels(marks, chart).map((side, index) => {
    const { x, y, style, text } = marks[index];
    const label = {
      x: (side ?? 0) * (REACH + 3),
      y: 3,
      "text-anchor": side === 1 ? "start" : "end",
    };
    return svg(
      "g",
      { class: style, transform: `translate(${x},${y})` },
      svg("path", { d: SHAPES[style] }),
      side !== undefined && svg("text", label, text),
    );
  });
  patch(byId("marks"), elements);
}
