// Shows a fresh screen, and sends this user's commands. Other scripts listen for `screen:changed`.
"use strict";

const COMMAND_MS = 20_000;

const screenNow = () => document.getElementById("screen");
const revisionOf = (screen) => Number(screen.dataset.revision);
const announcement = () => document.querySelector("[data-announce]")?.textContent.replace(/\s+/g, " ") ?? "";
const news = () => [...document.querySelectorAll("[data-news] li")];
const eventOf = (line) => Number(line.closest("article").id.replace("event-", ""));
const question = () => document.querySelector(".asking [data-announce]")?.closest(".asking").querySelector("form");
const wording = () => new Map([...document.querySelectorAll(".lines li, [data-announce]")].map((each) => [each, each.textContent]));
const inHand = () => new Map([...document.querySelectorAll("[data-in-hand]")].map((each) => [each, each.dataset.inHand]));
const typedWith = new WeakMap();

let commands = 0;
let sentBy = null;
let leaving = false;

function show(fragment) {
  const fresh = fragment.querySelector("#screen");
  const old = screenNow();
  // After an upgrade, this page's styles and scripts no longer fit what the server sends.
  if (fresh.dataset.release !== old.dataset.release) return location.reload();
  const before = sentBy && wording();
  if (revisionOf(fresh) >= revisionOf(old)) {
    const [said, heard, asked, steps] = [announcement(), news().at(-1), question()?.action, inHand()];
    const heardIn = heard && eventOf(heard);
    const focused = document.activeElement;
    const focusable = new Set(old.querySelectorAll("[data-focus]"));
    morph(old, fresh);
    restoreTyping();
    htmx.process(old);
    announce(said, heard, heardIn);
    // Focus moves to a new question only for whoever brought it up.
    const offered = sentBy && [...old.querySelectorAll("[data-focus]")].find((each) => !focusable.has(each));
    if (offered) offered.focus();
    else if (focused.isConnected && document.activeElement !== focused) focused.focus({ preventScroll: true });
    else if (!focused.isConnected) document.getElementById("main").focus({ preventScroll: true });
    for (const [step, key] of inHand()) if (key && steps.get(step) !== key) showStep(step);
    if (question()?.action !== asked) showQuestion();
    document.dispatchEvent(new Event("screen:changed"));
  }
  showNotices(fragment.querySelectorAll("#notices .notice"), sentBy);
  // A click on the chart is answered on the chart, and a tile by its own look.
  if (before && !sentBy.closest("[hidden]") && !document.activeElement.matches("[aria-pressed=true]")) {
    const changed = [...wording()].filter(([each, words]) => before.get(each) !== words);
    showGist(fragment.querySelector("#notices .gist"), changed.map(([each]) => each));
  }
}

// Marks and reads out the lines after the last that was `heard`, and then what is to be done.
// If that line has been undone or has left the log, its event's number tells old from new.
function announce(said, heard, heardIn) {
  const lines = news();
  const fresh = heard ? lines.filter((line, place) => (heard.isConnected ? place > lines.indexOf(heard) : eventOf(line) > heardIn)) : [];
  for (const line of fresh) line.toggleAttribute("data-fresh", true);
  const words = [...fresh.map((line) => line.textContent), announcement() === said ? "" : announcement()].join(" ").trim();
  if (words) document.getElementById("announcer").textContent = words;
}

const isWriting = () => document.activeElement.matches("input, textarea") && !document.activeElement.closest(".asking");

// The table is waiting on this user, who on a phone would not see a question below the chart.
function showQuestion() {
  if (!isWriting()) question()?.scrollIntoView({ block: "nearest" });
}

// A new step that is this user's to take comes into view. A GM who is pressing on from a button
// elsewhere keeps that button under their hand.
function showStep(step) {
  const control = [...step.querySelectorAll("button:enabled")].find((each) => each.offsetHeight && !each.closest("details:not([open])"));
  const pressingOn = sentBy?.isConnected && sentBy.closest(".heading, .masthead");
  if (!control || inSight(control) || isWriting() || pressingOn) return;
  step.scrollIntoView({ block: step.offsetHeight < innerHeight * 0.7 ? "nearest" : "start" });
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

// The command whose action has stopped to ask the GM. If they cancel, its form is as they left it.
let unconfirmed = null;

function succeeded(config, xhr, nextPage) {
  const state = xhr.getResponseHeader("Action");
  const isAnswer = config.elt.closest(".asking");
  if (state === "asking" && !isAnswer) {
    // The answer may be given on another page, and this form must not then come back filled in.
    const form = config.elt.closest("form");
    unconfirmed = [config, xhr, draftOf(form)];
    if (!form.dataset.keeps) keepDraft(form, {});
    return;
  }
  finish(config, xhr, nextPage);
  if (!isAnswer || state === "asking") return;
  if (unconfirmed?.[0].elt.isConnected) {
    const [command, request, draft] = unconfirmed;
    if (state === "cancelled") keepDraft(command.elt.closest("form"), draft);
    else finish(command, request, nextPage);
  }
  unconfirmed = null;
}

// A form or a button that `keeps` has not finished with what was typed.
function finish({ elt, triggeringEvent }, xhr, nextPage) {
  const form = elt.closest("form");
  const submitter = triggeringEvent?.submitter;
  if (form.dataset.keeps) return;
  if (submitter?.hasAttribute("data-keeps")) {
    const { base_revision, ...draft } = draftOf(form);
    keepDraft(form, nextPage ? {} : draft);
    if (nextPage) keepDraft(form, draft, nextPage);
    else catchUpBaseRevision(form, xhr);
    return;
  }
  forgetTyping(form, typedWith.get(xhr));
  for (const file of form.querySelectorAll("[type=file]")) file.value = "";
  if (!submitter?.hidden) form.closest("details.drawer:not(.stays-open), details.menu")?.removeAttribute("open");
}

function catchUpBaseRevision(form, xhr) {
  form.elements.base_revision.value = revisionOf(parse(xhr.responseText).querySelector("#screen"));
  noteBaseRevision(form, form.elements.base_revision.value);
}

document.addEventListener("htmx:beforeRequest", (event) => {
  if (!isCommand(event)) return;
  const { xhr, requestConfig } = event.detail;
  const form = requestConfig.elt.closest("form");
  commands += 1;
  typedWith.set(xhr, typingIn(form));
  if (form.enctype !== "multipart/form-data") xhr.timeout = COMMAND_MS;
  // The request's own events, since htmx's may fire on a form that has left the page.
  xhr.addEventListener("load", () => {
    const nextPage = xhr.getResponseHeader("HX-Redirect");
    if (!nextPage) return;
    // This page may be gone by now, and a refresh of it would turn the browser elsewhere.
    leaving = true;
    if (!nextPage.startsWith(screenNow().dataset.signin)) succeeded(requestConfig, xhr, nextPage);
  });
  for (const failure of ["error", "timeout"]) {
    xhr.addEventListener(failure, () => toast("The server did not answer. When it is back, this screen will show whether that was done.", true));
  }
  xhr.addEventListener("loadend", () => {
    commands -= 1;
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
    succeeded(requestConfig, xhr);
  } else if (xhr.status === 409 || xhr.status === 422) {
    Object.assign(event.detail, { shouldSwap: true, isError: false });
    // They have now been shown what changed, so sending the form again is a decision.
    // A browser will not send a file again once it has been mended on disk.
    for (const file of sentBy.querySelectorAll("[type=file]")) if (xhr.status === 422) file.value = "";
    if (xhr.status === 409) catchUpBaseRevision(sentBy, xhr);
    if (xhr.getResponseHeader("Quote")) takeQuote(sentBy, xhr.getResponseHeader("Quote"));
  } else if (xhr.status >= 400) {
    event.detail.isError = false;
    toast(parse(xhr.responseText).querySelector("[data-advice]")?.textContent ?? "The server did not answer. Try again.", true);
  }
});

showQuestion();
