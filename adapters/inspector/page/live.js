// Follows a run that is going on, through the server's events.

import { FORMAT, parseLines } from "./reader.js";

/** @import {Run} from "./run.js" */

export class Live {
  /** Whether more may come. */ open = true;
  /** @type {number | undefined} the page's clock when the run's read 0, in milliseconds */ #origin;

  /**
   * @param {Run} run
   * @param {(notice?: string) => void} changed
   */
  constructor(run, changed) {
    const source = new EventSource(`${location.pathname.replace(/\/?$/, "/")}events`);
    /** @param {string} [notice] */
    const close = (notice) => {
      this.open = false;
      source.close();
      changed(notice);
    };
    source.addEventListener("message", ({ data }) => {
      for (const event of parseLines(data)) {
        if (event?.event === "begin" && event.format !== FORMAT)
          return close(`The run has format ${event.format}; this page reads format ${FORMAT}.`);
        if (event && event.event !== "begin") run.add(event);
        if (event?.event === "summary") {
          run.end = event.t;
          return close();
        }
      }
      return changed();
    });
    source.addEventListener("clock", ({ data }) => {
      this.#origin = performance.now() - Number(data);
      changed();
    });
    source.addEventListener("full", () =>
      close("The run has outgrown the page, and is shown up to here. It goes on all the same."),
    );
    source.addEventListener("error", () =>
      close("The connection to the run is lost. If it is still going on, reload the page."),
    );
  }

  /** The time in a run that keeps real time, which passes though nothing happens. Else 0. */
  get now() {
    return this.open && this.#origin !== undefined ? (performance.now() - this.#origin) / 1000 : 0;
  }
}
