// Links and forms that `swap` bring another card or date without leaving the chart where it is.
"use strict";

const SLIDES_AFTER_MS = 40;
let slideTimer = null;

async function swapTo(address, remembered = true) {
  history[remembered ? "pushState" : "replaceState"](null, "", address);
  for (const field of document.querySelectorAll("form[data-swaps] :is(input, select)")) touched.delete(field);
  await refresh();
  const top = [...document.querySelectorAll(".card > *")].slice(0, 2);
  if (remembered && !top.every(inSight)) top[0].scrollIntoView({ block: "center" });
}

function openCard(id) {
  const { cards } = document.querySelector("[data-chart]").dataset;
  if (cards) swapTo(cards.replace(/0{8}[-0]{28}/, id));
}

const addressOf = (form) => `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`;

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-swaps]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !document.querySelector("[data-cards]")) return;
  event.preventDefault();
  // A link in a note is to the ordinary Chart, which a shared screen must not leave itself for.
  const inNote = link.closest(".note") && link.pathname.split("/").at(-2);
  if (inNote) openCard(inNote);
  else swapTo(link.href);
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-swaps]")) return;
  event.preventDefault();
  swapTo(addressOf(event.target));
});

document.addEventListener("input", ({ target }) => {
  if (!target.closest("[data-slides]")) return;
  clearTimeout(slideTimer);
  slideTimer = setTimeout(async () => {
    const swapped = swapTo(addressOf(target.form), false);
    touched.add(target);
    await swapped;
  }, SLIDES_AFTER_MS);
});

addEventListener("popstate", () => document.querySelector("[data-cards]") && refresh());
