// Lays the hierarchy out from the top down: as a tree, or in rows where members are shared. Where
// that would be too wide, the lowest members are stacked in columns, as in an organisation chart.

import { entryOf } from "./history.js";

/** @import {Branch, Outline} from "./outline.js" */

/**
 * A box for an agent or, with no `branch`, for the button that shows more of `parent`'s members.
 * @typedef {{branch?: Branch, parent?: Box, unshown: number, x: number, y: number, stacked: boolean}} Box
 */

export const BOX = { width: 132, height: 42 };
const GAP = { x: 10, stack: 8, trunk: 14, margin: 10 };
/** The gap between levels grows into the room that there is. */
const LEVEL_GAP = { least: 34, most: 72 };
/** A chart shrinks this far before it scrolls. */
const LEAST_SCALE = 0.85;

/**
 * @param {Branch[]} roots
 * @param {number} unshown
 * @param {number} depth of the stacks; 1 for none
 * @param {number} levelGap
 */
function arrange(roots, unshown, depth, levelGap) {
  /** @type {Box[]} */ const boxes = [];

  /**
   * @param {Branch | undefined} branch
   * @param {Box | undefined} parent
   * @param {Partial<Box>} rest
   */
  function addBox(branch, parent, rest) {
    boxes.push({ branch, parent, unshown: 0, x: 0, y: 0, stacked: false, ...rest });
    return boxes[boxes.length - 1];
  }

  /**
   * Places one group's members from `left` on, and returns where the next may begin.
   * @param {{children: Branch[], unshown: number}} group
   * @param {Box | undefined} parent
   * @param {number} left
   * @param {number} y
   */
  function placeMembers({ children, unshown }, parent, left, y) {
    const items = unshown > 0 ? [...children, undefined] : children;
    const stacked = depth > 1 && items.length > 1;
    let row = 0;
    for (const branch of items) {
      if (branch?.children.length) {
        const box = addBox(branch, parent, { y });
        const right = placeMembers(branch, box, left, y + BOX.height + levelGap);
        box.x = (left + right - GAP.x - BOX.width) / 2;
        [left, row] = [right, 0];
        continue;
      }
      if (row === 0) left += BOX.width + GAP.x + (stacked ? GAP.trunk : 0);
      const place = { x: left - GAP.x - BOX.width, y: y + row * (BOX.height + GAP.stack) };
      addBox(branch, parent, { ...place, stacked, unshown: branch ? 0 : unshown });
      row = (row + 1) % depth;
    }
    return left;
  }

  const right = placeMembers({ children: roots, unshown }, undefined, GAP.margin, GAP.margin);
  const bottom = boxes.reduce((most, box) => Math.max(most, box.y), 0) + BOX.height;
  return { boxes, width: right - GAP.x + GAP.margin, height: bottom + GAP.margin };
}

/**
 * Closes up each level of a tree, and centres it.
 * @param {ReturnType<typeof arrange>} tree with no stacks
 */
function inRows({ boxes, height }) {
  /** @type {Map<number, Box[]>} */ const rows = new Map();
  for (const box of boxes) entryOf(rows, box.y, () => []).push(box);
  const span = Math.max(...[...rows.values()].map((row) => row.length)) * (BOX.width + GAP.x);
  for (const row of rows.values())
    row.forEach((box, index) => {
      box.x = GAP.margin + ((index + 0.5) * span) / row.length - (BOX.width + GAP.x) / 2;
    });
  return { boxes, width: span - GAP.x + 2 * GAP.margin, height };
}

/**
 * The flattest layout that fits a width, or else the narrowest.
 * @param {ReturnType<Outline["at"]>} outline
 * @param {boolean} hasShared
 * @param {{clientWidth: number, clientHeight: number}} room
 */
export function layOut({ roots, unshown, branches }, hasShared, { clientWidth, clientHeight }) {
  const gaps = [...branches.values()].reduce((most, { depth }) => Math.max(most, depth), 1);
  const spare = (clientHeight - 4 * GAP.margin - (gaps + 1) * BOX.height) / gaps;
  const levelGap = Math.floor(Math.min(Math.max(spare, LEVEL_GAP.least), LEVEL_GAP.most));
  const widest = clientWidth / LEAST_SCALE;
  let best = arrange(roots, unshown, 1, levelGap);
  if (roots.length > 0 && (hasShared || best.width > widest)) best = inRows(best);
  for (const depth of [2, 3, 4, 5, 7, 9, 13, 25]) {
    const next = best.width > widest ? arrange(roots, unshown, depth, LEVEL_GAP.least) : best;
    if (next.width < best.width) best = next;
  }
  const scale = Math.min(1, (clientWidth - 1) / best.width);
  return { ...best, scale: Math.max(scale, LEAST_SCALE) };
}

/**
 * The line from a superior down to a member, as SVG path data.
 * @param {Box} superior
 * @param {Box} member
 */
export function linePath(superior, member) {
  const [x, y] = [superior.x + BOX.width / 2, superior.y + BOX.height];
  const side = member.y + BOX.height / 2;
  if (member.stacked && member.parent === superior)
    return `M${x},${y}v${LEVEL_GAP.least / 2}H${member.x - GAP.trunk / 2 - 2}V${side}H${member.x}`;
  const towards = Math.sign(superior.x - member.x);
  if (member.stacked) {
    const edge = towards > 0 ? member.x + BOX.width : member.x;
    return `M${x},${y}C${x},${y + 30} ${edge + (towards > 0 ? 24 : -24)},${side} ${edge},${side + 8}`;
  }
  // Lines fan out from a superior, so that the messages on them keep apart.
  const start = x - towards * Math.min(Math.abs(superior.x - member.x) / 4, BOX.width / 3);
  const end = member.x + BOX.width / 2 + (member.parent === superior ? 0 : 28 * towards);
  const bend = Math.max((member.y - y) / 2, 14);
  return `M${start},${y}C${start},${y + bend} ${end},${member.y - bend} ${end},${member.y}`;
}
