// Draws the whole page, at most once a frame, and moves the time on while the run plays.

import { byId, html, patch } from "./dom.js";
import { dossierOf } from "./dossier.js";
import { drawFinder } from "./finder.js";
import { drawHierarchy } from "./hierarchy.js";
import { drawMap } from "./map.js";
import { inReadingOrder } from "./outline.js";
import { forgetColours } from "./palette.js";
import { Strips } from "./strips.js";
import { agentStrip, RULER } from "./timeline.js";
import { trafficStrips } from "./traffic.js";
import { View } from "./view.js";
import { whyOf } from "./why.js";
import { counted, seconds } from "./words.js";

/** @import {Live} from "./live.js" */
/** @import {Run} from "./run.js" */

export class Display {
  /** @type {string[]} */ notices = [];
  /** @type {Live | undefined} */ live;
  /** Counts the changes after which every canvas is painted again. */ #epoch = 0;
  #requested = false;
  /** @type {number | undefined} while the run plays */ #lastFrame;
  /** @type {unknown} what the details last showed */ #chosen;

  /** @param {Run} run */
  constructor(run) {
    this.view = new View(run, () => this.#request());
    this.ruler = new Strips(this.view, byId("ruler"));
    this.timeline = new Strips(this.view, byId("timeline"));
    this.traffic = new Strips(this.view, byId("traffic"));
    this.ruler.show([RULER]);
    new ResizeObserver(() => this.refresh()).observe(byId("panels"));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      forgetColours();
      this.refresh();
    });
  }

  /** The run, or the page's size or colours, have changed. */
  refresh() {
    this.#epoch++;
    this.#request();
  }

  #request() {
    if (!this.#requested) requestAnimationFrame((now) => this.#frame(now));
    this.#requested = true;
  }

  /** @param {number} now in milliseconds */
  #frame(now) {
    const { view, live } = this;
    const { run } = view;
    run.end = Math.max(run.end, live?.now ?? 0);
    if (view.following) view.advance(run.end);
    else if (view.playing)
      view.advance(view.time + (view.speed * (now - (this.#lastFrame ?? now))) / 1000);
    if (view.playing && view.time >= run.end) view.following = Boolean(live?.open);
    if (view.time >= run.end) view.playing = false;
    if (!live?.open) view.following = false;
    this.#lastFrame = view.playing ? now : undefined;
    this.#requested = false;
    this.#draw();
    if (view.playing || live?.now) this.#request();
  }

  #draw() {
    const { view } = this;
    const outline = view.outline.at(view.run, view.time);
    this.#drawHeader();
    this.#drawTransport();
    drawMap(view);
    drawHierarchy(view, outline);
    drawFinder(view);
    this.timeline.show(inReadingOrder(outline.roots).map((branch) => agentStrip(view, branch)));
    this.traffic.show(trafficStrips(view));
    this.#drawDetails();
    for (const strips of [this.ruler, this.timeline, this.traffic]) strips.paint(this.#epoch);
    document.body.removeAttribute("aria-busy");
  }

  #drawHeader() {
    const { agents, eventCount } = this.view.run;
    const hosts = new Set(agents.map((agent) => agent.host).filter(Boolean)).size;
    const figures = [counted(agents.length, "agent"), counted(eventCount, "event")];
    patch(
      byId("figures"),
      [...figures, ...(hosts > 1 ? [counted(hosts, "host")] : [])].join(" · "),
    );
    patch(
      byId("notices"),
      this.notices.map((notice) => html("p", {}, notice)),
    );
  }

  #drawTransport() {
    const { time, run, playing, following, stretch } = this.view;
    const slider = /** @type {HTMLInputElement} */ (byId("seek"));
    const place = (time - stretch.from) / stretch.length;
    Object.assign(slider, { max: run.end, value: time, ariaValueText: seconds(time) });
    byId("play").ariaLabel = playing || following ? "Pause" : "Play";
    byId("follow").hidden = !this.live?.open;
    byId("follow").ariaPressed = String(following);
    patch(byId("now"), seconds(time));
    patch(byId("end"), `of ${seconds(run.end, run.end < 10 ? 3 : 0)}`);
    for (const playhead of document.querySelectorAll(".playhead"))
      playhead.setAttribute(
        "style",
        place < 0 || place > 1 ? "display:none" : `left:${100 * place}%`,
      );
  }

  #drawDetails() {
    const { view } = this;
    const chosen = view.agent ?? view.work;
    if (chosen !== this.#chosen) {
      byId("chosen").replaceChildren();
      byId("details").scrollTop = 0;
      byId("boxes").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
      this.#chosen = chosen;
    }
    byId("guide").hidden = Boolean(chosen);
    byId("close").hidden = !chosen;
    patch(
      byId("chosen"),
      view.agent ? dossierOf(view, view.agent) : view.work && whyOf(view, view.work),
    );
  }
}
