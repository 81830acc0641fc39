// The panels of domains and of AC-3's queue. Both are rows of chips.

const FEW_ROWS = 8;
const MOST_ROWS = 26;
const MOST_CHIPS = 32;
const MOST_ARCS = 60;

/** @type {(count: number) => HTMLElement[]} */
const moreChips = (count) => (count > 0 ? [html("span", "more", `${grouped(count)} more`)] : []);

/**
 * What is said under a variable's values: why it has lost some, or its conflict set.
 * @param {Moment} moment
 * @param {number} x
 */
function remarkOn({ step, standings }, x) {
  const { conflictSet } = standings[x];
  if (conflictSet.length > 0)
    return `conflict set: ${conflictSet.map((y) => data.variables[y].name).join(", ")}`;
  const losses = step.losses.filter((loss) => loss.variable === x);
  // If the step's own sentence names the other variable, the constraints' names are enough.
  const named = step.kind === "revise" ? step.other : step.variable;
  const isPlain = losses.every(
    ({ other, constraint }) => constraint && other >= 0 && other === named,
  );
  const reasons = [...new Set(losses.map((loss) => (isPlain ? loss.constraint : loss.why)))];
  return (isPlain && losses.length > 0 ? "rule: " : "") + reasons.join("; ");
}

/**
 * @param {Moment} moment
 * @param {number} x
 */
function domainRow(moment, x) {
  const { name, labels } = data.variables[x];
  const { marks, value } = moment.standings[x];
  const scores = x === moment.step.variable ? moment.step.scores : [];
  let shown = marks.map((_, v) => v);
  if (shown.length > MOST_CHIPS) {
    const news = shown.filter((v) => ["chosen", "lost", "rejected"].includes(marks[v]));
    const rest = shown.filter((v) => marks[v] === "open");
    shown = [...news, ...rest].slice(0, MOST_CHIPS).sort((a, b) => a - b);
  }
  const chips = shown.map((v) => html("span", `chip ${marks[v]}`, labels[v]));
  const scored = `conflicts: ${shown.map((v) => scores[v]).join(", ")}`;
  const why = html("span", "why", scores.length > 0 ? scored : remarkOn(moment, x));
  return html(
    "div",
    `domain ${roleOf(moment, x)} ${value >= 0 ? "settled" : ""}`,
    html("b", "", name),
    html("span", "chips", ...chips, ...moreChips(marks.length - shown.length), why),
  );
}

/**
 * Fills the panel so that all that the step has touched is in view. The rows keep their order if
 * they can. Otherwise the touched ones come first, and shrink until they fit.
 * @param {HTMLElement} panel
 * @param {Moment} moment
 */
function showDomains(panel, moment) {
  const { step, standings } = moment;
  const all = [...data.variables.keys()];
  const rows = all.map((x) => domainRow(moment, x));
  const losers = step.losses.map((loss) => loss.variable);
  const touched = [
    step.variable,
    step.other,
    ...step.conflictSets.map(([x]) => x),
    ...losers,
  ].filter((x) => x >= 0);
  const top = () => Math.min(...touched.map((x) => rows[x].offsetTop));
  const bottom = () => Math.max(...touched.map((x) => rows[x].offsetTop + rows[x].offsetHeight));
  const fits = () => bottom() - top() <= panel.clientHeight;

  panel.style.fontSize = "";
  panel.replaceChildren(...rows);
  if (all.length > MOST_ROWS || (all.length > FEW_ROWS && !fits())) {
    const open = all.filter((x) => standings[x].value < 0);
    panel.replaceChildren(...[...new Set([...touched, ...open, ...all])].map((x) => rows[x]));
  }
  for (let size = 0.9; size > 0.45 && !fits(); size -= 0.1) panel.style.fontSize = `${size}rem`;
  panel.scrollTop = touched.length > 0 ? bottom() - panel.clientHeight : 0;
}

/**
 * @param {Run} run
 * @param {number} at
 */
function queueRows(run, at) {
  const { current, waiting } = queueAt(run, at);
  const { kind, queued } = run.steps[at];
  /** @type {(title: string, classes: string, arcs: string[]) => HTMLElement} */
  const row = (title, classes, arcs) => {
    const chips = arcs.slice(0, MOST_ARCS).map((arc) => html("span", `chip ${classes}`, arc));
    const more = moreChips(arcs.length - chips.length);
    return html("div", "arcs", html("b", "", title), html("span", "chips", ...chips, ...more));
  };
  return [
    row("revising", "chosen", current ? [current] : []),
    row("put back", "again", kind === "revise" ? queued : []),
    row(`waiting: ${grouped(waiting.length)}`, "waiting", waiting),
  ];
}
