// Keeps the total of each priced form in step with its fields. The server works it out, at the
// form's `data-quote`, and each `data-fresh` part of the reply replaces the form's `data-shows`.
"use strict";

const QUOTE_MS = 4000;
const NOT_ASKED = ["csrfmiddlewaretoken", "base_revision", "quote", "note"];

const wantedBy = new WeakMap();

function fieldsOf(form) {
  return new URLSearchParams([...new FormData(form)].filter(([name]) => !NOT_ASKED.includes(name)));
}

// One request at a time, each with the fields as they then are, and `more`. Until the total is
// known, the form cannot be sent.
async function requote(form, more = {}) {
  const queue = wantedBy.get(form);
  if (queue) {
    if (!queue.some((each) => JSON.stringify(each) === JSON.stringify(more))) queue.push(more);
    return;
  }
  const wanted = [more];
  wantedBy.set(form, wanted);
  hold(form, true);
  while (wanted.length) {
    const query = new URLSearchParams([...fieldsOf(form), ...Object.entries(wanted.shift())]);
    const address = `${form.dataset.quote}${form.dataset.quote.includes("?") ? "&" : "?"}${query}`;
    const [response, html] = await fetchText(address, { redirect: "manual" }, QUOTE_MS).catch(() => []);
    const reply = parse(response?.ok ? html : "");
    const fresh = showParts(form, reply);
    for (const part of form.querySelectorAll("[data-shows=draft], [data-shows=quote]")) part.classList.toggle("stale", !fresh);
    form.dispatchEvent(new CustomEvent("quote:answered", { detail: { reply, query, fresh } }));
  }
  wantedBy.delete(form);
  hold(form, false);
}

function showParts(form, reply) {
  const parts = reply.querySelectorAll("[data-fresh]");
  for (const fresh of parts) {
    const slot = form.querySelector(`[data-shows=${fresh.dataset.fresh}]`);
    if (slot) morphChildren(slot, fresh);
  }
  restoreTyping();
  return parts.length > 0;
}

function hold(form, held) {
  form.toggleAttribute("data-held", held);
  for (const button of form.querySelectorAll("button:not([type=button])")) {
    if (held) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
}

// The server has refused the total that the form showed, and told the user the true one.
function takeQuote(form, total) {
  if (!form.elements.quote) form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name: "quote" })).dataset.own = "true";
  form.elements.quote.value = total;
}

addEventListener(
  "submit",
  (event) => {
    if (!event.target.hasAttribute("data-held")) return;
    drop(event);
    // This press did nothing, so the next is no repeat of it.
    lastPress = null;
    toast("The total was still being worked out. Check it, and press again.");
  },
  true,
);

for (const change of ["input", "typing:restored"]) {
  document.addEventListener(change, ({ target }) => {
    const form = target.closest("form[data-quote]");
    if (form && !target.closest("[data-unpriced]")) requote(form);
  });
}

// The chest, the ship or the prices may have changed.
document.addEventListener("screen:changed", () => {
  for (const form of document.querySelectorAll("form[data-quote]")) {
    if (isTouched(form) || form.querySelector("[data-keep][data-shows]")) requote(form, { quietly: "on" });
  }
});
