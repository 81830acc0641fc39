// The search tree as far as it has grown. Leaves stand side by side in the order they were reached.

/**
 * @typedef {object} TreeNode
 * @property {TreeNode[]} children
 * @property {number} depth
 * @property {string} label
 * @property {string} name Of its variable.
 * @property {"live" | "failed" | "solved"} fate
 * @property {number} column
 * @property {TreeNode | null} jump The node that the search jumped to from a dead end below this one.
 */

/**
 * @param {Run} run
 * @param {number} at
 */
function growTree(run, at) {
  /** @type {TreeNode[]} */
  const nodes = [
    { children: [], depth: 0, label: "", name: "", fate: "live", column: 0, jump: null },
  ];
  const path = [nodes[0]];
  const assignedAt = data.variables.map(() => 0);
  for (const step of run.steps.slice(0, at + 1)) {
    path.length = Math.min(path.length, step.depth + 1);
    const tip = path[step.depth];
    if (step.kind === "solution" || step.count > 0) tip.fate = "solved";
    if (step.kind === "revise" && step.emptied >= 0) tip.fate = "failed";
    if (step.jumpTo >= 0) tip.jump = path[assignedAt[step.jumpTo]];
    if (step.kind !== "assign" && step.kind !== "reject") continue;
    const { name, labels } = data.variables[step.variable];
    const fate = step.kind === "reject" || step.emptied >= 0 ? "failed" : "live";
    nodes.push({
      children: [],
      depth: step.depth + 1,
      label: labels[step.value],
      name,
      fate,
      column: 0,
      jump: null,
    });
    tip.children.push(nodes[nodes.length - 1]);
    assignedAt[step.variable] = path.push(nodes[nodes.length - 1]) - 1;
  }
  let leaves = 0;
  for (const node of nodes) if (node.children.length === 0) node.column = leaves++;
  for (const node of [...nodes].reverse()) {
    const { children } = node;
    if (children.length > 0)
      node.column = (children[0].column + children[children.length - 1].column) / 2;
  }
  return { nodes, path, leaves };
}

/** @type {(x: number, y: number, r: number) => string} */
function starAt(x, y, r) {
  const corners = Array.from({ length: 10 }, (_, i) => {
    const reach = i % 2 === 0 ? r : r * 0.48;
    return `${x + reach * Math.sin((i * Math.PI) / 5)} ${y - reach * Math.cos((i * Math.PI) / 5)}`;
  });
  return `M${corners.join("L")}z`;
}

/**
 * @param {Run} run
 * @param {number} at
 * @param {number} width In pixels, as is the height.
 * @param {number} height
 */
function drawTree(run, at, width, height) {
  const { nodes, path, leaves } = growTree(run, at);
  const em = rem();
  const deepest = nodes.reduce(
    (most, { depth }) => Math.max(most, depth),
    Math.min(data.variables.length, 10),
  );
  const rowHeight = (height - 2.4 * em) / Math.max(deepest, 1);
  const named = rowHeight >= 0.8 * em;
  const nameLength = Math.max(...data.variables.map(({ name }) => name.length), 0);
  const right = width - (named ? 1 + 0.45 * Math.min(nameLength, 12) : 0.5) * em;
  const pitch = Math.min(3 * em, (right - em / 2) / leaves);
  const radius = Math.max(1.2, Math.min(0.8 * em, 0.45 * pitch, 0.38 * rowHeight));
  /** @param {TreeNode} node */
  const xOf = (node) => (right + em / 2) / 2 + pitch * (node.column - (leaves - 1) / 2);
  /** @param {TreeNode} node */
  const yOf = (node) => 0.7 * em + rowHeight * node.depth;
  /** @type {(from: TreeNode, to: TreeNode) => string} */
  const branch = (from, to) => {
    const middle = yOf(from) + rowHeight / 2;
    return `M${xOf(from)} ${yOf(from)}C${xOf(from)} ${middle} ${xOf(to)} ${middle} ${xOf(to)} ${yOf(to)}`;
  };

  const paths = { branches: "", trunk: "", nodes: "", failures: "", taken: "", stars: "" };
  const tree = drawing(width, height, "The search tree");
  const labels = svg("g", {});
  const onPath = new Set(path);
  const labelled = radius >= 0.42 * em;
  /** A large tree has many nodes to a pixel, and only the first is drawn. @type {Set<number>} */
  const filledSpots = new Set();
  const shown = new Set([nodes[0]]);
  for (const node of nodes) {
    for (const child of node.children) {
      const spot = Math.round(xOf(child) / 3) + 1e4 * Math.round(yOf(child) / 3);
      const key = child.fate === "solved" ? -spot : spot;
      if (filledSpots.has(key) && !onPath.has(child)) continue;
      filledSpots.add(key);
      shown.add(child);
      paths[onPath.has(child) ? "trunk" : "branches"] += branch(node, child);
    }
  }
  for (const node of shown) {
    const [x, y] = [xOf(node), yOf(node)];
    if (node.jump && (pitch > 3 || onPath.has(node))) {
      const from = { x: xOf(node.children.at(-1) ?? node) + radius, y: y + rowHeight };
      const to = { x: xOf(node.jump) + radius, y: yOf(node.jump) };
      const size = (onPath.has(node) ? 0.6 : 0.3) * em;
      labels.append(arrow(from, to, 0.8 * em, size, "deadEnd"));
    }
    const isTaken = onPath.has(node) && node.fate !== "failed";
    const size = node.depth === 0 ? 0.25 * em : radius;
    if (isTaken) paths.taken += discAt(x, y, Math.max(size, 2.5));
    else if (labelled || (node.fate !== "failed" && radius > 2)) paths.nodes += discAt(x, y, size);
    const below = labelled ? y + radius + 0.38 * em : y;
    if (node.fate === "failed" && pitch > 3)
      paths.failures += crossAt(x, below, Math.min(0.2 * em, radius * 0.8));
    if (node.fate === "solved") paths.stars += starAt(x, below + 0.1 * em, 0.5 * em);
    if (!labelled) continue;
    const text = node.label.match(/-?\d+$/)?.[0] ?? [...node.label][0] ?? "";
    labels.append(
      centredText(x, y, radius * Math.min(1.25, 2.8 / text.length), isTaken ? "inverse" : "", text),
    );
  }
  // Other branches may have taken the variables in another order, so only the path is named.
  for (const node of named ? path.slice(1) : []) {
    tree.append(
      svg("path", { d: `M${xOf(node)} ${yOf(node)}H${right + 0.3 * em}`, class: "rule" }),
    );
    const attributes = {
      x: right + 0.6 * em,
      y: yOf(node) + 0.25 * em,
      "font-size": 0.75 * em,
      class: "faint",
    };
    tree.append(svg("text", attributes, node.name.slice(0, 12)));
  }
  for (const [name, d] of Object.entries(paths)) tree.append(svg("path", { d, class: name }));
  tree.append(labels);
  return tree;
}
