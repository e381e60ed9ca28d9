// The designer: asks the server for the draft as the fields change, so each rule is written once.
"use strict";

const designer = document.getElementById("designer");
const addresses = designer.querySelector("[data-draft]").dataset;
const NOT_THE_PLAN = ["csrfmiddlewaretoken", "seen", "name", "note", "override", "shared"];
const ODDS_DELAY_MS = 400;

const wanted = [];
let asking = false;
let oddsTimer = null;

function fields() {
  const all = [...new FormData(designer)];
  return new URLSearchParams(all.filter(([name, value]) => value && value !== "0" && !NOT_THE_PLAN.includes(name)));
}

// One request at a time, each with the fields as they then are.
async function ask(address, helper = "") {
  if (!wanted.some((each) => each.address === address && each.helper === helper)) wanted.push({ address, helper });
  if (asking) return;
  asking = true;
  designer.setAttribute("aria-busy", "true");
  while (wanted.length) {
    const next = wanted.shift();
    const query = fields();
    if (next.helper) query.set("helper", next.helper);
    const response = await fetch(`${next.address}?${query}`, { redirect: "manual" }).catch(() => null);
    if (response?.ok) take(parse(await response.text()), next.address, query);
    else designer.querySelector("[data-shows=draft]").classList.add("stale");
  }
  designer.removeAttribute("aria-busy");
  asking = false;
}

function take(reply, address, query) {
  for (const fresh of reply.querySelectorAll("[data-fresh]")) {
    morphChildren(designer.querySelector(`[data-shows=${fresh.dataset.fresh}]`), fresh);
  }
  const values = reply.querySelector("[data-values]");
  if (values) fill(JSON.parse(values.dataset.values), query);
  const notices = reply.querySelectorAll(".notice");
  if (address === addresses.draft) {
    designer.querySelector("[data-shows=draft]").classList.toggle("stale", notices.length > 0);
    clearTimeout(oddsTimer);
    if (!notices.length) oddsTimer = setTimeout(showOdds, ODDS_DELAY_MS);
  }
  clearErrors(designer);
  showNotices(notices, designer, { focus: false });
}

// A helper's figures go in as if typed, but never over a field that has changed since it was asked.
function fill(values, query) {
  for (const field of designer.querySelectorAll(".stepper input, [type=hidden]:is([name=provisions], [name=shot])")) {
    const value = values[field.name] ?? "0";
    if ((field.value || "0") === (query.get(field.name) ?? "0") && field.value !== value) typeInto(field, value);
  }
}

function showOdds() {
  const panel = designer.querySelector("[data-odds]");
  if (!panel) return;
  const query = fields();
  const address = query.has("opponent") ? `${panel.dataset.odds}?${query}` : "";
  const slot = panel.querySelector(".forecast");
  if (slot.dataset.address === address) return;
  slot.dataset.address = address;
  slot.replaceChildren();
  if (address) {
    const target = slot.appendChild(document.createElement("div"));
    htmx.ajax("GET", address, { source: target, target, swap: "outerHTML" });
  }
}

designer.addEventListener("input", ({ target }) => {
  if (target.name === "compare" || target.closest(".filters")) ask(addresses.hulls);
  else if (!NOT_THE_PLAN.includes(target.name)) ask(addresses.draft, target.name === "hull" ? "hull" : "");
});

designer.addEventListener("click", ({ target }) => {
  if (target.dataset.helper) ask(addresses.draft, target.dataset.helper);
});

// Enter in a field would otherwise launch her.
designer.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});

// The chest, or the ship under refit, may have changed. A refusal's messages are left to be read.
document.addEventListener("screen:changed", () => sentBy || ask(addresses.draft));

const chosenHull = designer.querySelector("[name=hull]:checked")?.closest("tr");
if (chosenHull) chosenHull.closest(".hulls").scrollTop = chosenHull.offsetTop - 120;
