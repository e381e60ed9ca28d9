// The designer: the server draws the draft as the fields change, so each rule is written once.
"use strict";

const designer = document.getElementById("designer");
const NOT_THE_PLAN = ["name", "override", "shared"];
const ODDS_DELAY_MS = 400;

let hull = designer.elements.hull?.value;
let oddsTimer = null;
let listings = 0;

function planFields() {
  return new URLSearchParams([...fieldsOf(designer)].filter(([name, value]) => value && value !== "0" && !NOT_THE_PLAN.includes(name)));
}

async function listHulls() {
  const mine = ++listings;
  const address = `${designer.querySelector("[data-hulls]").dataset.hulls}?${planFields()}`;
  const [response, html] = await fetchText(address, { redirect: "manual" }, QUOTE_MS).catch(() => []);
  if (!response?.ok || mine !== listings) return;
  const reply = parse(html);
  showParts(designer, reply);
  clearErrors(designer.querySelector(".filters"));
  showNotices(reply.querySelectorAll(".notice"), designer, { focus: false });
}

designer.addEventListener("quote:answered", ({ detail: { reply, query, fresh } }) => {
  const values = reply.querySelector("[data-values]");
  if (values) applyHelper(JSON.parse(values.dataset.values), query);
  clearTimeout(oddsTimer);
  if (fresh) oddsTimer = setTimeout(showOdds, ODDS_DELAY_MS);
  // After a live update or a refusal, the messages on screen are left to be read.
  if (query.has("quietly")) return;
  clearErrors(designer);
  showNotices(reply.querySelectorAll(".notice"), designer, { focus: false });
});

// A helper's figures go in as if typed, but never over a field that has changed since it was asked.
function applyHelper(values, query) {
  for (const field of designer.querySelectorAll(".stepper input:enabled, [type=hidden]:is([name=provisions], [name=shot])")) {
    const value = values[field.name] ?? "0";
    if (field.value === query.get(field.name) && field.value !== value) {
      typeInto(field, value);
      openFolds(field);
    }
  }
}

function showOdds() {
  const panel = designer.querySelector("[data-odds]");
  if (!panel) return;
  const query = planFields();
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

function showChosenHull() {
  const row = designer.querySelector("[name=hull]:checked")?.closest("tr");
  if (row) row.closest(".hulls").scrollTop = row.offsetTop - 120;
}

designer.addEventListener("input", ({ target }) => {
  if (target.name === "compare" || target.closest(".filters")) listHulls();
  if (target.name !== "hull") return;
  requote(designer, { helper: "hull", was: hull });
  hull = target.value;
});

designer.addEventListener("typing:restored", () => {
  if (!hull) return;
  hull = designer.elements.hull.value;
  showChosenHull();
  listHulls();
});

designer.addEventListener("click", ({ target }) => {
  if (target.dataset.helper) requote(designer, { helper: target.dataset.helper });
});

// Enter in a field would otherwise launch her.
designer.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});

showChosenHull();
