// Charts: the conflicts of a local search, and the work of the solvers in a comparison. Lines
// differ in their dashes and are named at their ends, so none is known by its colour alone.

/**
 * @param {Run} run
 * @param {number} at
 * @param {number} width
 * @param {number} height
 */
function drawConflicts(run, at, width, height) {
  const em = rem();
  const most = run.steps.reduce((high, step) => Math.max(high, step.count), 1);
  /** @param {number} i */
  const xOf = (i) => 2.5 * em + ((width - 3.5 * em) * i) / Math.max(run.steps.length - 1, 1);
  /** @param {number} count */
  const yOf = (count) => height - em - ((height - 2 * em) * count) / most;
  const chart = drawing(width, height, "Conflicts after each move");
  for (const count of new Set([0, Math.round(most / 2), most])) {
    chart.append(svg("path", { d: `M${xOf(0)} ${yOf(count)}H${width}`, class: "rule" }));
    chart.append(centredText(em, yOf(count), 0.8 * em, "faint", String(count)));
  }
  const points = [];
  const stride = Math.ceil(run.steps.length / Math.max(width, 1));
  for (let i = at; i >= 0; i -= stride) points.push(`${xOf(i)} ${yOf(run.steps[i].count)}`);
  chart.append(
    svg("path", { d: `M${points.join("L")}`, class: "trunk" }),
    svg("path", { d: discAt(xOf(at), yOf(run.steps[at].count), 0.3 * em), class: "taken" }),
  );
  return chart;
}

/** @typedef {{solver: string, n: number, amount: number}} Sample */

/** @type {(amount: number) => string} */
const shortened = (amount) =>
  amount.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });

/** As in the table. @type {(amount: number) => string} */
const inFull = (amount) => (Number.isInteger(amount) ? grouped(amount) : amount.toFixed(6));

/**
 * Work against n, on a logarithmic scale.
 * @param {Sample[]} samples
 * @param {number} width
 */
function drawCurves(samples, width) {
  const em = rem();
  const curves = [...new Set(samples.map(({ solver }) => solver))].map((solver, style) => {
    const points = samples.filter((sample) => sample.solver === solver).sort((a, b) => a.n - b.n);
    const end = points[points.length - 1];
    return { points, style, end, name: `${solver} ${inFull(end.amount)}` };
  });
  const line = 1.15 * em;
  const height = Math.max(Math.min(24 * em, width / 2), 17 * em, (curves.length + 3) * line);
  const sizes = [...new Set(samples.map(({ n }) => n))].sort((a, b) => a - b);
  const powers = samples.map(({ amount }) => Math.log10(amount));
  const low = Math.floor(Math.min(...powers));
  const high = Math.max(low + 1, Math.ceil(Math.max(...powers)));
  const nameSize = Math.min(0.85 * em, width / 36);
  const right =
    width - 1.3 * em - 0.7 * nameSize * Math.max(...curves.map(({ name }) => name.length));
  const left = (1.2 + 0.55 * Math.max(shortened(10 ** low).length, 4)) * em;
  /** @param {number} n */
  const xOf = (n) =>
    left + ((right - left) * (n - sizes[0])) / (sizes[sizes.length - 1] - sizes[0]);
  /** @param {number} amount */
  const yOf = (amount) => em + ((height - 4 * em) * (high - Math.log10(amount))) / (high - low);

  const chart = drawing(width, height, "Work against n");
  for (let power = low; power <= high; ++power) {
    const y = yOf(10 ** power);
    chart.append(svg("path", { d: `M${left - em / 2} ${y}H${right}`, class: "rule" }));
    chart.append(centredText(left / 2 - em / 3, y, 0.8 * em, "faint", shortened(10 ** power)));
  }
  const every = Math.ceil((sizes.length * 2 * em) / (right - left));
  for (const n of sizes.filter((_, i) => i % every === 0)) {
    chart.append(centredText(xOf(n), height - 2 * em, 0.85 * em, "faint", String(n)));
  }
  chart.append(centredText((right + left) / 2, height - 0.7 * em, 0.9 * em, "", "n"));

  let free = 0; // the highest place at which the next name fits
  curves.sort((a, b) => b.end.amount - a.end.amount);
  for (const [rank, { points, style, end, name }] of curves.entries()) {
    const y = Math.min(Math.max(free, yOf(end.amount)), height - (curves.length - rank) * line);
    free = y + line;
    const corners = points.map(({ n, amount }) => `${xOf(n)} ${yOf(amount)}`);
    const dots = points.map(({ n, amount }) => discAt(xOf(n), yOf(amount), 0.2 * em));
    const place = { x: right + 1.3 * em, y: y + 0.3 * em, "font-size": nameSize };
    chart.append(
      svg(
        "g",
        { class: `series series${style % 7}` },
        svg("path", { d: `M${corners.join("L")}`, class: "curve" }),
        svg("path", { d: `M${corners[corners.length - 1]}L${right + em} ${y}`, class: "leader" }),
        svg("path", { d: dots.join("") }),
        svg("text", place, name),
      ),
    );
  }
  return chart;
}

/** @param {Sample[]} samples */
function drawBars(samples) {
  const most = Math.max(...samples.map(({ amount }) => amount));
  const rows = samples.flatMap(({ solver, amount }) => {
    const bar = html("span", "bar");
    bar.style.width = `${(100 * amount) / most}%`;
    return [html("b", "", solver), bar, html("span", "number", inFull(amount))];
  });
  return html("div", "bars", ...rows);
}

/**
 * Fills the section, and returns the function that draws it.
 * @param {HTMLElement} section
 * @param {Heat[]} heats
 */
function chartComparison(section, heats) {
  /** A solver that did not finish has no ratio. @param {string} key */
  const samplesOf = (key) =>
    heats
      .filter(({ ratio, stats }) => ratio && stats?.[key])
      .map(({ solver, input, stats }) => ({
        solver,
        n: Number(input?.slice(2) ?? data.picture.cells.length),
        amount: stats?.[key] ?? 0,
      }));
  const measures = ["checks", "values_tried", "nodes", "seconds"].filter(
    (key) => samplesOf(key).length > 0,
  );
  const choice = html(
    "select",
    "",
    ...measures.map((key) => new Option(key.replace("_", " "), key)),
  );
  choice.setAttribute("aria-label", "Measure of work");
  const title = html("h2", "");
  const plot = html("div", "");
  if (measures.length > 0)
    section.append(html("div", "panel", html("header", "", title, choice), plot));

  const draw = () => {
    const samples = samplesOf(choice.value);
    const againstN = samples.some(({ n }) => n !== samples[0].n);
    title.textContent = againstN ? "Work against n, on a log scale" : "Work in the whole search";
    plot.replaceChildren(againstN ? drawCurves(samples, plot.clientWidth) : drawBars(samples));
  };
  choice.addEventListener("change", draw);
  return draw;
}
