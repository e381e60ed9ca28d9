// Nobody scrolls a TV, so the shared screen shrinks until all of it is in sight.
"use strict";

const SMALLEST_PERCENT = 45;

function fitTable() {
  const root = document.documentElement;
  for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 5) {
    root.style.setProperty("--fit", percent / 100);
    if (root.scrollHeight <= innerHeight) return;
  }
}

document.addEventListener("screen:changed", fitTable);
window.addEventListener("resize", fitTable);
fitTable();
