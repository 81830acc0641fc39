// The recorded searches, and the state that one is in after any step. A variable is a position in
// `variables`, a value is a position in its `labels`, and -1 stands for none.

/**
 * @typedef {{variable: number, values: number[], other: number, why: string, constraint: string}} Loss
 *
 * @typedef {object} Step
 * @property {"start" | "prune" | "reject" | "assign" | "deadEnd" | "solution" | "tally" | "move" | "restart"} kind
 * @property {string} text
 * @property {number} depth
 * @property {number} variable
 * @property {number} value
 * @property {number} other The variable that a rejected value clashes with.
 * @property {number} emptied
 * @property {number} backTo
 * @property {number} count
 * @property {Loss[]} losses
 * @property {[number, number][]} given
 * @property {number[]} work Values tried, assignments and checks so far.
 *
 * @typedef {{solver: string, name: string, cut: boolean, steps: Step[]}} Run
 * @typedef {{solver: string, input?: string, ratio?: number | null, stats?: Record<string, number>}} Heat
 *
 * @typedef {object} Data
 * @property {{name: string, labels: string[]}[]} variables
 * @property {{kind: string, cells: number[], width: number, box: number, edges: [number, number][]}} picture
 * @property {Run[]} runs
 * @property {{comparison: Heat[]} | null} figures
 *
 * @typedef {"open" | "chosen" | "gone" | "lost" | "failed" | "rejected"} Mark
 *   A value is "lost" or "rejected" at this very step, and was "gone" or "failed" before it.
 * @typedef {{value: number, given: boolean, marks: Mark[]}} Standing
 * @typedef {{step: Step, standings: Standing[], solutions: number}} Moment
 * @typedef {{variable: number, value: number, tried: number[], losses: Loss[], over: boolean}} Level
 */

/** @type {Data} */
const data = JSON.parse(byId("data", HTMLScriptElement).text);

/**
 * Brings the search's stack up to date.
 * @param {Level[]} levels
 * @param {Step} step
 */
function climb(levels, step) {
  levels.length = Math.min(levels.length, step.depth + 1);
  if (step.variable < 0) {
    levels.length = step.depth;
    return;
  }
  const old = levels[step.depth];
  const tried = old?.variable === step.variable && !old.over ? old.tried : [];
  if (step.kind !== "deadEnd") tried.push(step.value);
  levels[step.depth] = {
    variable: step.variable,
    value: step.kind === "assign" ? step.value : -1,
    tried,
    losses: step.losses,
    over: step.kind === "deadEnd",
  };
}

/**
 * Replays the run up to and including a step.
 * @param {Run} run
 * @param {number} at
 * @returns {Moment}
 */
function momentAt(run, at) {
  /** @type {Standing[]} */
  const standings = data.variables.map(({ labels }) => ({
    value: -1,
    given: false,
    marks: labels.map(() => "open"),
  }));
  /** @type {(losses: Loss[], mark: Mark) => void} */
  const remove = (losses, mark) => {
    for (const loss of losses)
      for (const v of loss.values) standings[loss.variable].marks[v] = mark;
  };

  /** @type {Level[]} */
  const levels = [];
  let solutions = 0;
  for (const step of run.steps.slice(0, at + 1)) {
    if (step.kind === "start" || step.kind === "prune") remove(step.losses, "gone");
    else if (step.kind === "move") standings[step.variable].value = step.value;
    else if (step.kind === "restart") for (const standing of standings) standing.value = -1;
    else climb(levels, step);
    for (const [x, value] of step.given) Object.assign(standings[x], { value, given: true });
    if (step.kind === "solution") solutions += 1;
  }
  for (const level of levels) {
    remove(level.losses, "gone");
    for (const value of level.tried) standings[level.variable].marks[value] = "failed";
    standings[level.variable].value = level.value;
  }

  const step = run.steps[at];
  for (const standing of standings) {
    // Arc consistency alone solves a problem without assigning anything.
    if (step.kind === "solution" && standing.value < 0)
      standing.value = standing.marks.indexOf("open");
    if (standing.value >= 0) standing.marks[standing.value] = "chosen";
  }
  remove(step.losses, "lost");
  if (step.kind === "reject") standings[step.variable].marks[step.value] = "rejected";
  return { step, standings, solutions };
}

/**
 * The pairs of variables whose constraint has just ruled something out.
 * @param {Step} step
 */
function clashes(step) {
  return [step, ...step.losses].filter(({ other }) => other >= 0);
}

/**
 * The classes that tell what a step has done to a variable.
 * @param {Step} step
 * @param {number} x
 */
function roleOf(step, x) {
  if (x === step.emptied || (x === step.variable && step.kind === "deadEnd")) return "stuck";
  if (x === step.variable) return "current";
  return x === step.other ? "blamed" : "";
}
