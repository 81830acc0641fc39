// The chessboard and the grid. Each is drawn in squares of ten units.

const CROWN =
  "M-3.4 -1.7L-2.4 1.9h4.8L3.4 -1.7L1.5 0L0 -2.9L-1.5 0zM-2.5 2.4h5v.9h-5z" +
  discAt(-3.4, -2.1, 0.55) +
  discAt(0, -3.2, 0.55) +
  discAt(3.4, -2.1, 0.55);

/** @param {Moment} moment */
function drawChessboard(moment) {
  const { step, standings } = moment;
  const rows = data.picture.cells;
  const side = 10 * rows.length;
  const margin = side / 16;
  const board = drawing(side + 2 * margin, side + margin, "The chessboard");
  /** @param {number} line */
  const centre = (line) => margin + 10 * line + 5;
  const paths = { dark: "", gone: "", failed: "", lost: "", attack: "" };
  /** @type {Element[]} */
  const pieces = [];
  /** @type {(column: number, y: number, classes: string) => Element} */
  const queen = (column, y, classes) =>
    svg("path", {
      d: CROWN,
      class: `queen ${classes}`,
      transform: `translate(${centre(column)} ${y})`,
    });

  rows.forEach((x, row) => {
    const y = centre(row);
    const role = roleOf(moment, x);
    if (rows.length <= 20 || row % 5 === 4) {
      const number = String(row + 1);
      board.append(centredText(margin * 0.4, y, margin * 0.6, "faint", number));
      board.append(centredText(y, margin * 0.45, margin * 0.6, "faint", number));
    }
    if (x === step.variable && step.kind === "move" && moment.movedFrom >= 0)
      pieces.push(queen(moment.movedFrom, y, "before"));
    standings[x].marks.forEach((mark, column) => {
      const at = centre(column);
      if ((row + column) % 2 === 1) paths.dark += `M${at - 5} ${y - 5}h10v10h-10z`;
      if (mark === "gone") paths.gone += discAt(at, y, 0.9);
      if (mark === "failed") paths.failed += crossAt(at, y, 1.2);
      if (mark === "lost") paths.lost += crossAt(at, y, 1.9);
      if (mark === "chosen" || mark === "rejected")
        pieces.push(queen(column, y, `${mark} ${role}`));
      if (x === step.variable && column < step.scores.length) {
        const classes = mark === "chosen" ? "score inverse" : "score";
        pieces.push(centredText(at, y + 0.6, 3.8, classes, String(step.scores[column])));
      }
    });
    if (!["current", "stuck", "partner"].includes(role)) return;
    const frame = { x: margin + 0.3, y: y - 4.7, width: side - 0.6, height: 9.4, rx: 0.8 };
    pieces.unshift(svg("rect", { ...frame, class: `frame ${role}` }));
  });

  /** @param {number} x */
  const square = (x) =>
    `${centre(x === step.variable ? step.value : standings[x].value)} ${centre(rows.indexOf(x))}`;
  const attacks = step.kind === "reject" ? [[step.other, step.variable]] : moment.conflicts;
  for (const vars of attacks)
    if (vars.every((x) => rows.includes(x))) paths.attack += `M${vars.map(square).join("L")}`;

  const [from, to] = [step.variable, arrowTarget(step)].map((x) => rows.indexOf(x));
  if (from >= 0 && to >= 0) {
    const [start, end] = [from, to].map((row) => ({ x: side + 1.2 * margin, y: centre(row) }));
    pieces.push(arrow(start, end, Math.sign(from - to) * 0.8 * margin, 0.6 * margin, step.kind));
  }
  board.append(svg("rect", { x: margin, y: margin, width: side, height: side, class: "light" }));
  for (const [name, d] of Object.entries(paths))
    if (d) board.append(svg("path", { d, class: name }));
  board.append(...pieces);
  return board;
}

/**
 * A cell's value or, while it has none, its domain as pencil marks.
 * @param {Standing} standing
 * @param {string[]} labels
 * @param {number} left
 * @param {number} top
 */
function cellContents({ value, given, marks }, labels, left, top) {
  const rejected = marks.indexOf("rejected");
  if (value >= 0 || rejected >= 0) {
    const label = labels[Math.max(value, rejected)];
    const classes = rejected >= 0 ? "rejected" : given ? "given" : "chosen";
    return [centredText(left + 5, top + 5.2, Math.min(6.5, 14 / label.length), classes, label)];
  }
  const across = Math.ceil(Math.sqrt(marks.length));
  const pitch = 9 / across;
  return marks.flatMap((mark, v) => {
    if (mark !== "open" && mark !== "lost") return [];
    const x = left + 0.5 + pitch * ((v % across) + 0.5);
    const y = top + 0.5 + pitch * (Math.floor(v / across) + 0.5);
    const pencil = centredText(x, y, pitch * 0.9, `pencil ${mark}`, labels[v]);
    if (mark === "open") return [pencil];
    const r = pitch * 0.4;
    return [pencil, svg("path", { d: `M${x - r} ${y + r}L${x + r} ${y - r}`, class: "slash" })];
  });
}

/** @param {Moment} moment */
function drawGrid(moment) {
  const { step, standings } = moment;
  const { cells, width, box } = data.picture;
  const height = Math.ceil(cells.length / width);
  const grid = drawing(10 * width + 1, 10 * height + 1, "The grid");
  /** @type {Element[]} */
  const frames = [];
  cells.forEach((variable, i) => {
    if (variable < 0) return;
    const standing = standings[variable];
    const square = {
      x: 0.5 + 10 * (i % width),
      y: 0.5 + 10 * Math.floor(i / width),
      width: 10,
      height: 10,
    };
    const tint = standing.given ? "given" : standing.marks.includes("lost") ? "touched" : "";
    grid.append(svg("rect", { ...square, class: `cell ${tint}` }));
    grid.append(...cellContents(standing, data.variables[variable].labels, square.x, square.y));
    const role = roleOf(moment, variable);
    if (role) frames.push(svg("rect", { ...square, rx: 0.8, class: `frame ${role}` }));
  });
  let d = "";
  for (let line = 0; line <= width; line += box) d += `M${0.5 + 10 * line} .5v${10 * height}`;
  for (let line = 0; line <= height; line += box) d += `M.5 ${0.5 + 10 * line}h${10 * width}`;
  grid.append(svg("path", { d, class: "boxes" }), ...frames);
  const ends = [step.variable, arrowTarget(step)].map((x) => (x < 0 ? -1 : cells.indexOf(x)));
  const [from, to] = ends.map((i) => ({
    x: 5.5 + 10 * (i % width),
    y: 2 + 10 * Math.floor(i / width),
  }));
  if (!ends.includes(-1)) grid.append(arrow(from, to, 3, 2.5, step.kind));
  return grid;
}
