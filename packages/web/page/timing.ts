// Tells how long a parse takes. It shows the best of many rounds, because a browser does other work in between, and
// compiles WebAssembly for speed only once that has run for a while.

/** A browser's clock may tick only once a millisecond, so a round repeats the parse for this long. */
const ROUND_MILLISECONDS = 4;
const PAUSE_MILLISECONDS = 40;
const ROUNDS = 30;

/** It stops once `shown` has left the page. */
export function showTime(shown: HTMLElement, work: () => void, round = 1, best = Number.POSITIVE_INFINITY): void {
  if (!shown.isConnected) return;
  const milliseconds = Math.min(best, meanMilliseconds(work));
  shown.textContent = `${Number(milliseconds.toPrecision(2))} ms`;
  if (round < ROUNDS) setTimeout(() => showTime(shown, work, round + 1, milliseconds), PAUSE_MILLISECONDS);
}

function meanMilliseconds(work: () => void): number {
  const start = performance.now();
  for (let runs = 1; ; runs++) {
    work();
    const taken = performance.now() - start;
    if (taken >= ROUND_MILLISECONDS) return taken / runs;
  }
}
