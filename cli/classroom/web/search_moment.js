// The state that a recorded search is in after any of its steps.

/**
 * @typedef {"open" | "chosen" | "gone" | "lost" | "failed" | "rejected"} Mark
 *   A value is "lost" or "rejected" at this very step, and was "gone" or "failed" before it.
 * @typedef {{value: number, given: boolean, marks: Mark[], conflictSet: number[]}} Standing
 * @typedef {{variable: number, value: number, tried: number[], losses: Loss[], conflictSet: number[], over: boolean}} Level
 *
 * @typedef {object} Moment
 * @property {Step} step
 * @property {Standing[]} standings
 * @property {string} solutions
 * @property {number[][]} conflicts The variables of each constraint that a local search breaks.
 * @property {number} movedFrom The value that the moved variable had before.
 */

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
  const goesOn = old?.variable === step.variable && !old.over;
  const tried = goesOn ? old.tried : [];
  if (step.kind !== "deadEnd") tried.push(step.value);
  levels[step.depth] = {
    variable: step.variable,
    value: step.kind === "assign" ? step.value : -1,
    tried,
    losses: [...step.losses],
    conflictSet: goesOn ? old.conflictSet : [],
    over: step.kind === "deadEnd",
  };
  for (const [x, set] of step.conflictSets) {
    const level = levels.find(({ variable }) => variable === x);
    if (level) level.conflictSet = set;
  }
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
    conflictSet: [],
  }));
  /** @type {(losses: Loss[], mark: Mark) => void} */
  const remove = (losses, mark) => {
    for (const loss of losses)
      for (const v of loss.values) standings[loss.variable].marks[v] = mark;
  };

  /** @type {Level[]} */
  const levels = [];
  /** @type {Moment} */
  const moment = { step: run.steps[at], standings, solutions: "0", conflicts: [], movedFrom: -1 };
  for (const step of run.steps.slice(0, at + 1)) {
    if (step.kind === "revise" && step.depth > 0)
      levels[step.depth - 1].losses.push(...step.losses);
    else if (["start", "prune", "revise"].includes(step.kind)) remove(step.losses, "gone");
    else if (step.kind === "move" || step.kind === "restart") repair(moment, step);
    else climb(levels, step);
    for (const [x, value] of step.given) Object.assign(standings[x], { value, given: true });
    moment.solutions = step.solutions || moment.solutions;
  }
  for (const { variable, value, tried, losses, conflictSet } of levels) {
    remove(losses, "gone");
    for (const v of tried) standings[variable].marks[v] = "failed";
    Object.assign(standings[variable], { value, conflictSet });
  }

  const { step } = moment;
  for (const standing of standings) {
    // Arc consistency alone solves a problem without assigning anything.
    if (step.kind === "solution" && standing.value < 0)
      standing.value = standing.marks.indexOf("open");
    if (standing.value >= 0) standing.marks[standing.value] = "chosen";
  }
  remove(step.losses, "lost");
  if (step.kind === "reject") standings[step.variable].marks[step.value] = "rejected";
  return moment;
}

/**
 * Takes one step of a local search.
 * @param {Moment} moment
 * @param {Step} step
 */
function repair(moment, { kind, variable, value, conflicts }) {
  if (kind === "restart") {
    for (const standing of moment.standings) standing.value = -1;
    moment.conflicts = [];
    return;
  }
  moment.movedFrom = moment.standings[variable].value;
  moment.standings[variable].value = value;
  moment.conflicts = [...moment.conflicts.filter((vars) => !vars.includes(variable)), ...conflicts];
}

/**
 * AC-3's queue after a step, and the arc that the step has taken off it.
 * @param {Run} run
 * @param {number} at
 */
function queueAt({ steps }, at) {
  let first = at;
  while (steps[first].kind === "revise") --first;
  const arcs = steps.slice(first, at + 1).flatMap(({ queued }) => queued);
  const revised = at - first;
  return { current: arcs[revised - 1], waiting: steps[at].emptied >= 0 ? [] : arcs.slice(revised) };
}

/**
 * The pairs of variables whose constraint is broken, or has just ruled something out.
 * @param {Moment} moment
 * @returns {number[][]}
 */
function clashes({ step, conflicts }) {
  const causes = step.kind === "revise" ? [] : [step, ...step.losses];
  return [
    ...causes.filter(({ other }) => other >= 0).map(({ variable, other }) => [variable, other]),
    ...conflicts.flatMap(([x, ...others]) => others.map((y) => [x, y])),
  ];
}

/**
 * The variable that an arrow from the step's own points at: along an arc, or back by a jump.
 * @param {Step} step
 */
const arrowTarget = (step) => (step.kind === "revise" ? step.other : step.jumpTo);

/**
 * The class that tells a variable's part in the step.
 * @param {Moment} moment
 * @param {number} x
 */
function roleOf({ step, standings, conflicts }, x) {
  if (x === step.emptied || (x === step.variable && step.kind === "deadEnd")) return "stuck";
  if (x === step.variable) return "current";
  if (step.kind === "revise") return x === step.other ? "partner" : "";
  const isBlamed =
    x === step.other ||
    x === step.jumpTo ||
    (step.kind === "deadEnd" && standings[step.variable].conflictSet.includes(x)) ||
    conflicts.some((vars) => vars.includes(x));
  return isBlamed ? "blamed" : "";
}
