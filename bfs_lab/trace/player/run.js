// One recorded run, as player_data.py packs it. Its state can be read at any step.

/**
 * @typedef {object} RunData
 * @property {string} title
 * @property {string[]} texts
 * @property {number[][]} steps
 * @property {number[][]} nodes
 * @property {number[][]} calls
 * @property {Record<number, number>} instances by step, the text that describes them
 * @property {number[]} queued
 * @property {number[]} polls
 * @property {string} result
 *
 * @typedef {object} TreeNode
 * @property {TreeNode | undefined} parent
 * @property {TreeNode[]} children
 * @property {number} number
 * @property {number} depth
 * @property {string} board
 * @property {string} status
 * @property {number} decided the step that set the status
 * @property {number} expanded the first step at which it is being expanded
 */

const PARENT = 9;
const FIRST_CHANGE = 12; // a step's numbers from here on are pairs: a variable and its new value

export class Run {
  /** @param {RunData} data */
  constructor(data) {
    this.data = data;
    this.last = data.steps.length - 1;
    /** @type {TreeNode[]} */
    this.nodes = [];
    for (const [parentNumber, board, status, decided] of data.nodes) {
      const parent = this.nodes[parentNumber];
      const [number, depth] = [this.nodes.length, parent ? parent.depth + 1 : 0];
      const texts = { board: data.texts[board], status: data.texts[status] };
      this.nodes.push({ parent, children: [], number, depth, ...texts, decided, expanded: Infinity });
      parent?.children.push(this.nodes[number]);
    }
    for (let index = this.last; index >= 0; index--) {
      const node = this.nodes[data.steps[index][PARENT]];
      if (node) node.expanded = index;
    }
  }

  /** @param {number} index */
  step(index) {
    const { texts, steps } = this.data;
    const step = steps[index];
    const [line, note, output, call, board, caption, front, rear, visited, parent, made, restored] = step;
    /** @type {Map<string, string>} */
    const changes = new Map();
    for (let n = FIRST_CHANGE + 2 * restored; n < step.length; n += 2) {
      if (texts[step[n + 1]]) changes.set(texts[step[n]], texts[step[n + 1]]);
    }
    const words = { note: texts[note], output: texts[output], board: texts[board], caption: texts[caption] };
    return { index, line, call, front, rear, visited, current: this.nodes[parent], made, changes, ...words };
  }

  /** Find the variables at a step by replaying the run, which takes about a millisecond. @param {number} index */
  values(index) {
    const { texts, steps } = this.data;
    const values = new Map();
    for (let at = 0; at <= index; at++) {
      const step = steps[at];
      for (let n = FIRST_CHANGE; n < step.length; n += 2) values.set(step[n], step[n + 1]);
    }
    return new Map([...values].filter(([, v]) => texts[v]).map(([name, v]) => [texts[name], texts[v]]));
  }

  /** Return everything that has been printed up to this step. @param {number} index */
  output(index) {
    const { texts, steps } = this.data;
    return steps.slice(0, index + 1).reduce((text, step) => text + texts[step[2]], "");
  }

  /** List the calls that have not returned, outermost first. @param {number} call */
  stack(call) {
    const calls = [];
    for (let at = call; at >= 0; at = this.data.calls[at][1]) calls.push(this.data.texts[this.data.calls[at][0]]);
    return calls.reverse();
  }

  /** Make a function that gives the role of a node at this step, such as "waiting". @param {Step} step @returns {(node: TreeNode) => string} */
  roles(step) {
    const waiting = new Set(this.data.queued.slice(step.front, step.rear));
    return (node) => {
      if (node.status !== "open" && node.decided <= step.index) return node.status;
      if (node === step.current) return "current";
      if (waiting.has(node.number)) return "waiting";
      return node.expanded <= step.index ? "done" : "new";
    };
  }
}

/** @typedef {ReturnType<Run["step"]>} Step */
