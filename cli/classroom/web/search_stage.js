// One run on show: what just happened, the picture, the domains, the tree and the counters.

const FEW_ROWS = 8;
const MOST_ROWS = 26;
const MOST_CHIPS = 32;

/**
 * @param {Moment} moment
 * @param {number} x
 */
function domainRow({ step, standings }, x) {
  const { name, labels } = data.variables[x];
  const { marks, value } = standings[x];
  let shown = marks.map((_, v) => v);
  if (shown.length > MOST_CHIPS) {
    const news = shown.filter((v) => ["chosen", "lost", "rejected"].includes(marks[v]));
    const rest = shown.filter((v) => marks[v] === "open");
    shown = [...news, ...rest].slice(0, MOST_CHIPS).sort((a, b) => a - b);
  }
  const chips = shown.map((v) => html("span", `chip ${marks[v]}`, labels[v]));
  if (shown.length < marks.length)
    chips.push(html("span", "more", `${marks.length - shown.length} more`));
  // The step's own sentence names the assignment, so the constraint's name is enough.
  /** @param {Loss} loss */
  const reason = ({ other, constraint, why }) =>
    other >= 0 && other === step.variable && constraint ? `by ${constraint}` : why;
  const reasons = new Set(step.losses.filter((loss) => loss.variable === x).map(reason));
  const why = html("span", "why", [...reasons].join("; "));
  const classes = `domain ${roleOf(step, x)} ${value >= 0 ? "settled" : ""}`;
  return html("div", classes, html("b", "", name), html("span", "chips", ...chips), why);
}

/** With many variables, those that the step has touched come first. @param {Moment} moment */
function domainRows(moment) {
  const { step } = moment;
  const touched = [step.variable, step.other, ...step.losses.map((loss) => loss.variable)];
  const all = [...data.variables.keys()];
  const open = all.filter((x) => moment.standings[x].value < 0);
  const shown = new Set(all.length <= MOST_ROWS ? all : [...touched, ...open, ...all]);
  return [...shown].filter((x) => x >= 0).map((x) => domainRow(moment, x));
}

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
};

class Stage {
  /**
   * @param {Run} run
   * @param {() => void} onChange Called when another run is chosen.
   */
  constructor(run, onChange) {
    this.run = run;
    const choice = html("select", "algorithm");
    for (const other of data.runs)
      choice.add(new Option(`${other.name} (${other.solver})`, "", false, other === run));
    choice.setAttribute("aria-label", "Algorithm");
    choice.addEventListener("change", () => {
      this.run = data.runs[choice.selectedIndex];
      onChange();
    });
    this.counters = html("dl", "counters");
    this.saying = html("p", "saying");
    this.picture = html("div", "canvas");
    this.domains = html("div", `domains ${data.variables.length <= FEW_ROWS ? "few" : "many"}`);
    this.treeTitle = html("h2", "");
    this.tree = html("div", "canvas");
    this.treeLegend = legend([
      ["sign trunk", "━", "current path"],
      ["sign failures", "✕", "fails"],
      ["sign stars", "★", "solution"],
    ]);
    this.notice = html("p", "notice");
    const chipLegend = legend([
      ["chip chosen", "1", "assigned"],
      ["chip lost", "1", "just gone"],
      ["chip gone", "1", "gone"],
      ["chip failed", "1", "tried"],
    ]);
    const boardLegend =
      data.picture.kind === "queens"
        ? [
            legend([
              ["sign lost", "✖", "just gone"],
              ["sign", "●", "gone"],
              ["sign", "✕", "tried"],
            ]),
          ]
        : [];
    const domainsTitle =
      data.variables.length <= MOST_ROWS ? "Domains" : "Domains, this step's first";
    this.element = html(
      "section",
      "stage",
      html(
        "header",
        "",
        data.runs.length > 1 ? choice : html("div", "algorithm", run.name),
        this.counters,
      ),
      this.saying,
      html(
        "div",
        `panel picture ${data.picture.kind}`,
        html("h2", "", PICTURE_TITLES[data.picture.kind]),
        this.picture,
        ...boardLegend,
      ),
      html("div", "panel values", html("h2", "", domainsTitle), this.domains, chipLegend),
      html("div", "panel tree", this.treeTitle, this.tree, this.treeLegend),
      this.notice,
    );
  }

  /** @param {number} wanted A step; a run that is over by then stays at its last. */
  show(wanted) {
    const { run } = this;
    const last = run.steps.length - 1;
    const at = Math.min(wanted, last);
    const moment = momentAt(run, at);
    const { step } = moment;
    const amounts = [...step.work, moment.solutions];
    this.counters.replaceChildren(
      ...["values tried", "assignments", "checks", "solutions"].map((name, i) =>
        html("div", "", html("dt", "", name), html("dd", "", grouped(amounts[i]))),
      ),
    );
    const kind = step.emptied >= 0 ? "reject" : step.kind;
    const ending =
      at === last && !run.cut ? [html("em", "", `finished at step ${grouped(last)}`)] : [];
    this.saying.className = `saying ${kind}`;
    this.saying.replaceChildren(
      html("span", "sign", SIGNS[kind]),
      html("span", "words", step.text),
      ...ending,
    );
    this.picture.replaceChildren(PAINTERS[data.picture.kind](moment));
    this.domains.replaceChildren(...domainRows(moment));
    const news = this.domains.querySelector(".current, .stuck, :has(.lost)");
    if (news instanceof HTMLElement)
      this.domains.scrollTop = news.offsetTop - this.domains.clientHeight / 3;
    this.notice.textContent = run.cut
      ? `The search is longer than this replay, which is cut after ${grouped(run.steps.length)} steps. --page-steps sets the number.`
      : "";
    this.showProgress(at);
  }

  /** @param {number} at */
  showProgress(at) {
    const isLocal = this.run.solver === "min-conflicts";
    this.element.classList.toggle("treeless", this.run.solver === "ac3");
    this.treeTitle.textContent = isLocal ? "Conflicts after each move" : "Search tree";
    this.treeLegend.style.display = isLocal ? "none" : "";
    const draw = isLocal ? drawConflicts : drawTree;
    this.tree.replaceChildren(draw(this.run, at, this.tree.clientWidth, this.tree.clientHeight));
  }
}
