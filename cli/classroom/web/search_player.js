// The controls. The address ends in the number of the step on show, so a link can open at any step.

function startPlayer() {
  const slider = byId("slider", HTMLInputElement);
  const speed = byId("speed", HTMLSelectElement);
  const playButton = byId("play", HTMLButtonElement);
  const second = data.runs.slice(1).find(({ solver }) => solver === "fc") ?? data.runs[1];
  const stages = [data.runs[0], second]
    .filter(Boolean)
    .map((run) => new Stage(run, () => goTo(at)));
  const lastStep = () => Math.max(...stages.map(({ run }) => run.steps.length - 1));
  let at = 0;
  let timer = 0;

  /** @param {number} step */
  function goTo(step) {
    at = Math.max(0, Math.min(step, lastStep()));
    slider.max = String(lastStep());
    slider.value = String(at);
    byId("position", HTMLOutputElement).value = `step ${grouped(at)} of ${grouped(lastStep())}`;
    for (const stage of stages) stage.show(at);
  }

  /** @param {boolean} playing */
  function setPlaying(playing) {
    clearInterval(timer);
    timer = 0;
    playButton.setAttribute("aria-pressed", String(playing));
    if (!playing) return history.replaceState(null, "", `#${at}`);
    if (at === lastStep()) goTo(0);
    const stride = Math.ceil(Number(speed.value) / 30);
    const advance = () => {
      goTo(at + stride);
      if (at === lastStep()) setPlaying(false);
    };
    timer = setInterval(advance, (1000 * stride) / Number(speed.value));
  }

  /** @param {number} step */
  function stopAt(step) {
    goTo(step);
    setPlaying(false);
  }

  /** @param {number} by */
  function changeSpeed(by) {
    speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + by, speed.length - 1));
    if (timer) setPlaying(true);
  }

  /** The next step that is wanted, in either run. @param {(step: Step) => boolean} isWanted */
  function next(isWanted) {
    const found = stages.map(({ run }) =>
      run.steps.findIndex((step, i) => i > at && isWanted(step)),
    );
    return Math.min(lastStep(), ...found.filter((i) => i >= 0));
  }

  /** By the button's id: its keys, and what it does. @type {Record<string, [string[], () => void]>} */
  const actions = {
    first: [["Home"], () => stopAt(0)],
    back: [["ArrowLeft", "PageUp"], () => stopAt(at - 1)],
    play: [[" "], () => setPlaying(!timer)],
    forward: [["ArrowRight", "PageDown"], () => stopAt(at + 1)],
    last: [["End"], () => stopAt(lastStep())],
    solution: [["s", "S"], () => stopAt(next(({ solutions }) => solutions !== ""))],
    change: [
      ["n", "N"],
      () => stopAt(next(({ kind, losses }) => kind !== "revise" || losses.length > 0)),
    ],
    faster: [["+", "="], () => changeSpeed(1)],
    slower: [["-"], () => changeSpeed(-1)],
  };
  for (const [id, [, act]] of Object.entries(actions))
    document.getElementById(id)?.addEventListener("click", act);
  slider.addEventListener("input", () => goTo(Number(slider.value)));
  slider.addEventListener("change", () => stopAt(at));
  speed.addEventListener("change", () => changeSpeed(0));
  addEventListener("keydown", (event) => {
    const action = Object.values(actions).find(([keys]) => keys.includes(event.key));
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action[1]();
  });
  addEventListener("resize", () => goTo(at));
  matchMedia("print").addEventListener("change", () => goTo(at));
  const followAddress = () => goTo(parseInt(location.hash.slice(1)) || 0);
  addEventListener("hashchange", followAddress);

  byId("change", HTMLButtonElement).hidden = !data.runs.some(({ steps }) =>
    steps.some(({ kind }) => kind === "revise"),
  );
  const main = byId("stages", HTMLElement);
  main.className = stages.length > 1 ? "pair" : "single";
  main.append(...stages.map(({ element }) => element));
  followAddress();
}

if (data.runs.length > 0) startPlayer();
else document.body.classList.add("chart-only");
if (data.heats.length > 0) {
  const drawChart = chartComparison(byId("chart", HTMLElement), data.heats);
  addEventListener("resize", drawChart);
  drawChart();
}
