// Which agents are on show, as a forest: large groups are folded, and the reader can unfold them.

/** @import {Agent} from "./agent.js" */
/** @import {Run} from "./run.js" */

/**
 * An agent stands once, under the first of its superiors that is open.
 * @typedef {object} Branch
 * @property {Agent} agent
 * @property {number} depth
 * @property {Branch[]} children
 * @property {boolean} isGroup
 * @property {boolean} folded
 * @property {number} unshown its members past those that it has room for
 */

/** Groups open by themselves, from the top, while no more than this many agents are on show. */
const ROOM = 28;
/** How many members a group shows at first, and how many more each time that it is asked. */
const PAGE = 24;

/**
 * In order of appearance, so that one that joins again gets its old place back.
 * @param {Agent} group
 * @param {number} time
 */
function membersOf(group, time) {
  return group.members
    .at(time)
    .map((one) => one.agent)
    .sort((a, b) => a.index - b.index);
}

export class Outline {
  /** @type {Map<Agent, boolean>} what the reader has folded or unfolded */ #folds = new Map();
  /** @type {Map<Agent | undefined, number>} */ #pages = new Map();
  /** @type {Set<Agent>} on show even if they are past their group's page */ #pinned = new Set();

  /**
   * @param {Agent} agent
   * @param {boolean} folded
   */
  fold(agent, folded) {
    this.#folds.set(agent, folded);
  }

  /** @param {Agent} [group] or none, for those that have no superior */
  showMore(group) {
    this.#pages.set(group, (this.#pages.get(group) ?? PAGE) + PAGE);
  }

  /**
   * Opens the way down to an agent.
   * @param {Agent} agent
   * @param {number} time
   */
  reveal(agent, time) {
    const path = new Set([agent]);
    for (const step of path) {
      const superior = step.superiors.at(time)[0]?.agent;
      this.#pinned.add(step);
      if (superior) path.add(superior);
      if (superior) this.fold(superior, false);
    }
  }

  /**
   * @param {Run} run
   * @param {number} time
   * @returns {{roots: Branch[], unshown: number, branches: Map<Agent, Branch>}}
   */
  at(run, time) {
    /** @type {Map<Agent, Branch>} */ const branches = new Map();
    /**
     * @param {Agent[]} agents
     * @param {Branch} [parent]
     */
    const place = (agents, parent) => {
      const page = this.#pages.get(parent?.agent) ?? PAGE;
      const shown = agents.filter((agent, index) => index < page || this.#pinned.has(agent));
      return shown.map((agent) => {
        const depth = parent ? parent.depth + 1 : 0;
        /** @type {Branch} */
        const branch = { agent, depth, children: [], isGroup: false, folded: false, unshown: 0 };
        branches.set(agent, branch);
        return branch;
      });
    };
    const tops = run.agents.filter((agent) => agent.superiors.at(time).length === 0);
    const roots = place(tops);
    for (let level = roots; level.length > 0; level = level.flatMap((one) => one.children)) {
      const members = level.map(({ agent }) => membersOf(agent, time));
      const crowded = branches.size + new Set(members.flat()).size > ROOM;
      level.forEach((branch, index) => {
        branch.isGroup = members[index].length > 0;
        branch.folded =
          branch.isGroup && (this.#folds.get(branch.agent) ?? (crowded && branches.size > 1));
        const fresh = branch.folded ? [] : members[index].filter((agent) => !branches.has(agent));
        branch.children = place(fresh, branch);
        branch.unshown = fresh.length - branch.children.length;
      });
    }
    return { roots, unshown: tops.length - roots.length, branches };
  }
}

/**
 * Each branch, followed by those under it.
 * @param {Branch[]} branches
 * @returns {Branch[]}
 */
export function inReadingOrder(branches) {
  return branches.flatMap((branch) => [branch, ...inReadingOrder(branch.children)]);
}
