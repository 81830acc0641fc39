// The recorded searches. A variable is a position in `variables`, a value is a position in its
// `labels`, and -1 stands for none.

/**
 * @typedef {{variable: number, values: number[], other: number, why: string, constraint: string}} Loss
 *
 * @typedef {object} Step
 * @property {"start" | "prune" | "reject" | "assign" | "deadEnd" | "solution" | "tally" | "move" | "restart" | "revise"} kind
 * @property {string} text
 * @property {number} depth
 * @property {number[]} work Values tried, assignments and checks so far.
 * @property {number} variable
 * @property {number} value
 * @property {number} other What a rejected value clashes with, or the far end of a revised arc.
 * @property {number} emptied
 * @property {number} jumpTo Set if a dead end passes over the latest assignment.
 * @property {string} solutions How many there are by now, if that has changed.
 * @property {Loss[]} losses
 * @property {[number, number][]} given
 * @property {string[]} queued The arcs that join AC-3's queue.
 * @property {[number, number[]][]} conflictSets Those that backjumping has changed, by variable.
 * @property {number} count The conflicts that a local search has left.
 * @property {number[]} scores Those that each value of the moved variable would have.
 * @property {number[][]} conflicts The variables of each conflict that it is now in.
 *
 * @typedef {{solver: string, entry: string, name: string, cut: boolean, steps: Step[]}} Run
 * @typedef {{solver: string, input?: string, ratio?: number | null, stats?: Record<string, number>}} Heat
 *
 * @typedef {object} Data
 * @property {{name: string, labels: string[]}[]} variables
 * @property {{kind: string, cells: number[], width: number, box: number, edges: [number, number][]}} picture
 * @property {Run[]} runs
 * @property {Heat[]} heats
 */

/** @type {Data} */
const data = JSON.parse(byId("data", HTMLScriptElement).text);

/** What a step holds where the page leaves a member out. */
const BLANK_STEP = {
  variable: -1,
  value: -1,
  other: -1,
  emptied: -1,
  jumpTo: -1,
  solutions: "",
  losses: [],
  given: [],
  queued: [],
  conflictSets: [],
  count: 0,
  scores: [],
  conflicts: [],
};
for (const run of data.runs)
  run.steps = run.steps.map((step) => Object.assign({ ...BLANK_STEP }, step));
