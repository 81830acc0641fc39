// Checks of the page that replays a search. See search_test.cpp for their inputs.

/** @param {...string} keys */
function press(...keys) {
  for (const key of keys) dispatchEvent(new KeyboardEvent("keydown", { key }));
}

/** Steps forwards until the step's words match. @param {RegExp} pattern */
function stepTo(pattern) {
  for (let step = 0; step < 500 && !pattern.test(text(".words")); ++step) press("ArrowRight");
  expect(`reached ${pattern}`, pattern.test(text(".words")), true);
}

/** @param {number} milliseconds */
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function checkBacktracking() {
  press("ArrowRight", "ArrowRight");
  expect("words", text(".words"), "row 2, column 1 is attacked from row 1 (columns)");
  expect("attacks", count(".attack"), 1);
  press("End");
  expect("queens", text(".domain .chosen"), "2|4|1|3");
  expect("counters", text("dd"), "26|8|36|1");
  press("ArrowLeft", "ArrowLeft");
  expect("queens after stepping back", count(".queen.chosen"), 3);

  const slider = /** @type {HTMLInputElement} */ (document.getElementById("slider"));
  slider.value = "1";
  slider.dispatchEvent(new Event("input"));
  expect("words after sliding", text(".words"), "queen to (1,1)");
  click("#play");
  await wait(1100);
  press(" ");
  const paused = slider.value;
  await wait(1100);
  expect("has played", Number(paused) > 1, true);
  expect("stays paused", slider.value, paused);
}

function checkArcs() {
  press("ArrowRight");
  expect("first queue", count(".chip.waiting"), 12);
  press("n");
  expect("words", text(".words"), "queen to (1,1)");
  expect("queue", text(".chip.waiting"), "row 2 → row 1|row 3 → row 1|row 4 → row 1");
  press("ArrowRight");
  expect("revising", text(".queue .chosen"), "row 2 → row 1");
  expect("removed", text(".domain .lost"), "1|2");
  expect("put back", text(".chip.again"), "row 3 → row 2|row 4 → row 2");
  expect("waiting", count(".chip.waiting"), 4);
  expect("arrow", count(".picture .arrow"), 1);
  stepTo(/has no column left/);
  expect("failed node", count(".tree path.failures[d^=M]"), 1);
  press("ArrowRight");
  expect("values are restored", count(".domain .gone"), 0);
}

function checkJump() {
  stepTo(/jump back/);
  expect(
    "words",
    text(".words").startsWith("row 6 has no column left, and nothing after row 4"),
    true,
  );
  expect("set", text(".stuck .why"), "conflict set: row 1, row 2, row 3, row 4");
  expect("blamed", count(".queen.blamed"), 4);
  expect("arrows", `${count(".picture .arrow")} ${count(".tree .arrow")}`, "1 1");
}

function checkMinConflicts() {
  stepTo(/with [1-9]/);
  const scores = text(".score").split("|").map(Number);
  expect("scores", scores.length, 8);
  expect("the best is taken", Number(text(".score.inverse")), Math.min(...scores));
  expect("attacked queens", count(".queen.blamed") > 0 && count(".attack") > 0, true);
  press("End");
  expect("attacks at the end", count(".queen.blamed, .attack"), 0);
}

function checkTreeCount() {
  press("End");
  expect("solutions", text("dd").split("|")[3], "18");
}

function checkComparison() {
  press("ArrowRight");
  expect("reasons in view", liesWithin(".why", ".domains"), true);
  expect("legends", count(".panel footer"), 6);
  press("End");
  expect("counters", text("dd"), "894|152|2,016|4|130|130|964|4");
  expect("ends of the curves", text(".series text"), "bt 2,016|fc 964|fc+mrv 956");

  const measure = /** @type {HTMLSelectElement} */ (every("#chart select")[0]);
  measure.value = "seconds";
  measure.dispatchEvent(new Event("change"));
  for (const [solver, seconds] of text(".series text")
    .split("|")
    .map((label) => label.split(" "))) {
    const row = every("tr").find(({ children }) => children[0].textContent === solver);
    expect(`seconds of ${solver} in the table`, row?.textContent?.includes(seconds), true);
  }
  expect("labels in view", liesWithin("#chart text", "svg"), true);
}

function checkSudoku() {
  press("ArrowRight");
  expect("note", text(".summary").includes("puzzle 1 of 2"), true);
  expect("cells", count(".cell"), 81);
  expect("givens", text("text.given"), "5");
  expect("struck out", count(".pencil.lost"), count(".domain .lost"));
  expect("reason", text(".why").includes("rule: row 1"), true);
  expect("reasons in view", liesWithin(".why", ".domains"), true);
  expect("notice", text(".notice").includes("cut after 20 steps"), true);
  expect("notice in view", boxOf(".notice").bottom < innerHeight / 2, true);
}

function checkColouring() {
  expect("words", text(".words"), "forward checking on 3 variables");
  expect("names", text(".vertex .name"), "</script><i>|Bo|Cy");
  expect("markup from a name", document.querySelectorAll("i").length, 0);
  expect("edges", every(".edges")[0].getAttribute("d")?.match(/M/g)?.length, 2);
  press("s");
  expect("colours", text(".domain .chosen"), "1|2|1");
  const fills = every(".vertex circle").map((circle) => getComputedStyle(circle).fill);
  expect("fills", fills[0] === fills[2] && fills[0] !== fills[1], true);
}

/** However long the search, the tree draws no more than its pixels can show. */
function checkLongSearch() {
  press("End");
  const branches = every(".branches")[0].getAttribute("d")?.match(/M/g)?.length ?? 0;
  expect("branches", branches > 100 && branches < 2000, true);
}
