// Keeps the screen in step with everyone else's commands.
"use strict";

const SILENCE_MS = 25_000;
const REFRESH_MS = 5000;
// A browser allows six connections to a host. Windows past this many only look in now and then.
const MAX_STREAMS = 3;
const LOOK_IN_MS = 1000;

const born = performance.timeOrigin + Math.random();
const windows = new BroadcastChannel("streams");
const heardFrom = new Map();

let latest = 0;
let refreshing = 0;
let stream = null;
let timer = null;
let retryMs = 250;

// A request that is never answered must not hold up the ones after it.
async function fetchText(address, options, patienceMs) {
  const limit = new AbortController();
  const clock = setTimeout(() => limit.abort(), patienceMs);
  try {
    const response = await fetch(address, { ...options, signal: limit.signal });
    return [response, await response.text()];
  } finally {
    clearTimeout(clock);
  }
}

async function refresh() {
  const address = location.href;
  refreshing += 1;
  try {
    const [response, html] = await fetchText(address, { headers: { "HX-Request": "true", "HX-Current-URL": address } }, REFRESH_MS);
    // The Chart has moved on to another card, and has asked for that.
    if (address.split("#")[0] !== location.href.split("#")[0]) return true;
    const elsewhere = response.headers.get("HX-Redirect") ?? ([403, 404].includes(response.status) && screenNow().dataset.home);
    // If this user's own command took the page away, its reply says where to go.
    if (leaving || (elsewhere && commands)) return !leaving;
    if (elsewhere) {
      hangUp();
      location.assign(elsewhere);
      return false;
    }
    if (!response.ok) throw new Error(response.statusText);
    show(parse(html));
    return true;
  } catch (error) {
    lost(error.name === "AbortError");
    return false;
  } finally {
    refreshing -= 1;
  }
}

async function catchUp() {
  while (!(commands || refreshing || leaving) && stream && latest > revisionOf(screenNow())) {
    const shown = revisionOf(screenNow());
    if (!(await refresh()) || revisionOf(screenNow()) === shown) return;
  }
}

function hangUp() {
  clearTimeout(timer);
  stream?.close();
  stream = null;
}

const elders = () => [...heardFrom].filter(([other, at]) => other < born && Date.now() - at < SILENCE_MS).length;

function giveWay() {
  if (!stream?.heard || stream.readyState === EventSource.CLOSED || elders() < MAX_STREAMS) return;
  stream.close();
  clearTimeout(timer);
  timer = setTimeout(() => listen(true), LOOK_IN_MS);
}

windows.onmessage = ({ data: other }) => {
  if (stream && !heardFrom.has(other)) windows.postMessage(born);
  heardFrom.set(other, Date.now());
  giveWay();
};

function listen(again = false) {
  hangUp();
  stream = new EventSource(screenNow().dataset.stream);
  timer = setTimeout(() => lost(true), SILENCE_MS);
  stream.onerror = () => lost();
  stream.onmessage = ({ data }) => {
    clearTimeout(timer);
    timer = setTimeout(() => lost(true), SILENCE_MS);
    retryMs = 250;
    document.getElementById("offline").hidden = true;
    latest = Number(data);
    // Only a restored backup turns the revision back.
    if (latest < revisionOf(screenNow()) && !(stream.heard || again)) screenNow().dataset.revision = -1;
    stream.heard = true;
    windows.postMessage(born);
    giveWay();
    catchUp();
  };
}

// A stream also ends in the ordinary way now and then, so the first retry is silent, unless it
// follows a wait.
function lost(waited = false) {
  hangUp();
  if (waited || retryMs > 250) document.getElementById("offline").hidden = leaving;
  timer = setTimeout(resume, retryMs);
  retryMs = Math.min(2 * retryMs, 2000);
}

// The fresh screen brings a fresh token for the stream.
async function resume() {
  if (!document.hidden && !leaving && (await refresh())) listen();
}

if (screenNow().dataset.stream) {
  // A hidden tab gives its stream up.
  document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : resume()));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  if (!document.hidden) listen();
}
