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

// `data-fills` names fields of its form, and what to type in each.
function fill(button) {
  for (const [name, value] of Object.entries(JSON.parse(button.dataset.fills))) typeInto(button.form.elements[name], value);
}

function typeKey(button) {
  const field = button.parentElement.previousElementSibling.querySelector("input");
  const apart = /\d/.test(button.dataset.types) && /\d$/.test(field.value) ? " " : "";
  typeInto(field, field.value + apart + button.dataset.types);
}

// A field that does not apply is neither shown nor sent, and keeps what was typed in it.
function offerFields() {
  for (const group of document.querySelectorAll("[data-when]")) {
    group.hidden = group.disabled = !group.dataset.is.split(" ").includes(group.form.elements[group.dataset.when].value);
  }
}

for (const change of ["input", "typing:restored", "screen:changed", "DOMContentLoaded"]) document.addEventListener(change, offerFields, true);

// An `offer` that is turned down stays away, until there is another.
function showOffers() {
  for (const offer of document.querySelectorAll("[data-offer]")) offer.hidden = offer.dataset.offer === sessionStorage.getItem("declined");
}

function decline(button) {
  sessionStorage.setItem("declined", button.closest("[data-offer]").dataset.offer);
  showOffers();
}

for (const change of ["screen:changed", "DOMContentLoaded"]) document.addEventListener(change, showOffers);

// A field that `saves` sends its form by itself, once the typing pauses.
const SAVES_AFTER_MS = 700;
let saveTimer = null;

document.addEventListener("input", ({ target: field }) => {
  if (!field.closest("[data-saves]")) return;
  clearTimeout(saveTimer);
  saveTimer = setTimeout(() => {
    const changed = field.value.trim().replace(/\s+/g, " ") !== field.defaultValue;
    // htmx sends the value of a button only if it was clicked.
    if (changed && field.isConnected) field.form.querySelector("button").click();
  }, SAVES_AFTER_MS);
});

document.addEventListener("submit", ({ target }) => target.querySelector("[data-saves]") && clearTimeout(saveTimer));

// The keys leave the phone's own keypad up.
document.addEventListener("pointerdown", (event) => event.target.closest("[data-types]") && event.preventDefault());

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  document.cookie = `theme=${root.dataset.theme}; path=/; max-age=34560000; samesite=lax`;
}

// The clipboard API needs HTTPS, which a table's own Wi-Fi does not have.
function copy(button) {
  button.closest(".stack, .panel").querySelector("[readonly], textarea").select();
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
  "[data-types]": typeKey,
  "[data-fills]": fill,
  "[data-theme-switch]": switchTheme,
  "[data-copy]": copy,
  "[data-declines]": decline,
  "[data-print]": () => print(),
  "[data-opens=keys]": listKeys,
};

document.addEventListener("click", (event) => {
  for (const [selector, run] of Object.entries(CONTROLS)) {
    const control = event.target.closest(selector);
    if (control) run(control);
  }
  for (const open of document.querySelectorAll("details.menu[open], details.figure[open]")) {
    if (!open.contains(event.target)) open.open = false;
  }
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
