// What someone has typed and not yet sent. It outlasts live updates, and Back, a reload or a visit
// to another page in this browser tab. A form hears `typing:restored` when its fields are put back.
"use strict";

const touched = new WeakSet();

const isTouched = (form) => [...form.elements].some((field) => touched.has(field));
const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const isKept = (field) => field.name && field.form?.getAttribute("method") === "post" && !["password", "file"].includes(field.type);
const fieldKey = (field) => (field.type === "checkbox" ? `${field.name}=${field.value}` : field.name);
const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.type === "radio" ? field.form.querySelector(`[name="${CSS.escape(field.name)}"]:checked`)?.value : field.value);

function draftKey(form, path = location.pathname) {
  const viewer = document.getElementById("screen").dataset.viewer;
  return ["typed", viewer, path, form.getAttribute("id") ?? form.getAttribute("action")].join(" ");
}

const draftOf = (form) => JSON.parse(sessionStorage.getItem(draftKey(form)) ?? "{}");

function keepDraft(form, draft, path) {
  if (Object.keys(draft).some((key) => key !== "base_revision")) sessionStorage.setItem(draftKey(form, path), JSON.stringify(draft));
  else sessionStorage.removeItem(draftKey(form, path));
}

// A form that edits saved values also keeps the revision that they were read at.
function noteBaseRevision(form, revision) {
  if (form.dataset.edits) keepDraft(form, { ...draftOf(form), base_revision: revision });
}

document.addEventListener(
  "input",
  ({ target: field }) => {
    touched.add(field);
    if (!isKept(field)) return;
    const revision = field.form.dataset.edits && field.form.elements.base_revision.value;
    keepDraft(field.form, { ...draftOf(field.form), [fieldKey(field)]: valueOf(field), ...(revision && { base_revision: revision }) });
  },
  true,
);

const typingIn = (form) => new Map([...form.elements].filter((field) => touched.has(field)).map((field) => [field, valueOf(field)]));

// Only what was `sent`: anything typed while the command was on its way is still to be sent.
function forgetTyping(form, sent = typingIn(form)) {
  const later = {};
  for (const field of form.elements) {
    if (!touched.has(field)) continue;
    const unsent = valueOf(field) !== sent.get(field) || field.closest("[data-saves]");
    if (!unsent) touched.delete(field);
    else if (isKept(field) && !field.closest("[data-saves]")) later[fieldKey(field)] = valueOf(field);
  }
  keepDraft(form, later);
  form.querySelector(".restored")?.remove();
}

function putBack(field, value) {
  if (field.options && ![...field.options].some((option) => option.value === value)) return false;
  if (field.type === "radio" && field.value !== value) return false;
  const [property, wanted] = isTick(field) ? ["checked", Boolean(value)] : ["value", value];
  const differs = field[property] !== wanted;
  field[property] = wanted;
  touched.add(field);
  return differs;
}

// Returns the forms in which anything changed.
function restoreTyping() {
  return [...document.forms].filter((form) => {
    const draft = draftOf(form);
    const waiting = [...form.elements].filter((field) => field.name !== "base_revision" && isKept(field) && !touched.has(field) && fieldKey(field) in draft);
    const changed = waiting.filter((field) => putBack(field, draft[fieldKey(field)]));
    if (!changed.length) return false;
    if (draft.base_revision) form.elements.base_revision.value = draft.base_revision;
    for (const field of changed) openFolds(field);
    form.dispatchEvent(new Event("typing:restored", { bubbles: true }));
    return true;
  });
}

function openFolds(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

function offerFreshStart(form) {
  const note = document.createElement("p");
  note.className = "restored";
  note.dataset.own = "true";
  const button = Object.assign(document.createElement("button"), { type: "button", className: "small quiet", textContent: "Start afresh" });
  button.addEventListener("click", () => {
    keepDraft(form, {});
    location.reload();
  });
  note.append("This is as you left it. ", button);
  form.prepend(note);
}

// A plain form comes back from the server with its own fields, if it is refused.
document.addEventListener("submit", ({ target: form }) => form.hasAttribute("hx-post") || keepDraft(form, {}));

document.addEventListener("DOMContentLoaded", () => {
  for (const form of restoreTyping()) if (!form.dataset.keeps) offerFreshStart(form);
});
