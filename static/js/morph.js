// Brings the page in line with fresh HTML, without disturbing whoever is using it.
// What they have typed, focused, opened or scrolled stays as it is.
"use strict";

// Nodes with the same key are the same thing, so that text never lands in another form.
function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const part = (name) => node.getAttribute(name) ?? "";
  if (part("id")) return `#${part("id")}`;
  const choice = node.matches("[type=checkbox], [type=radio], option") ? part("value") : "";
  const kind = node.matches("form, button, input") ? "" : (node.classList[0] ?? "");
  // A label is its field's, so that neither slides to another row when one comes or goes.
  const field = node.matches("label, .field") && node.querySelector("input, select, textarea");
  return [node.nodeName, kind, part("action"), part("name"), part("data-name"), choice, field ? keyOf(field) : ""].join(" ");
}

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // A script or another request fills this element, until it is given another key.
  if (old.hasAttribute("data-keep")) {
    if (fresh.dataset.keep && old.dataset.keep !== fresh.dataset.keep) old.replaceWith(fresh);
    return;
  }
  // The server drew this total for the form's first figures. quotes.js asks again with those typed.
  if (old.dataset.shows && old.closest("form") && isTouched(old.closest("form"))) return;
  if (old.matches("[name=base_revision], [data-holds]") && old.form.dataset.edits && isTouched(old.form)) return;
  const { value, checked } = fresh;
  const typed = touched.has(old) ? { value: old.value, checked: old.checked } : null;
  const ticked = old.type === "radio" && [...(old.form?.elements ?? [])].some((each) => each.name === old.name && touched.has(each));
  copyAttributes(old, fresh, ticked);
  morphChildren(old, fresh);
  if (!old.matches("input, select, textarea") || old.type === "file" || ticked) return;
  const wanted = typed ?? { value, checked };
  const offered = !old.options || [...old.options].some((option) => option.value === wanted.value);
  if (old.value !== wanted.value) old.value = offered ? wanted.value : value;
  if (old.checked !== wanted.checked) old.checked = wanted.checked;
}

function copyAttributes(old, fresh, ticked) {
  const theUsers = (name) =>
    ["open", "aria-invalid", "aria-errormessage", "aria-disabled", "data-held"].includes(name) || (ticked && name === "checked");
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !theUsers(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !theUsers(name)) old.setAttribute(name, value);
  }
}

function morphChildren(old, fresh) {
  const spare = new Map();
  for (const child of old.childNodes) {
    if (child.dataset?.own) continue;
    const key = keyOf(child);
    if (spare.has(key)) spare.get(key).push(child);
    else spare.set(key, [child]);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(keyOf(child))?.shift(), child]);
  // Removing first means that a kept node seldom moves, which would cost it its focus and scroll.
  for (const unmatched of spare.values()) for (const child of unmatched) child.remove();
  let next = old.firstChild;
  for (const [kept, child] of pairs) {
    while (next?.dataset?.own) next = next.nextSibling;
    // Text between elements is cheap to move; an element is not.
    while (kept?.nodeType === Node.ELEMENT_NODE && next !== kept && next?.nodeType === Node.TEXT_NODE) {
      const text = next;
      next = next.nextSibling;
      text.remove();
    }
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? child, next);
    if (kept) morph(kept, child);
  }
}
