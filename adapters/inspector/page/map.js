// The map: its ways, how long each place has gone unvisited, the vehicles and the targets.

import { byId, html, patch, penFor } from "./dom.js";
import { countUpTo } from "./history.js";
import { colour, hueOf, pixelOf } from "./palette.js";
import { aside } from "./parts.js";
import { counted, roundStep, seconds, showable } from "./words.js";
import { placeOf } from "./world.js";

/** @import {Series} from "./history.js" */
/** @import {View} from "./view.js" */
/** @import {Motion, Point, World} from "./world.js" */

const MARGIN = 26;
const MOST_NAMED = 16;
const MOST_AREAS = 5;
const TRAIL = 5;

const ARROW = "M10,0L-7,7L-3,0L-7,-7Z";
const CROSS = "M-5,-5L5,5M5,-5L-5,5";
const DIAMOND = "M9,0L0,9L-9,0L0,-9Z";
const RING = "M13,0A13,13 0 1 0 -13,0A13,13 0 1 0 13,0";

/**
 * From metres to pixels. A grid is read downwards, and a graph's y points up.
 * @param {World} world
 * @param {HTMLElement} canvas
 */
function projection({ bounds, isGrid }, { clientWidth: width, clientHeight: height }) {
  const { left, right, low, high } = bounds;
  const fit = [
    (width - 2 * MARGIN) / (right - left || 1),
    (height - 2 * MARGIN) / (high - low || 1),
  ];
  const scale = Math.max(0, Math.min(...fit, isGrid ? 2 * MARGIN : Infinity));
  /** @type {(point: number[]) => Point} */
  const project = (point) => [
    width / 2 + (point[0] - (left + right) / 2) * scale,
    height / 2 + (point[1] - (low + high) / 2) * (isGrid ? scale : -scale),
  ];
  return { project, scale };
}

/** One drawing of the map. */
class MapPainter {
  /** @type {{text: string, place: Point}[]} */ labels = [];

  /**
   * @param {View} view
   * @param {HTMLCanvasElement} canvas
   * @param {Map<number, number>} idleness
   */
  constructor(view, canvas, idleness) {
    const { project, scale } = projection(view.run.world, canvas);
    this.view = view;
    this.world = view.run.world;
    this.project = project;
    this.scale = scale;
    this.width = canvas.clientWidth;
    this.pen = penFor(canvas, this.width, canvas.clientHeight);
    this.idleness = idleness;
    /** The idleness that is drawn as the worst. It does not change as the run plays. */
    this.longest = roundStep(Math.max(10, this.world.longestAbsence || view.run.end));
  }

  /** @param {number} vertex */
  placeOfVertex(vertex) {
    return this.project([this.world.xs[vertex], this.world.ys[vertex]]);
  }

  /** A grid is an image with a pixel for each cell, shaded by its idleness. */
  paintGrid() {
    const { pen, world, scale } = this;
    const { left, right, low, high } = world.bounds;
    const image = new ImageData(Math.ceil(right - left + 1), Math.ceil(high - low + 1));
    const pixels = new Uint32Array(image.data.buffer);
    const [wall, idle] = [pixelOf("wire"), pixelOf("idle")];
    const shade = (/** @type {number} */ time) =>
      idle | (Math.round(190 * Math.min(1, time / this.longest)) << 24);
    /** @type {(x: number, y: number) => number} */
    const cell = (x, y) => (y - low) * image.width + x - left;
    pixels.fill(wall | (255 << 24));
    for (const [x, y, length] of world.runs)
      pixels.fill(shade(this.view.time), cell(x, y), cell(x + length, y));
    for (const [vertex, time] of this.idleness)
      pixels[cell(world.xs[vertex], world.ys[vertex])] = shade(time);

    const sheet = new OffscreenCanvas(image.width, image.height);
    const [x, y] = this.project([left - 0.5, low - 0.5]).map(Math.round);
    const [width, height] = [image.width * scale, image.height * scale].map(Math.round);
    sheet.getContext("2d")?.putImageData(image, 0, 0);
    Object.assign(pen, { imageSmoothingEnabled: scale < 1, strokeStyle: colour("wire") });
    pen.drawImage(sheet, x, y, width, height);
    pen.strokeRect(x - 0.5, y - 0.5, width + 1, height + 1);
  }

  /** A vertex's idleness is a disc that grows, as well as darkens. */
  paintGraph() {
    const { pen, world } = this;
    const largest = Math.min(15, Math.max(2, (0.22 * this.width) / Math.sqrt(world.xs.length)));
    pen.beginPath();
    for (const [from, to] of world.ways) {
      pen.moveTo(...this.placeOfVertex(from));
      pen.lineTo(...this.placeOfVertex(to));
    }
    pen.strokeStyle = colour("wire");
    pen.stroke();
    world.xs.forEach((_, vertex) => {
      const part = Math.min(1, (this.idleness.get(vertex) ?? this.view.time) / this.longest);
      const place = this.placeOfVertex(vertex);
      pen.globalAlpha = 0.25 + 0.5 * part;
      this.paintDisc(place, largest * Math.sqrt(part), "idle");
      pen.globalAlpha = 1;
      this.paintDisc(place, Math.min(2.5, largest / 3), "wire");
    });
  }

  /**
   * @param {Point} place
   * @param {number} radius
   * @param {string} shade
   */
  paintDisc([x, y], radius, shade) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.pen.fillStyle = colour(shade);
    this.pen.fill();
  }

  /** Each name goes on the first side of its owner where it covers no other name or owner. */
  paintLabels() {
    const { pen } = this;
    const taken = this.labels.map(({ place: [x, y] }) => ({ x, y, half: 7 }));
    Object.assign(pen, { textAlign: "center", lineWidth: 3, lineJoin: "round" });
    Object.assign(pen, { strokeStyle: colour("panel"), fillStyle: colour("ink") });
    for (const { text, place } of this.labels) {
      const shown = showable(text.length > 28 ? `${text.slice(0, 27)}…` : text);
      const half = pen.measureText(shown).width / 2 + 2;
      const sides = [
        [0, -16],
        [0, 17],
        [half + 10, 0],
        [-half - 10, 0],
      ].map(([across, down]) => ({
        x: Math.min(Math.max(place[0] + across, half), this.width - half),
        y: place[1] + down,
        half,
      }));
      const side =
        sides.find(({ x, y }) =>
          taken.every((one) => Math.abs(one.x - x) > one.half + half || Math.abs(one.y - y) > 12),
        ) ?? sides[0];
      taken.push(side);
      pen.strokeText(shown, side.x, side.y);
      pen.fillText(shown, side.x, side.y);
    }
  }

  /**
   * @param {string} outline SVG path data, pointing right
   * @param {Point} place
   * @param {{heading?: number, fill: string, edge?: string}} style
   */
  paintShape(outline, place, { heading = 0, fill, edge = "panel" }) {
    const { pen } = this;
    const shape = new Path2D(outline);
    pen.save();
    pen.translate(...place);
    pen.rotate(heading);
    Object.assign(pen, { fillStyle: colour(fill), strokeStyle: colour(edge), lineWidth: 1.5 });
    pen.fill(shape);
    pen.stroke(shape);
    pen.restore();
  }

  /**
   * A vehicle in a crowd, where an arrow for each would be too large and too slow.
   * @param {Point} place
   * @param {number} heading
   * @param {string} fill
   */
  paintDart([x, y], heading, fill) {
    const { pen } = this;
    const [along, across] = [Math.cos(heading), Math.sin(heading)];
    pen.beginPath();
    pen.moveTo(x + 4 * along, y + 4 * across);
    pen.lineTo(x - 3 * along - 2 * across, y - 3 * across + 2 * along);
    pen.lineTo(x - 3 * along + 2 * across, y - 3 * across - 2 * along);
    pen.fillStyle = colour(fill);
    pen.fill();
  }

  /**
   * @param {Series<Motion>} track
   * @param {Point} place
   * @param {string} shade
   */
  paintTrail(track, place, shade) {
    const { pen } = this;
    const count = countUpTo(track.times, this.view.time);
    const corners = track.values.slice(Math.max(0, count - TRAIL), count).reverse();
    Object.assign(pen, { strokeStyle: colour(shade), lineWidth: 2.5 });
    corners.forEach(({ position }, age) => {
      pen.globalAlpha = 0.6 / (1 + age) ** 1.4;
      pen.beginPath();
      pen.moveTo(...place);
      pen.lineTo(...(place = this.project(position)));
      pen.stroke();
    });
    pen.globalAlpha = 1;
  }

  paintVehicles() {
    const { run, time, agent: chosen } = this.view;
    const few = this.world.vehicles.size <= MOST_NAMED;
    for (const [name, track] of this.world.vehicles) {
      const motion = track.at(time);
      if (!motion) continue;
      const agent = run.agentsByName.get(name);
      const task = agent?.busyWith(time)[0]?.work.task;
      const fill = task === undefined ? "muted" : hueOf(run, task);
      const place = this.project(placeOf(motion, time));
      const [from, to] = [this.project(motion.position), this.project(motion.to)];
      const heading = motion.takes ? Math.atan2(to[1] - from[1], to[0] - from[0]) : -Math.PI / 2;
      if (!few && agent !== chosen) {
        this.paintDart(place, heading, fill);
        continue;
      }
      this.paintTrail(track, place, fill);
      if (agent === chosen) this.paintShape(RING, place, { fill: "panel", edge: "accent" });
      this.paintShape(ARROW, place, { heading, fill });
      this.labels.push({ text: name, place });
    }
  }

  paintTargets() {
    const { time } = this.view;
    for (const [name, track] of this.world.targets) {
      const captured = this.world.captured.get(name) ?? Infinity;
      const motion = track.at(Math.min(time, captured));
      if (!motion) continue;
      const place = this.project(placeOf(motion, Math.min(time, captured)));
      const seen = time >= (this.world.spotted.get(name) ?? Infinity);
      const state = time >= captured ? " (captured)" : seen ? "" : " (unseen)";
      if (time >= captured) this.paintShape(CROSS, place, { fill: "panel", edge: "muted" });
      else this.paintShape(DIAMOND, place, { fill: seen ? "bad" : "panel", edge: "bad" });
      if (this.world.targets.size <= MOST_NAMED) this.labels.push({ text: name + state, place });
    }
  }
}

/**
 * The vehicle under the pointer.
 * @param {View} view
 * @param {MouseEvent} click on the map
 */
export function vehicleAt({ run, time }, { offsetX, offsetY }) {
  const { project } = projection(run.world, byId("map"));
  let [nearest, least] = ["", 18];
  for (const [name, track] of run.world.vehicles) {
    const motion = track.at(time);
    const [x, y] = motion ? project(placeOf(motion, time)) : [Infinity, 0];
    const distance = Math.hypot(x - offsetX, y - offsetY);
    if (distance < least) [nearest, least] = [name, distance];
  }
  return run.agentsByName.get(nearest);
}

/** @param {View} view */
export function drawMap(view) {
  const { world } = view.run;
  byId("map-panel").hidden = !world.exists;
  if (!world.exists) return;
  const idleness = world.idleness(view.time);
  const figures = world.areaFigures(view.time, idleness).slice(0, MOST_AREAS);
  const undrawn = world.vertexCount > world.xs.length;
  patch(
    byId("idleness"),
    figures.length > 0 && aside("Idle mean / worst"),
    figures.map(({ name, mean, worst }) =>
      html("span", {}, html("b", {}, name), ` ${mean.toFixed(0)} / ${seconds(worst, 0)}`),
    ),
    undrawn && aside(`Its ${counted(world.vertexCount, "place")} are too many to draw.`),
  );
  // The map gets the room that the figures leave, so it comes after them.
  const painter = new MapPainter(view, /** @type {HTMLCanvasElement} */ (byId("map")), idleness);
  if (world.isGrid) painter.paintGrid();
  else painter.paintGraph();
  painter.paintTargets();
  painter.paintVehicles();
  painter.paintLabels();
  patch(byId("idle-scale"), seconds(painter.longest, 0));
}
