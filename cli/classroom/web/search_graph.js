// The constraint graph. It is laid out once, by stress majorisation (Gansner, Koren and North,
// 2004): each variable moves in turn to where its distances in the drawing best match those in the
// graph.

/** The number of edges between any two variables. Those in different components count as far. */
function graphDistances() {
  /** @type {number[][]} */
  const neighbours = data.variables.map(() => []);
  for (const [a, b] of data.picture.edges) {
    neighbours[a].push(b);
    neighbours[b].push(a);
  }
  let longest = 1;
  const distances = neighbours.map((_, from) => {
    const found = new Map([[from, 0]]);
    for (const [x, distance] of found) {
      longest = Math.max(longest, distance);
      for (const y of neighbours[x]) if (!found.has(y)) found.set(y, distance + 1);
    }
    return found;
  });
  return distances.map((found) => neighbours.map((_, to) => found.get(to) ?? Math.min(longest, 3)));
}

/**
 * Pushes apart any two points that are nearer than `gap`, keeping all within the square.
 * @param {Point[]} points
 * @param {number} gap
 */
function spreadOut(points, gap) {
  /** @param {number} coordinate */
  const inside = (coordinate) => Math.max(gap / 2, Math.min(100 - gap / 2, coordinate));
  for (let round = 0; round < 60; ++round) {
    for (const point of points) {
      for (const other of points) {
        const distance = Math.hypot(point.x - other.x, point.y - other.y);
        if (distance === 0 || distance >= gap) continue;
        const push = (gap - distance) / distance / 2;
        point.x = inside(point.x + push * (point.x - other.x));
        point.y = inside(point.y + push * (point.y - other.y));
      }
    }
  }
}

/** Whether the names are too long to go inside the circles. */
const namesOutside = data.variables.some(({ name }) => name.length > 4);

/** Positions within a square of 100 units, and a radius at which the circles stay apart. */
function layOutGraph() {
  const distances = graphDistances();
  const n = distances.length;
  const points = distances.map((_, i) => {
    const angle = Math.PI * (1 + (2 * i) / n);
    return { x: Math.cos(angle), y: Math.sin(angle) };
  });
  for (let round = 0; round < 150 && n > 1; ++round) {
    points.forEach((point, i) => {
      let [x, y, weights] = [0, 0, 0];
      points.forEach((other, j) => {
        if (i === j) return;
        const wanted = distances[i][j];
        const stretch = wanted / (Math.hypot(point.x - other.x, point.y - other.y) || 1);
        const weight = 1 / wanted ** 2;
        x += weight * (other.x + stretch * (point.x - other.x));
        y += weight * (other.y + stretch * (point.y - other.y));
        weights += weight;
      });
      Object.assign(point, { x: x / weights, y: y / weights });
    });
  }
  const room = Math.min(8.5, 27 / Math.sqrt(n));
  for (const axis of /** @type {const} */ (["x", "y"])) {
    const low = Math.min(...points.map((point) => point[axis]));
    const span = Math.max(...points.map((point) => point[axis])) - low;
    for (const point of points) {
      point[axis] = 50 + (span < 0.01 ? 0 : ((point[axis] - low) / span - 0.5) * (94 - 2.6 * room));
    }
  }
  spreadOut(points, 2.8 * room);
  return { points, radius: namesOutside ? 0.62 * room : room };
}

const graphLayout = data.picture.kind === "graph" ? layOutGraph() : { points: [], radius: 0 };

const TINTS = new Map([
  ["red", "#f4a698"],
  ["green", "#9fdcb4"],
  ["blue", "#9cc7f7"],
  ["yellow", "#f5e27d"],
  ["orange", "#f9c47f"],
  ["purple", "#cdb2f0"],
  ["cyan", "#9be3e6"],
  ["pink", "#f8bfdc"],
  ["brown", "#cfb096"],
  ["grey", "#cfd2d6"],
]);

/** Whether all variables choose among the same few values, as in a colouring. */
const isColouring = data.variables.every(
  ({ labels }) => labels.length <= TINTS.size && labels.join() === data.variables[0].labels.join(),
);

/**
 * A value that is named after a colour gets that one. Its name is always written too.
 * @param {string[]} labels
 * @param {number} value
 */
function tintOf(labels, value) {
  const names = labels.map((label) => label.toLowerCase());
  if (names.some((name) => TINTS.has(name))) return TINTS.get(names[value]);
  return isColouring ? [...TINTS.values()][value] : undefined;
}

/** @param {Moment} moment */
function drawGraph(moment) {
  const { step, standings } = moment;
  const { points, radius } = graphLayout;
  const graph = drawing(100, 100, "The constraint graph");
  /** @type {(a: number, b: number) => string} */
  const line = (a, b) => `M${points[a].x} ${points[a].y}L${points[b].x} ${points[b].y}`;
  const all = data.picture.edges.map(([a, b]) => line(a, b));
  const active = clashes(moment).map(([a, b]) => line(a, b));
  graph.append(
    svg("path", { d: all.join(""), class: "edges", "stroke-width": radius / 14 }),
    svg("path", { d: active.join(""), class: "attack" }),
  );
  points.forEach(({ x, y }, i) => {
    const { name, labels } = data.variables[i];
    const { value, marks } = standings[i];
    const rejected = marks.indexOf("rejected");
    const label = labels[Math.max(value, rejected)] ?? "";
    const tint = tintOf(labels, value);
    const classes = `vertex ${value >= 0 ? "set" : ""} ${tint ? "tinted" : ""} ${roleOf(moment, i)}`;
    /** @param {string} text */
    const fitted = (text) => radius * Math.min(0.6, 3 / text.length);
    const verdict = rejected >= 0 ? "rejected" : "";
    const outsideSize = radius * Math.min(0.75, 6.5 / name.length);
    const words = namesOutside
      ? [
          centredText(x, y + 1.5 * radius, outsideSize, "name outside", name),
          centredText(x, y, radius * Math.min(1.1, 3 / label.length), verdict, label),
        ]
      : [
          centredText(x, y - (label ? radius * 0.28 : 0), fitted(name), "name", name),
          centredText(x, y + radius * 0.38, fitted(label) * 0.82, verdict, label),
        ];
    graph.append(
      svg(
        "g",
        { class: classes, style: tint ? `--tint: ${tint}` : "" },
        svg("circle", { cx: x, cy: y, r: radius }),
        ...words,
      ),
    );
  });
  const [from, to] = [points[step.variable], points[arrowTarget(step)]];
  if (from && to) {
    const part = (1.2 * radius) / Math.hypot(to.x - from.x, to.y - from.y);
    const [start, end] = [part, 1 - part].map((t) => ({
      x: from.x + t * (to.x - from.x),
      y: from.y + t * (to.y - from.y),
    }));
    graph.append(arrow(start, end, step.kind === "revise" ? 0 : radius, 3, step.kind));
  }
  return graph;
}
