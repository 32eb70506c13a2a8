const percent = (share) => `${(100 * share).toFixed(1)}%`;

// Keeps a slider and a number box in step, and calls `show` with each threshold that either gives.
function onThreshold(controls, show) {
  const inputs = [...controls.querySelectorAll("input")];
  controls.addEventListener("input", ({ target }) => {
    if (Number.isNaN(target.valueAsNumber)) return;
    for (const other of inputs) if (other !== target) other.value = target.value;
    show(target.valueAsNumber);
  });
}
