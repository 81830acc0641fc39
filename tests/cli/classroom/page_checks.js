// Uses a search page as a visitor would, and puts the verdict in its title. See page_test.cpp.

(() => {
  /** @type {(what: string, found: unknown, expected: unknown) => void} */
  const expect = (what, found, expected) => {
    if (found !== expected) throw new Error(`${what}: ${found}, not ${expected}`);
  };
  /** @param {string} selector */
  const count = (selector) => document.querySelectorAll(selector).length;
  /** @param {string} selector */
  const text = (selector) =>
    [...document.querySelectorAll(selector)].map((element) => element.textContent).join("|");
  /** @param {...string} keys */
  const press = (...keys) => {
    for (const key of keys) dispatchEvent(new KeyboardEvent("keydown", { key }));
  };
  /** @param {number} milliseconds */
  const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

  /** @type {Record<string, () => void | Promise<void>>} */
  const checks = {
    async queens() {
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
      document.getElementById("play")?.click();
      await wait(1100);
      press(" ");
      const paused = slider.value;
      await wait(1100);
      expect("has played", Number(paused) > 1, true);
      expect("stays paused", slider.value, paused);
    },
    comparison() {
      press("End");
      expect("counters", text("dd"), "894|152|2,016|4|130|130|964|4");
      expect("end of the curve of fc", text(".series text").includes("fc 964"), true);
    },
    sudoku() {
      press("ArrowRight");
      expect("cells", count(".cell"), 81);
      expect("givens", text("text.given"), "5");
      expect("struck out", count(".pencil.lost"), count(".domain .lost"));
      expect("reason", text(".why").includes("by row 1"), true);
      expect("notice", text(".notice").includes("cut after 20 steps"), true);
    },
    graph() {
      press("s");
      expect("names", text(".vertex .name").startsWith("</script><i>|Bo|Cy"), true);
      expect("markup from a name", count("i"), 0);
      expect("words", text(".words"), "solution 1");
    },
  };

  const check = checks[document.currentScript?.dataset.check ?? ""];
  (async () => {
    await check();
    expect("files fetched", count("[src]:not([data-check]), [href^=http]"), 0);
    expect("fits the width", document.documentElement.scrollWidth <= innerWidth, true);
    return "passed";
  })()
    .catch(String)
    .then((verdict) => (document.title = verdict));
})();
