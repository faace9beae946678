// One clock plays all plots against time, by uncovering their panels from left to right.

const DURATION_SECONDS = 12;
// ggplot2 extends an axis by this share of the data's range at each end.
const AXIS_EXPANSION = 0.05;

function attachPlayer(player) {
  const [button, slider, clock, caption] = player.children;
  const panels = [...document.querySelectorAll(".panel")].map((element) => {
    const [start, end] = [Number(element.dataset.start), Number(element.dataset.end)];
    return { element, start, end, margin: ((end - start) * AXIS_EXPANSION) / (1 + 2 * AXIS_EXPANSION) };
  });
  // A lesson has its own captions and pace, from the start of the run.
  const lesson = JSON.parse(player.dataset.steps ?? "null");
  const first = lesson ? 0 : Math.min(...panels.map((panel) => panel.start + panel.margin));
  const span = Math.max(...panels.map((panel) => panel.end - panel.margin)) - first;
  const steps = lesson ?? [{ start: first, speed: span / DURATION_SECONDS }];
  const stepAt = (progress) => steps.findLast((step) => step.start <= first + span * progress) ?? steps[0];
  const decimals = Math.max(0, 2 - Math.floor(Math.log10(span)));
  let frame = null;

  function show(progress) {
    const time = first + span * progress;
    slider.value = progress;
    clock.textContent = `${Math.abs(time).toFixed(decimals)} s`;
    // A screen reader would read the same caption again at each frame.
    if (caption && caption.textContent !== stepAt(progress).caption) caption.textContent = stepAt(progress).caption;
    for (const { element, start, end } of panels) {
      element.style.setProperty("--shown", progress < 1 ? Math.max(0, (time - start) / (end - start)) : 1);
    }
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = null;
    button.textContent = "Play";
  }

  function play() {
    let progress = slider.valueAsNumber < 1 ? slider.valueAsNumber : 0;
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      progress = Math.min(1, progress + (((now - before) / 1000) * stepAt(progress).speed) / span);
      before = now;
      show(progress);
      if (progress < 1) frame = requestAnimationFrame(advance);
      else pause();
    };
    button.textContent = "Pause";
    advance();
  }

  button.addEventListener("click", () => (frame === null ? play() : pause()));
  slider.addEventListener("input", () => {
    pause();
    show(slider.valueAsNumber);
  });
  player.hidden = false;
  show(1);
}

const player = document.querySelector(".player");
if (player) attachPlayer(player);
