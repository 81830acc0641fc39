// The chessboard and the grid. Each is drawn in squares of ten units.

const CROWN =
  "M-3.4 -1.7L-2.4 1.9h4.8L3.4 -1.7L1.5 0L0 -2.9L-1.5 0zM-2.5 2.4h5v.9h-5z" +
  discAt(-3.4, -2.1, 0.55) +
  discAt(0, -3.2, 0.55) +
  discAt(3.4, -2.1, 0.55);

/** @param {Moment} moment */
function drawChessboard({ step, standings }) {
  const rows = data.picture.cells;
  const side = 10 * rows.length;
  const margin = side / 16;
  const board = drawing(side + margin, side + margin, "The chessboard");
  /** @param {number} line */
  const centre = (line) => margin + 10 * line + 5;
  const paths = { dark: "", gone: "", failed: "", lost: "" };
  /** @type {Element[]} */
  const pieces = [];

  rows.forEach((x, row) => {
    const y = centre(row);
    if (rows.length <= 20 || row % 5 === 4) {
      const number = String(row + 1);
      board.append(centredText(margin * 0.4, y, margin * 0.6, "faint", number));
      board.append(centredText(y, margin * 0.45, margin * 0.6, "faint", number));
    }
    standings[x].marks.forEach((mark, column) => {
      const at = centre(column);
      if ((row + column) % 2 === 1) paths.dark += `M${at - 5} ${y - 5}h10v10h-10z`;
      if (mark === "gone") paths.gone += discAt(at, y, 0.9);
      if (mark === "failed") paths.failed += crossAt(at, y, 1.2);
      if (mark === "lost") paths.lost += crossAt(at, y, 1.9);
      if (mark !== "chosen" && mark !== "rejected") return;
      const classes = `queen ${mark} ${roleOf(step, x)}`;
      pieces.push(svg("path", { d: CROWN, class: classes, transform: `translate(${at} ${y})` }));
    });
    const role = roleOf(step, x);
    if (role !== "current" && role !== "stuck") return;
    const frame = { x: margin + 0.3, y: y - 4.7, width: side - 0.6, height: 9.4, rx: 0.8 };
    pieces.unshift(svg("rect", { ...frame, class: `frame ${role}` }));
  });

  board.append(svg("rect", { x: margin, y: margin, width: side, height: side, class: "light" }));
  for (const [name, d] of Object.entries(paths)) board.append(svg("path", { d, class: name }));
  if (step.kind === "reject" && rows.includes(step.other) && rows.includes(step.variable)) {
    const from = `${centre(standings[step.other].value)} ${centre(rows.indexOf(step.other))}`;
    const to = `${centre(step.value)} ${centre(rows.indexOf(step.variable))}`;
    board.append(svg("path", { d: `M${from}L${to}`, class: "attack" }));
  }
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
function drawGrid({ step, standings }) {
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
    const role = roleOf(step, variable);
    if (role) frames.push(svg("rect", { ...square, rx: 0.8, class: `frame ${role}` }));
  });
  let d = "";
  for (let line = 0; line <= width; line += box) d += `M${0.5 + 10 * line} .5v${10 * height}`;
  for (let line = 0; line <= height; line += box) d += `M.5 ${0.5 + 10 * line}h${10 * width}`;
  grid.append(svg("path", { d, class: "boxes" }), ...frames);
  return grid;
}
