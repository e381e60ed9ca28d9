// Keeps the screen in step with the campaign: after this user's commands, and after anyone else's.
// Other scripts listen for `screen:changed` on the document.
"use strict";

const SILENCE_MS = 25_000;
const NOTICE_MS = 6000;

const screenNow = () => document.getElementById("screen");
const revisionOf = (screen) => Number(screen.dataset.revision);
const announcement = () => document.querySelector("[data-announce]")?.textContent.replace(/\s+/g, " ") ?? "";
const news = () => [...document.querySelectorAll("[data-news] li")];
const recordOf = (line) => Number(line.closest("article").id.replace("record-", ""));
const question = () => document.querySelector(".asking:has([data-announce]) form");

let latest = 0;
let busy = 0;
let stream = null;
let timer = null;
let retryMs = 250;
let sentBy = null;

function show(fragment) {
  const fresh = fragment.querySelector("#screen");
  const old = screenNow();
  if (revisionOf(fresh) >= revisionOf(old)) {
    const [said, heard, asked] = [announcement(), news().at(-1), question()?.action];
    const heardIn = heard && recordOf(heard);
    const focused = document.activeElement;
    const focusable = new Set(old.querySelectorAll("[data-focus]"));
    morph(old, fresh);
    htmx.process(old);
    announce(said, heard, heardIn);
    // Focus moves to a new question only for whoever brought it up.
    const offered = sentBy && [...old.querySelectorAll("[data-focus]")].find((each) => !focusable.has(each));
    if (offered) offered.focus();
    else if (focused.isConnected && document.activeElement !== focused) focused.focus({ preventScroll: true });
    else if (!focused.isConnected) document.getElementById("main").focus({ preventScroll: true });
    if (question()?.action !== asked) showQuestion();
    document.dispatchEvent(new Event("screen:changed"));
  }
  showNotices(fragment.querySelectorAll("#notices .notice"), sentBy);
}

// Marks and reads out the lines after the last that was `heard`, and then what is to be done.
// If that line has been undone or has left the log, its record's number tells old from new.
function announce(said, heard, heardIn) {
  const lines = news();
  const fresh = heard ? lines.filter((line, place) => (heard.isConnected ? place > lines.indexOf(heard) : recordOf(line) > heardIn)) : [];
  for (const line of fresh) line.toggleAttribute("data-fresh", true);
  const words = [...fresh.map((line) => line.textContent), announcement() === said ? "" : announcement()].join(" ").trim();
  if (words) document.getElementById("announcer").textContent = words;
}

// The table is waiting on this user, who on a phone would not see a question below the chart.
function showQuestion() {
  const writing = document.activeElement.matches("input, textarea") && !document.activeElement.closest(".asking");
  if (!writing) question()?.scrollIntoView({ block: "nearest" });
}

function clearErrors(form) {
  for (const error of form.querySelectorAll(".error[data-own]")) error.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-errormessage");
  }
}

// A notice that names a field goes beside it; any other is a toast.
function showNotices(notices, form, { focus = true } = {}) {
  let first = null;
  for (const notice of notices) {
    const name = notice.dataset.field;
    const field = name && form?.isConnected && form.querySelector(`[name="${CSS.escape(name)}"]:not([type=hidden], button)`);
    if (!field) {
      toast(notice.textContent, notice.classList.contains("refusal"));
      continue;
    }
    const error = document.createElement("strong");
    Object.assign(error, { className: "error", role: "alert", id: `error-${name}-${Math.random()}`, textContent: notice.textContent });
    error.dataset.own = "true";
    (field.closest(".field, td, fieldset") ?? field.parentElement).append(error);
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-errormessage", error.id);
    for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    first ??= field;
  }
  if (focus) first?.focus();
}

function toast(text, refusal = false) {
  const notice = document.createElement("p");
  Object.assign(notice, { className: refusal ? "notice refusal" : "notice", textContent: text });
  document.getElementById("toasts").append(notice);
  setTimeout(() => notice.remove(), NOTICE_MS + 40 * text.length);
}

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

htmx.defineExtension("follow", {
  handleSwap(style, target, fragment) {
    if (style !== "follow") return false;
    show(fragment);
    return true;
  },
});

const isCommand = (event) => event.detail.requestConfig.verb === "post" && event.detail.target?.id === "screen";

document.addEventListener("htmx:beforeRequest", (event) => {
  if (!isCommand(event)) return;
  busy += 1;
  // The request's own event, since htmx's may fire on a form that has left the page.
  event.detail.xhr.addEventListener("loadend", () => {
    busy -= 1;
    sentBy = null;
    catchUp();
  });
});

document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr, requestConfig } = event.detail;
  if (isCommand(event)) {
    sentBy = requestConfig.elt.closest("form");
    document.getElementById("toasts").replaceChildren();
    clearErrors(sentBy);
  }
  if (xhr.status === 200 && isCommand(event)) {
    forgetTyping(sentBy);
    for (const file of sentBy.querySelectorAll("[type=file]")) file.value = "";
    sentBy.closest("details.drawer, details.menu")?.removeAttribute("open");
  } else if (xhr.status === 409 || xhr.status === 422) {
    Object.assign(event.detail, { shouldSwap: true, isError: false });
    // They have now been shown what changed, so sending the form again is a decision.
    if (xhr.status === 409) sentBy.elements.seen.value = revisionOf(parse(xhr.responseText).querySelector("#screen"));
  } else if (xhr.status >= 400) {
    event.detail.isError = false;
    toast(parse(xhr.responseText).querySelector("[data-advice]")?.textContent ?? "The server did not answer. Try again.", true);
  }
});

document.addEventListener("htmx:sendError", (event) => {
  if (isCommand(event)) toast("The server did not answer. When it is back, this screen will show whether that was done.", true);
});

async function refresh() {
  busy += 1;
  try {
    const response = await fetch(location.href, { headers: { "HX-Request": "true", "HX-Current-URL": location.href } });
    const elsewhere = response.headers.get("HX-Redirect") ?? ([403, 404].includes(response.status) && screenNow().dataset.home);
    if (elsewhere) {
      hangUp();
      location.assign(elsewhere);
      return false;
    }
    if (!response.ok) throw new Error(response.statusText);
    show(parse(await response.text()));
    return true;
  } catch {
    lost();
    return false;
  } finally {
    busy -= 1;
  }
}

async function catchUp() {
  while (!busy && stream && latest > revisionOf(screenNow())) {
    const shown = revisionOf(screenNow());
    if (!(await refresh()) || revisionOf(screenNow()) === shown) return;
  }
}

function hangUp() {
  clearTimeout(timer);
  stream?.close();
  stream = null;
}

function listen() {
  hangUp();
  stream = new EventSource(screenNow().dataset.stream);
  timer = setTimeout(lost, SILENCE_MS);
  stream.onerror = lost;
  stream.onmessage = ({ data }) => {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
    retryMs = 250;
    document.getElementById("offline").hidden = true;
    latest = Number(data);
    // Only a restored backup turns the revision back.
    if (latest < revisionOf(screenNow()) && !stream.heard) screenNow().dataset.revision = -1;
    stream.heard = true;
    catchUp();
  };
}

// A stream also ends in the ordinary way now and then, so the first retry is silent.
function lost() {
  hangUp();
  document.getElementById("offline").hidden = retryMs === 250;
  timer = setTimeout(resume, retryMs);
  retryMs = Math.min(2 * retryMs, 2000);
}

// The fresh screen brings a fresh token for the stream.
async function resume() {
  if (!document.hidden && (await refresh())) listen();
}

if (screenNow().dataset.stream) {
  showQuestion();
  // A browser allows six connections to a host, so a hidden tab gives its stream up.
  document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : resume()));
  if (!document.hidden) listen();
}
