// Starts the page on the traces that are in it, or on a live run.

import { listen } from "./controls.js";
import { Display } from "./display.js";
import { byId, html, patch } from "./dom.js";
import { Live } from "./live.js";
import { readTraces } from "./reader.js";
import { Run } from "./run.js";
import { roundStep, showable } from "./words.js";

/**
 * @param {Display} display
 * @param {HTMLTemplateElement[]} elements
 */
function replay(display, elements) {
  const { view } = display;
  const files = elements.map((one) => ({
    name: one.dataset.name ?? "",
    text: one.content.textContent ?? "",
  }));
  const { events, notices } = readTraces(files);
  for (const element of elements) element.remove();
  for (const event of events) view.run.add(event);
  if (!view.run.isFull && view.run.agents.length > 0)
    notices.push("Only the main events are here. `ckit run --trace FILE` saves all the rest.");
  display.notices = notices;
  // A run of any length plays in about a minute, and opens on its first placements.
  view.speed = Math.min(Math.max(roundStep(Math.max(view.run.end, 1) / 60), 1), 100);
  /** @type {HTMLSelectElement} */ (byId("speed")).value = String(view.speed);
  view.seek(view.run.works[0]?.began < 1 ? view.run.works[0].settled : 0);
}

/** @param {Display} display */
function follow(display) {
  display.view.following = true;
  display.live = new Live(display.view.run, (notice) => {
    if (notice) display.notices.push(notice);
    display.refresh();
  });
}

function start() {
  const elements = [...document.querySelectorAll("template")];
  const title = showable(elements.map((element) => element.dataset.name).join(", "));
  const display = new Display(new Run());
  document.title = `${title} – C-Kit inspector`;
  patch(byId("title"), title);
  if (elements[0]?.className === "live") follow(display);
  else replay(display, elements);
  listen(display.view);
  display.refresh();
}

try {
  start();
} catch (error) {
  const message = error instanceof Error ? error.message : String(error);
  document.body.append(html("p", { id: "failure", role: "alert" }, message));
  document.body.removeAttribute("aria-busy");
}
