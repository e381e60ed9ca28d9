// One press does one thing. A second that follows too quickly is dropped, on any form, whether it
// came by mouse, touch or key, and whatever has moved under it since the first.
"use strict";

// Longer than a double tap, and shorter than the pace of someone who means each press.
const REPEAT_MS = 400;
const SAME_SPOT_PX = 24;

let gesture = {};
let sending = null;
// Remembered across pages, since the first press may have opened a new one.
let lastPress = JSON.parse(sessionStorage.getItem("press") ?? "null");

const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);

function repeats(press) {
  if (!lastPress) return false;
  const sameButton = press.button && press.button === lastPress.button;
  const sameKey = press.key && press.key === lastPress.key;
  const sameSpot = Math.hypot(press.x - lastPress.x, press.y - lastPress.y) <= SAME_SPOT_PX;
  const hasty = press.at - lastPress.at < REPEAT_MS || press.doubled || sending?.classList.contains("htmx-request");
  return Boolean(hasty && (sameButton || sameKey || sameSpot));
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// Forms that load a new page have no reply to wait for, so they stay sent until they are changed.
function release(forms) {
  for (const form of forms) if (!form.hasAttribute("hx-post")) form.classList.remove("htmx-request");
}

addEventListener("keydown", (event) => (gesture = { at: timeOf(event), key: event.key, doubled: event.repeat }), true);

addEventListener(
  "click",
  (event) => {
    // A click that a key or a script made has no count, and no place.
    if (!event.detail) return;
    gesture = { at: timeOf(event), x: event.clientX, y: event.clientY, doubled: event.detail === 2 };
    if (!repeats(gesture)) lastPress = sending?.classList.contains("htmx-request") ? lastPress : null;
    else if (event.target.closest("a, button, summary, label, input")) drop(event);
  },
  true,
);

addEventListener(
  "submit",
  (event) => {
    const { target: form, submitter } = event;
    if (form.getAttribute("method") !== "post") return;
    const now = timeOf(event);
    const button = submitter && [submitter.getAttribute("formaction") ?? form.getAttribute("action"), submitter.name, submitter.value].join(" ");
    const press = { ...(now - gesture.at < REPEAT_MS ? gesture : {}), at: now, button };
    gesture = {};
    const plain = !form.hasAttribute("hx-post");
    if (repeats(press) || (plain && form.classList.contains("htmx-request"))) return drop(event);
    [lastPress, sending] = [press, form];
    sessionStorage.setItem("press", JSON.stringify(press));
    if (plain) form.classList.add("htmx-request");
  },
  true,
);

// Whoever has typed something since means what they press next.
addEventListener(
  "input",
  ({ target }) => {
    lastPress = null;
    if (target.form) release([target.form]);
  },
  true,
);

addEventListener("pageshow", () => release(document.forms));
window.navigation?.addEventListener("navigateerror", () => release(document.forms));
