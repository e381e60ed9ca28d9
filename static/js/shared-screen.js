// Nobody touches a TV, so the shared screen shrinks until all of it is in sight, and stays awake.
"use strict";

const SMALLEST_PERCENT = 45;

function fitScreen() {
  const root = document.documentElement;
  for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 5) {
    root.style.setProperty("--fit", percent / 100);
    if (root.scrollHeight <= innerHeight) return;
  }
}

document.addEventListener("screen:changed", fitScreen);
window.addEventListener("resize", fitScreen);
fitScreen();

// Browsers offer this only on HTTPS or the server's own computer, and let go when the tab is hidden.
// Some want a touch first, and a low battery may refuse.
let awake = null;

async function stayAwake() {
  if (document.hidden || (awake && !awake.released) || !navigator.wakeLock) return;
  awake = await navigator.wakeLock.request("screen").catch(() => null);
}

for (const event of ["visibilitychange", "click"]) document.addEventListener(event, stayAwake);
stayAwake();
