// One run on show: what just happened, the picture, the domains, the queue, the tree and the counters.

/** @type {(entries: [string, string, string][]) => HTMLElement} */
const legend = (entries) =>
  html(
    "footer",
    "",
    ...entries.map(([classes, sign, meaning]) =>
      html("span", "", html("span", classes, sign), meaning),
    ),
  );

/** @type {Record<string, (moment: Moment) => Element>} */
const PAINTERS = { queens: drawChessboard, grid: drawGrid, graph: drawGraph };
/** @type {Record<string, string>} */
const PICTURE_TITLES = { queens: "Board", grid: "Grid", graph: "Constraint graph" };
const SIGNS = {
  start: "▸",
  prune: "−",
  reject: "✕",
  assign: "✓",
  deadEnd: "↑",
  solution: "★",
  tally: "Σ",
  move: "→",
  restart: "↻",
  revise: "?",
};

/** @param {Run} run */
function boardLegend({ solver }) {
  if (data.picture.kind !== "queens") return legend([]);
  if (solver === "min-conflicts") {
    return legend([
      ["sign lost", "♛", "attacked"],
      ["sign", "2", "conflicts on that square"],
    ]);
  }
  return legend([
    ["sign lost", "✖", "just gone"],
    ["sign", "●", "gone"],
    ["sign", "✕", "tried"],
  ]);
}

/** @param {Run} run */
function treeLegend({ solver }) {
  if (solver === "min-conflicts") return legend([]);
  /** @type {[string, string, string][]} */
  const jumps = solver.endsWith("bj") ? [["sign failures", "⤴", "jump"]] : [];
  return legend([
    ["sign trunk", "━", "current path"],
    ["sign failures", "✕", "fails"],
    ["sign stars", "★", "solution"],
    ...jumps,
  ]);
}

/** @type {(classes: string, title: string, ...parts: Element[]) => HTMLElement} */
const panel = (classes, title, ...parts) =>
  html("div", `panel ${classes}`, html("h2", "", title), ...parts);

class Stage {
  element = html("section", "stage");
  counters = html("dl", "counters");
  saying = html("p", "saying");
  picture = html("div", "canvas");
  domains = html("div", `domains ${data.variables.length <= FEW_ROWS ? "few" : "many"}`);
  queue = html("div", "domains");
  tree = html("div", "canvas");

  /**
   * @param {Run} run
   * @param {() => void} onChange Called when another run is chosen.
   */
  constructor(run, onChange) {
    this.run = run;
    const choice = html("select", "algorithm");
    for (const other of data.runs)
      choice.add(new Option(`${other.name} (${other.entry})`, "", false, other === run));
    choice.setAttribute("aria-label", "Algorithm");
    choice.addEventListener("change", () => {
      this.run = data.runs[choice.selectedIndex];
      this.addPanels();
      onChange();
    });
    const name = data.runs.length > 1 ? choice : html("div", "algorithm", run.name);
    this.element.append(html("header", "", name, this.counters), this.saying);
    this.addPanels();
  }

  /** Those that the run's algorithm needs, in place of any others. */
  addPanels() {
    const { run, element } = this;
    const { kind } = data.picture;
    const chipLegend = legend([
      ["chip chosen", "1", "assigned"],
      ["chip lost", "1", "just gone"],
      ["chip gone", "1", "gone"],
      ["chip failed", "1", "tried"],
    ]);
    const work = html("div", "work");
    if (run.solver === "ac3" || run.solver === "mac")
      work.append(panel("queue", "Queue of arcs", this.queue));
    const treeTitle = run.solver === "min-conflicts" ? "Conflicts after each move" : "Search tree";
    if (run.solver !== "ac3") work.append(panel("tree", treeTitle, this.tree, treeLegend(run)));
    while (this.saying.nextSibling) this.saying.nextSibling.remove();
    element.append(
      panel(`picture ${kind}`, PICTURE_TITLES[kind], this.picture, boardLegend(run)),
      panel("values", "Domains", this.domains, chipLegend),
      work,
    );
  }

  /** @param {number} wanted A step; a run that is over by then stays at its last. */
  show(wanted) {
    const { run } = this;
    const at = Math.min(wanted, run.steps.length - 1);
    const moment = momentAt(run, at);
    const amounts = [...moment.step.work, BigInt(moment.solutions)];
    this.counters.replaceChildren(
      ...["values tried", "assignments", "checks", "solutions"].map((name, i) =>
        html("div", "", html("dt", "", name), html("dd", "", grouped(amounts[i]))),
      ),
    );
    this.say(at);
    this.picture.replaceChildren(PAINTERS[data.picture.kind](moment));
    showDomains(this.domains, moment);
    if (this.queue.isConnected) this.queue.replaceChildren(...queueRows(run, at));
    if (!this.tree.isConnected) return;
    const draw = run.solver === "min-conflicts" ? drawConflicts : drawTree;
    this.tree.replaceChildren(draw(run, at, this.tree.clientWidth, this.tree.clientHeight));
  }

  /** @param {number} at */
  say(at) {
    const { steps, cut } = this.run;
    const { kind, emptied, losses, text } = steps[at];
    const tone = emptied >= 0 ? "reject" : kind === "revise" && losses.length > 0 ? "prune" : kind;
    const last = steps.length - 1;
    this.saying.className = `saying ${tone}`;
    this.saying.replaceChildren(html("span", "sign", SIGNS[tone]), html("span", "words", text));
    if (cut) {
      const notice = `Replay cut after ${grouped(last)} steps.\n--page-steps sets the number.`;
      this.saying.append(html("em", "notice", notice));
    } else if (at === last) {
      this.saying.append(html("em", "", `finished at step ${grouped(last)}`));
    }
  }
}
