// Messages over time: a row for all of them, and one for each kind.

import { html } from "./dom.js";
import { countUpTo } from "./history.js";
import { colour } from "./palette.js";
import { grouped, seconds, showable } from "./words.js";

/** @import {Strip} from "./strips.js" */
/** @import {View} from "./view.js" */

/**
 * A row of bars, each for the messages in its few pixels of time. Its height is their square root,
 * or the burst at the start would flatten all the rest.
 * @param {View} view
 * @param {string} kind
 * @param {number[]} times
 * @param {number} height
 * @returns {Strip}
 */
function messageStrip(view, kind, times, height) {
  const bar = 4;
  return {
    key: kind,
    label: [
      html("span", { class: "kind" }, kind),
      html("span", { class: "count" }, grouped(countUpTo(times, view.time))),
    ],
    height,
    probe(time, _, slack) {
      const count = countUpTo(times, time + slack) - countUpTo(times, time - slack);
      return { text: showable(`${kind}: ${grouped(count)} within ${seconds(slack)} of here`) };
    },
    paint({ pen, from, to, width }) {
      const bars = Math.ceil(width / bar);
      const edge = (/** @type {number} */ index) =>
        countUpTo(times, index ? from + ((to - from) * index * bar) / width : from - 1e-9);
      const counts = Array.from({ length: bars }, (_, index) => edge(index + 1) - edge(index));
      const most = Math.max(1, ...counts);
      pen.fillStyle = colour("accent");
      counts.forEach((count, index) => {
        const size = count > 0 ? Math.max(2, Math.sqrt(count / most) * (height - 4)) : 0;
        pen.fillRect(index * bar, height - 1 - size, bar - 1, size);
      });
    },
  };
}

/**
 * The commonest kinds come first.
 * @param {View} view
 */
export function trafficStrips(view) {
  const { kinds, messages } = view.run;
  const ranked = [...kinds].sort((a, b) => b[1].length - a[1].length);
  return [
    messageStrip(view, "all", messages.times, 30),
    ...ranked.map(([kind, times]) => messageStrip(view, kind, times, 18)),
  ];
}
