// Messages, each where the person is looking: beside its field, or else as a toast.
"use strict";

const NOTICE_MS = 6000;

function clearErrors(form) {
  for (const error of form.querySelectorAll(".error[data-own]")) error.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-errormessage");
  }
}

function showNotices(notices, form, { focus = true } = {}) {
  let first = null;
  for (const notice of notices) {
    const name = notice.dataset.field;
    const field = name && form?.isConnected && form.querySelector(`[name="${CSS.escape(name)}"]:not([type=hidden], button, :disabled)`);
    if (!field) {
      toast(notice, notice.classList.contains("refusal"));
      continue;
    }
    const error = document.createElement("strong");
    Object.assign(error, { className: "error", role: "alert", id: `error-${name}-${Math.random()}` });
    error.append(...notice.childNodes);
    error.dataset.own = "true";
    // Never outside the form, where its next command would not clear it.
    (field.closest(".field, form td, fieldset") ?? field.parentElement).append(error);
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-errormessage", error.id);
    openFolds(field);
    first ??= field;
  }
  if (focus) first?.focus();
}

// `words` are a string, or an element whose content is wanted.
function toast(words, refusal = false) {
  const notice = document.createElement("p");
  notice.className = refusal ? "notice refusal" : "notice";
  notice.append(...(words.cloneNode?.(true).childNodes ?? [words]));
  document.getElementById("toasts").append(notice);
  fade(notice);
}

function fade(notice) {
  setTimeout(() => notice.remove(), NOTICE_MS + 40 * notice.textContent.length);
}

// Wholly on screen, and with no bar or fold over it.
function inSight(element) {
  const { left, right, top, bottom, height } = element.getBoundingClientRect();
  const shows = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
  return height > 0 && shows(top + 2) && shows(bottom - 2);
}

// What came of the user's own command, unless they can already read it in one of the `fresh` lines.
function showGist(gist, fresh) {
  if (gist && !fresh.some(inSight)) toast(gist);
}

// Something that this member has to be told, such as the answer to a proposal. Each is shown once.
function showOwnNotice() {
  const notice = document.querySelector("[data-notice]");
  const key = `told ${document.getElementById("screen").dataset.viewer}`;
  if (!notice || document.hidden || localStorage.getItem(key) === notice.dataset.notice) return;
  localStorage.setItem(key, notice.dataset.notice);
  toast(notice);
}

// A finger that means to put a toast away must not press what lies under it.
document.addEventListener("click", ({ target }) => target.closest("#toasts .notice")?.remove());

for (const notice of document.querySelectorAll("#toasts .notice")) fade(notice);
document.addEventListener("screen:changed", showOwnNotice);
showOwnNotice();
