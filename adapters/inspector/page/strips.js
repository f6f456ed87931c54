// Rows that run along the time axis, each a label beside a canvas. A seek moves only the playhead:
// a row is painted when it is scrolled into view, or when what it shows has changed.

import { html, patch, penFor } from "./dom.js";

/** @import {Content} from "./dom.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {object} Axis
 * @property {CanvasRenderingContext2D} pen
 * @property {number} width
 * @property {number} height
 * @property {number} from
 * @property {number} to
 * @property {(time: number) => number} x
 */
/**
 * @typedef {object} Strip
 * @property {string} key the same for as long as it would be painted the same
 * @property {Content} label
 * @property {number} height
 * @property {(axis: Axis) => void} paint
 * @property {(time: number, y: number, slack: number) => {text: string, choose?: () => void} | undefined} [probe]
 *   what is under the pointer
 */

export class Strips {
  /** @type {Strip[]} */ #strips = [];
  /** @type {{row: HTMLElement, label: HTMLElement, canvas: HTMLCanvasElement, painted: string}[]} */
  #rows = [];

  /**
   * @param {View} view
   * @param {HTMLElement} element that scrolls, inside the one that has the playhead
   */
  constructor(view, element) {
    this.view = view;
    this.element = element;
    element.addEventListener("scroll", view.changed);
    element.addEventListener("pointerdown", (event) => this.#point(event));
    element.addEventListener("pointermove", (event) => this.#point(event));
    element.addEventListener("wheel", (event) => this.#turnWheel(event), { passive: false });
  }

  /** @param {MouseEvent} event */
  #timeOf({ offsetX, target }) {
    const { from, length } = this.view.stretch;
    return from + (offsetX / /** @type {HTMLElement} */ (target).clientWidth) * length;
  }

  /** @param {PointerEvent} event */
  #point(event) {
    const index = this.#rows.findIndex(({ canvas }) => canvas === event.target);
    if (index < 0) return;
    const { canvas } = this.#rows[index];
    const time = this.#timeOf(event);
    const slack = (4 * this.view.stretch.length) / canvas.clientWidth;
    const found = this.#strips[index].probe?.(time, event.offsetY, slack);
    canvas.title = found?.text ?? "";
    if (event.type === "pointerdown" && event.button === 0) {
      canvas.setPointerCapture(event.pointerId);
      found?.choose?.();
    }
    if (canvas.hasPointerCapture(event.pointerId)) this.view.seek(time);
  }

  /** @param {WheelEvent} event */
  #turnWheel(event) {
    if (!(event.target instanceof HTMLCanvasElement)) return;
    if (event.ctrlKey || event.metaKey)
      this.view.zoom(Math.exp(event.deltaY / 200), this.#timeOf(event));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY))
      this.view.pan(event.deltaX / event.target.clientWidth);
    else return;
    event.preventDefault();
  }

  /** @param {Strip[]} strips */
  show(strips) {
    this.#strips = strips;
    for (const { row } of this.#rows.splice(strips.length)) row.remove();
    while (this.#rows.length < strips.length) {
      const [label, canvas] = [html("div", { class: "label" }), html("canvas", {})];
      const row = this.element.appendChild(html("div", { class: "strip" }, label, canvas));
      this.#rows.push({ row, label, canvas, painted: "" });
    }
    strips.forEach((strip, index) => {
      this.#rows[index].row.style.height = `${strip.height}px`;
      patch(this.#rows[index].label, strip.label);
    });
  }

  /** @param {number} epoch changes when everything must be painted again */
  paint(epoch) {
    const { from, length } = this.view.stretch;
    const { scrollTop, clientHeight } = this.element;
    const width = this.#rows[0]?.canvas.clientWidth ?? 0;
    let top = 0;
    this.#strips.forEach(({ key, height, paint }, index) => {
      const row = this.#rows[index];
      const state = [key, height, width, from, length, epoch].join();
      if (state !== row.painted && top + height > scrollTop && top < scrollTop + clientHeight) {
        const x = (/** @type {number} */ time) => ((time - from) / length) * width;
        paint({
          pen: penFor(row.canvas, width, height),
          width,
          height,
          from,
          to: from + length,
          x,
        });
        row.painted = state;
      }
      top += height;
    });
  }
}
