// What the reader's clicks and keys do.

import { byId } from "./dom.js";
import { vehicleAt } from "./map.js";

/** @import {View} from "./view.js" */

/**
 * What each `data-do` does, with the control's `data-of`.
 * @type {Record<string, (view: View, of: string) => void>}
 */
const ACTIONS = {
  play: (view) => view.togglePlay(),
  step: (view, of) => view.step(of === "back" ? -1 : 1),
  seek: (view, of) => of && view.seek(Number(of)),
  zoom: (view, of) => view.zoom(of === "in" ? 0.5 : of === "out" ? 2 : 1e12),
  follow: (view) => Object.assign(view, { following: true, playing: false }),
  close: (view) => view.choose({}),
  agent: (view, of) => view.choose({ agent: view.run.agents[Number(of)] }),
  work: (view, of) => view.choose({ work: view.run.works[Number(of)] }),
  task(view, of) {
    const work = view.run.works[Number(of)];
    view.choose({ work });
    if (view.time < work.began) view.seek(work.settled);
  },
  fold: (view, of) => view.outline.fold(view.run.agents[Number(of)], true),
  unfold: (view, of) => view.outline.fold(view.run.agents[Number(of)], false),
  members: (view, of) => view.outline.showMore(view.run.agents[Number(of)]),
  more: (view, of) => view.limits.set(of, 2 * (view.limits.get(of) ?? 1)),
};

/** @type {Map<string, (view: View) => void>} */
const KEYS = new Map([
  [" ", (view) => view.togglePlay()],
  ["k", (view) => view.togglePlay()],
  [",", (view) => view.step(-1)],
  [".", (view) => view.step(1)],
  ["ArrowLeft", (view) => view.seek(view.time - view.stretch.length / 100)],
  ["ArrowRight", (view) => view.seek(view.time + view.stretch.length / 100)],
  ["Home", (view) => view.seek(0)],
  ["End", (view) => view.seek(Infinity)],
  ["+", (view) => view.zoom(0.5)],
  ["=", (view) => view.zoom(0.5)],
  ["-", (view) => view.zoom(2)],
  ["/", () => byId("search").focus()],
  ["Escape", (view) => view.choose({})],
]);

/**
 * Inside the hierarchy and the list of tasks, arrows move the focus, and fold and unfold.
 * @param {View} view
 * @param {HTMLElement} control
 * @param {string} key
 */
function rove(view, control, key) {
  if (!control.hasAttribute("data-rove")) return false;
  if (control.hasAttribute("aria-expanded") && (key === "ArrowLeft" || key === "ArrowRight")) {
    ACTIONS[key === "ArrowLeft" ? "fold" : "unfold"](view, control.dataset.of ?? "");
    return true;
  }
  if (key !== "ArrowUp" && key !== "ArrowDown") return false;
  const all = [...(control.closest("[role=group]")?.querySelectorAll("[data-rove]") ?? [])];
  const next = all[all.indexOf(control) + (key === "ArrowUp" ? -1 : 1)];
  if (next instanceof HTMLElement) next.focus();
  return true;
}

/**
 * Whether the control that has the focus has a use of its own for a key.
 * @param {HTMLElement} control
 * @param {string} key
 */
function keeps(control, key) {
  if (control.matches("input[type=search], select")) return true;
  if (control.matches("input[type=radio]")) return key === " " || key.startsWith("Arrow");
  return key === " " && control.matches("button, summary");
}

/**
 * @param {View} view
 * @param {KeyboardEvent} event
 */
function pressKey(view, event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (!(target instanceof HTMLElement) || keeps(target, key)) return;
  if (!rove(view, target, key)) {
    if (!KEYS.has(key)) return;
    KEYS.get(key)?.(view);
  }
  event.preventDefault();
  view.changed();
}

/** @param {View} view */
export function listen(view) {
  const slider = /** @type {HTMLInputElement} */ (byId("seek"));
  const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  document.addEventListener("click", ({ target, detail: clicks }) => {
    const control = target instanceof Element ? target.closest("[data-do]") : null;
    if (!(control instanceof HTMLElement)) return;
    const { do: action = "", of = "" } = control.dataset;
    // A link in the details is about to be replaced by what it leads to.
    if (control.closest("#details") && (action === "agent" || action === "work"))
      byId("details").focus();
    ACTIONS[action](view, of);
    view.changed();
    // In one column the details may be out of sight. A key leaves the page with its focus.
    if (clicks > 0 && ["agent", "work", "task"].includes(action))
      requestAnimationFrame(() => byId("details").scrollIntoView({ block: "nearest" }));
  });
  document.addEventListener("keydown", (event) => pressKey(view, event));
  document.addEventListener("input", view.changed);
  slider.addEventListener("input", () => view.seek(slider.valueAsNumber));
  speed.addEventListener("input", () => (view.speed = Number(speed.value)));
  byId("map").addEventListener("click", (click) => {
    const agent = vehicleAt(view, click);
    if (agent) view.choose({ agent });
  });
}
