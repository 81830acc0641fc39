// Shows the details of the bar that is clicked or tabbed to, and picks out the bars of one colour.

((/** @type {HTMLElement} */ chart) => {
  const choice = chart.querySelector("select");
  const details = /** @type {HTMLOutputElement} */ (chart.querySelector("output"));
  const scroller = /** @type {HTMLElement} */ (chart.querySelector(".scroll"));

  function pickOut() {
    const colour = (choice?.selectedIndex ?? 0) - 1;
    chart.classList.toggle("picking", colour >= 0);
    for (const bar of chart.querySelectorAll(".picked")) bar.classList.remove("picked");
    for (const bar of chart.querySelectorAll(`[data-colour="${colour}"]`))
      bar.classList.add("picked");
  }

  /** @param {Event} event */
  function show({ target }) {
    const shape = target instanceof Element ? target.closest("[title]") : null;
    if (shape) details.value = shape.getAttribute("title") ?? "";
    if (choice) choice.selectedIndex = Number(shape?.getAttribute("data-colour") ?? -1) + 1;
    pickOut();
  }

  choice?.addEventListener("change", pickOut);
  scroller.addEventListener("click", show);
  scroller.addEventListener("focusin", show);
})(/** @type {HTMLElement} */ (document.currentScript?.parentElement));
