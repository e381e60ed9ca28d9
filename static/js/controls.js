// Small controls that any page may use, each switched on by a data attribute.
"use strict";

function typeInto(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function step(button) {
  const field = button.parentElement.querySelector("input");
  typeInto(field, Math.max((Number(field.value.replaceAll(",", "")) || 0) + Number(button.dataset.step), 0));
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  document.cookie = `theme=${root.dataset.theme}; path=/; max-age=34560000; samesite=lax`;
}

// The clipboard API needs HTTPS, which a table's own Wi-Fi does not have.
function copy(button) {
  button.closest(".stack, .panel").querySelector("[readonly]").select();
  toast(document.execCommand("copy") ? "Copied." : "Selected. Copy it from here.");
}

function listKeys() {
  const list = document.querySelector("#keys dl");
  list.replaceChildren();
  for (const control of document.querySelectorAll("[data-key]")) {
    const [key, meaning] = ["dt", "dd"].map((tag) => list.appendChild(document.createElement(tag)));
    key.appendChild(document.createElement("kbd")).textContent = control.dataset.key;
    meaning.textContent = (control.querySelector("b") ?? control).textContent;
  }
  document.getElementById("keys").showModal();
}

const CONTROLS = {
  "[data-step]": step,
  "[data-theme-switch]": switchTheme,
  "[data-copy]": copy,
  "[data-print]": () => print(),
  "[data-opens=keys]": listKeys,
};

document.addEventListener("click", (event) => {
  // The server can answer between the two halves of a double click, and so offer a fresh form.
  const button = event.target.closest("button");
  if (event.detail > 1 && button?.type === "submit" && button.form?.hasAttribute("hx-post")) event.preventDefault();
  for (const [selector, run] of Object.entries(CONTROLS)) {
    const control = event.target.closest(selector);
    if (control) run(control);
  }
  for (const open of document.querySelectorAll("details.menu[open], details.figure[open]")) {
    if (!open.contains(event.target)) open.open = false;
  }
});

// A form that loads a new page is sent once, however long that takes.
document.addEventListener("submit", (event) => {
  if (!event.target.hasAttribute("data-once")) return;
  if (event.target.classList.contains("htmx-request")) event.preventDefault();
  event.target.classList.add("htmx-request");
});
window.addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("[data-once]")) form.classList.remove("htmx-request");
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") {
    for (const open of document.querySelectorAll("details.menu[open], details.figure[open]")) open.open = false;
    if (event.target.matches("input, textarea")) event.target.blur();
  }
  const stepper = event.target.closest(".stepper");
  if (stepper && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
    event.preventDefault();
    step(stepper.querySelectorAll("[data-step]")[Number(event.key === "ArrowUp")]);
  }
  const inDice = event.target.matches("[data-faces]");
  const writing = !inDice && event.target.matches("input:not([type=checkbox], [type=radio]), select, textarea");
  if (event.repeat || writing || document.querySelector("dialog[open]")) return;
  if (/^\d$/.test(event.key) && !inDice) document.querySelector("[data-faces]")?.focus();
  // No face has a letter in it, so a question's own keys work from its boxes.
  const within = inDice && event.key !== "?" ? event.target.form : document;
  const control = within.querySelector(`[data-key="${CSS.escape(event.key)}"]:not(:disabled)`);
  if (control) event.preventDefault();
  control?.click();
});
