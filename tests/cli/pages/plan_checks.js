// Checks of the Gantt charts and the roster. See plan_test.cpp for their inputs.

/** The cells of the table's row that starts with this one. @param {string} first */
const rowOf = (first) =>
  every("tr")
    .map((row) => [...row.children].map((cell) => cell.textContent).join("|"))
    .findLast((row) => row.startsWith(`${first}|`));

function checkProject() {
  expect("critical bars", text(".lane:has(div.critical) b"), "Dig|Pour|Roof");
  expect(
    "heads",
    rowOf("task"),
    "task|start|end|due|late by|release|deadline|after|starts because",
  );
  expect("a resource", rowOf("Pour"), "Pour|2|5|9|0||||Dig frees crew");
  expect("a predecessor", rowOf("Roof"), "Roof|5|8||||100|Pour|Pour ends");
  expect("a release", rowOf("Order"), "Order|1|2|||1|2||it is released");
  expect("links", count("path.follows") > 0 && count("path.waits") > 0, true);
  expect("marks", [".release", ".due", ".deadline"].map((k) => count(`.mark${k}`)).join(), "1,1,2");
  expect(
    "due after the end",
    boxOf(".mark.due").left > boxOf(".lane:nth-child(4) .bar").right,
    true,
  );
  expect("marks in view", liesWithin(".mark, .beyond", ".scroll"), true);
  expect("far deadline", text(".beyond").trim(), "deadline 100 →");
}

function checkJobShop() {
  expect("names", text(".lane b"), "Machine 0|Machine 1");
  expect("names in full", liesWithin(".lane b", "th"), true);
  expect("ends", every("select")[0].children[1].textContent, "Job 1, ends at 600");
  expect("times", rowOf("2"), "2|0|500|M1:\u00a00–400, M0:\u00a0400–500");
  click(".bar");
  expect("details", text("output"), "Job 1, operation 1: machine 0, 0 to 300");
  const opacities = every(".bar").map((bar) => getComputedStyle(bar).opacity);
  expect("the job is picked out", opacities.join(), "1,0.15,0.15,1");

  const ticks = count(".ticks span");
  click("[value='4']");
  expect("finer ticks", count(".ticks span") > 2 * ticks, true);
}

/** The head and the names stay in view when the table is scrolled to its far corner. */
function checkScrolling() {
  const scroller = every(".scroll")[0];
  scroller.scrollTo(1e6, 1e6);
  expect("has scrolled", scroller.scrollTop > 0, true);
  expect("head", Math.abs(boxOf("thead").top - boxOf(".scroll").top) < 3, true);
  expect("names", Math.abs(boxOf("tbody th").left - boxOf(".scroll").left) < 3, true);
}

function checkRoster() {
  expect("heading", text("h1"), "Roster: ward");
  expect("cover", rowOf("Day"), "Day|1/2|2/1|2/2");
  expect("short", text("th.short, td.short"), "Mon03-01|1/2");
  expect("overstaffed", text("th.over, td.over"), "Tue03-02|2/1");
  expect("leave", text("td.leave"), "leave");
  expect("totals", rowOf("Bo"), "Bo|16|2|2|0|1|0");
  expect("room for the shifts", boxOf("tbody th").width < innerWidth / 3, true);
}
