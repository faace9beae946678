// Plays a plot against time by uncovering its panels from left to right.

const DURATION_MS = 12000;
// ggplot2 extends an axis by this share of the data's range at each end.
const AXIS_EXPANSION = 0.05;

function attachPlayer(figure, autoplay) {
  const player = figure.querySelector(".player");
  const [button, slider, clock] = player.children;
  const [start, end] = [Number(figure.dataset.start), Number(figure.dataset.end)];
  const span = (end - start) / (1 + 2 * AXIS_EXPANSION);
  const decimals = Math.max(0, 2 - Math.floor(Math.log10(span)));
  let frame = null;

  function show(progress) {
    const time = start + span * (AXIS_EXPANSION + progress);
    slider.value = progress;
    clock.textContent = `${Math.abs(time).toFixed(decimals)} s`;
    figure.style.setProperty("--shown", progress < 1 ? (time - start) / (end - start) : 1);
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = null;
    button.textContent = "Play";
  }

  function play() {
    const from = slider.valueAsNumber < 1 ? slider.valueAsNumber : 0;
    const began = performance.now();
    const step = () => {
      const progress = Math.min(1, from + (performance.now() - began) / DURATION_MS);
      show(progress);
      if (progress < 1) frame = requestAnimationFrame(step);
      else pause();
    };
    button.textContent = "Pause";
    step();
  }

  button.addEventListener("click", () => (frame === null ? play() : pause()));
  slider.addEventListener("input", () => {
    pause();
    show(slider.valueAsNumber);
  });
  player.hidden = false;
  show(1);
  if (autoplay) play();
}

const autoplay = "autoplay" in document.body.dataset && !matchMedia("(prefers-reduced-motion: reduce)").matches;
for (const figure of document.querySelectorAll("figure.timed")) attachPlayer(figure, autoplay);
