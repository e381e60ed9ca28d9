// Draws a voyage or a whole campaign on its chart, from the frame's `data-chart`, and turns a GM's clicks into commands.
"use strict";

const [DAY, JUMP] = [1, 2];
const SHIP = '<svg viewBox="-14 -14 28 28" aria-hidden="true"><path d="M0-13C7-6 6.5 4 4.5 11H-4.5C-6.5 4-7-6 0-13z"/><path class="yards" d="M-8-3H8M-8 4H8"/></svg>';

const BERTHS = [0, 20, -20];
const FEW_SHIPS = 12;

let chart = null;

const isPlotting = () => Boolean(document.querySelector("[data-plot]")?.checked);

function send(formId, values) {
  const form = document.getElementById(formId);
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  // Safari 15 has no requestSubmit, and htmx needs only the event.
  form.dispatchEvent(new SubmitEvent("submit", { bubbles: true, cancelable: true }));
}

const pointOf = ({ lng, lat }) => ({ x: lng.toFixed(4), y: lat.toFixed(4) });

function openChart(element, data) {
  const map = newMap(element, data);
  const layers = Object.fromEntries(["winds", "places", "odds", "voyage", "fleets", "clicks"].map((name) => [name, L.layerGroup().addTo(map)]));
  const opened = { element, map, layers, data, features: { places: [], belts: [] }, clicked: [] };
  const fit = L.DomUtil.create("button", "small fit");
  Object.assign(fit, { type: "button", textContent: "Fit", ariaLabel: "Fit the chart to the ships", onclick: () => frame(opened) });
  L.DomEvent.disableClickPropagation(fit);
  Object.assign(L.control({ position: "topleft" }), { onAdd: () => fit }).addTo(map);
  frame(opened);
  map.on("moveend", () => showFeatures(opened));
  map.on("click", ({ latlng }) => (isPlotting() ? send("add-point", pointOf(latlng)) : fillWithPoint(opened, latlng)));
  new ResizeObserver(() => element.isConnected && map.invalidateSize()).observe(element);
  if (data.atlas) drawAtlas(map, data).then(() => data.outlines && element.isConnected && showFeatures(opened));
  return opened;
}

// They are fetched again only when their address changes, which it does when they do.
async function loadFeatures(opened) {
  const address = opened.data.features;
  if (!address || address === opened.loaded) return;
  opened.loaded = address;
  const response = await fetch(address).catch(() => null);
  const features = response?.ok && !response.redirected && (await response.json());
  if (opened.loaded !== address || !opened.element.isConnected) return;
  if (features) opened.features = features;
  else opened.loaded = null;
  showFeatures(opened);
}

// A route being plotted is shown on the whole chart, and one under way on its own waters.
function frame({ map, data }) {
  if (data.tracks) return frameFleets(map, data);
  const points = [data.start, data.ship, data.truth?.ship, ...(data.route ?? []), ...(data.track ?? [])].filter(Boolean);
  if (data.bounds && (points.length < 2 || (data.stage === "plotting" && !data.route.length))) {
    frameWhole(map, data);
    return;
  }
  const around = points.length > 1 ? points : [[-400, -400], [400, 400]];
  map.fitBounds(L.latLngBounds(around.map(at)), { padding: [60, 60], maxZoom: data.atlas ? 7 : 2, animate: false });
}

function frameWhole(map, data) {
  const [west, south, east, north] = data.bounds;
  const inset = data.atlas ? -0.12 : 0;
  map.fitBounds(L.latLngBounds(at([west, south]), at([east, north])).pad(inset), { animate: false });
}

// The whole chart, or as much as fits about the open card or the party.
function frameFleets(map, data) {
  frameWhole(map, data);
  const point = data.focus ?? data.ships.find(([, , , , , kind]) => kind.startsWith("ours"))?.slice(2, 4);
  if (point && !map.getBounds().pad(-0.15).contains(at(point))) map.panTo(at(point), { animate: false });
}

function showFeatures(opened) {
  const { map, layers, data, features } = opened;
  const wanted = [data.start?.[2], data.ending, data.chosen, ...Object.keys(data.prices ?? {}), ...(data.route ?? []).map(([, , name]) => name)];
  const onClick = ([name, , , , , , , id], beside) => {
    if (isPlotting()) data.bounds && send("add-port", { port: name });
    else if (!fillWithPlace(name)) pointOrCard(opened, beside, id);
  };
  const taken = drawFleets(opened);
  drawPlaces(map, layers.places, data.bounds ? features.places : portsOfGrid(data), { wanted, prices: data.prices ?? {}, wraps: wrapsRound(data), taken, onClick });
  drawWinds(map, layers.winds, features.belts, data, taken);
  opened.element.classList.toggle("winds", Boolean(data.outlines));
}

// A form that wants a point gets it, even where a name or a ship lies over that water.
const pointOrCard = (opened, latlng, id) => (latlng && takesPoints() ? fillWithPoint(opened, latlng) : openCard(id));

function portsOfGrid({ start, route, track, ending }) {
  const stops = [start, ...route, ...(ending ? [[...track.at(-1).slice(0, 2), ending]] : [])];
  return stops.filter(([, , name]) => name).map(([x, y, name]) => [name, x, y, 0]);
}

function drawTrack(layer, track, className) {
  const runs = [[]];
  for (const point of track) {
    if (point[2] === JUMP) runs.push([]);
    runs.at(-1).push(point);
  }
  for (const run of runs) line(run, className).addTo(layer);
  for (const point of track.filter(([, , mark]) => mark === DAY)) {
    L.circleMarker(at(point), { className: `noon ${className}`, radius: 3, interactive: false }).addTo(layer);
  }
}

function drawShip(layer, point, heading, className, options = {}) {
  const icon = L.divIcon({ className: `ship ${className}`, html: SHIP, iconSize: [30, 30], iconAnchor: options.anchor });
  const zIndexOffset = /reckoned|ours/.test(className) ? 1000 : 900;
  const marker = L.marker(at(point), { icon, interactive: false, keyboard: false, zIndexOffset, ...options }).addTo(layer);
  marker.getElement().firstChild.style.setProperty("--heading", `${heading}deg`);
  return marker;
}

// Each ship is [id, name, x, y, heading, kind, tint]. Those at rest lie in a row above their place,
// and its card lists any for which there is no room. Returns the room that the named ones take.
function drawFleets(opened) {
  const { map, layers: { fleets: layer }, data, features } = opened;
  layer.clearLayers();
  const view = map.getBounds().pad(0.1);
  const turns = wrapsRound(data) ? turnsIn(view.pad(0.5)) : [0];
  for (const turn of turns) {
    for (const [className, track] of data.tracks ?? []) {
      drawTrack(layer, track.map(([x, y, mark]) => [x + turn, y, mark]), className);
    }
  }
  const [berths, taken] = [new Map(), []];
  const ships = data.ships ?? [];
  const first = ([id, , , , , kind]) => (id === data.chosen ? 0 : kind.startsWith("ours") ? 1 : 2);
  for (const [id, name, x, y, heading, kind, tint] of [...ships].sort((a, b) => first(a) - first(b))) {
    const berth = heading === null ? (berths.get(`${x} ${y}`) ?? 0) : 0;
    if (heading === null) berths.set(`${x} ${y}`, berth + 1);
    if (berth >= BERTHS.length) continue;
    const named = id === data.chosen ? kind !== "true" : !berth && kind !== "true" && (kind.startsWith("ours") || (heading !== null && ships.length <= FEW_SHIPS));
    const className = `${kind} tint-${tint}${named ? " named" : ""}`;
    const anchor = heading === null ? [15 - BERTHS[berth], 38] : undefined;
    const here = wrapsRound(data) ? L.Util.wrapNum(x, [-180, 180]) : x;
    for (const turn of turns.filter((each) => view.contains(at([here + each, y])))) {
      const marker = drawShip(layer, [here + turn, y], heading ?? 0, className, { interactive: true, riseOnHover: true, anchor });
      const spot = map.latLngToContainerPoint(marker.getLatLng()).subtract(anchor ? [anchor[0] - 15, anchor[1] - 15] : [0, 0]);
      const [width, height] = [widthOf(name, serif(700, 0.8)) + 14, 1.1 * rem()];
      const sides = {
        [anchor ? "above" : "below"]: boxAt(spot.x - width / 2, spot.y + (anchor ? -24 : 24), width, height),
        right: boxAt(spot.x + 12, spot.y, width, height),
        left: boxAt(spot.x - 12 - width, spot.y, width, height),
      };
      // Her name goes where it hides no place.
      const hides = (box) => features.places.some(([, east, north]) => box.contains(map.latLngToContainerPoint(at([east + turn, north]))));
      const side = Object.keys(sides).find((each) => !named || (clearOf(taken, sides[each]) && !hides(sides[each]))) ?? Object.keys(sides)[0];
      const label = Object.assign(document.createElement("span"), { className: side, textContent: name });
      marker.on("click", ({ originalEvent }) => pointOrCard(opened, map.mouseEventToLatLng(originalEvent), id));
      marker.getElement().append(label);
      if (named || ships.length <= FEW_SHIPS) taken.push(boxAt(spot.x - 10, spot.y, 20, 22));
      if (named) taken.push(sides[side]);
    }
  }
  return taken;
}

function drawVoyage({ element, layers: { voyage: layer }, data }) {
  layer.clearLayers();
  element.classList.toggle("plotting", isPlotting());
  if (!data.start) return;
  let here = data.ship ?? data.start;
  line([here, ...data.coasting], "planned").addTo(layer);
  here = data.coasting.at(-1) ?? here;
  if (data.other_way.length) line([here, ...data.other_way], "other-way").addTo(layer);
  data.route.forEach((point, index) => {
    const [, , port, aground] = point;
    line([here, point], aground ? "planned aground" : "planned").addTo(layer);
    here = point;
    if (!port) drawPin(layer, point, index + 1);
  });
  if (data.stage === "plotting" && !data.start[2]) drawPin(layer, data.start, 0);
  if (data.truth) drawTrack(layer, data.truth.track, "true");
  drawTrack(layer, data.track, "reckoned");
  for (const [reckoned, found, miles] of data.fixes) {
    line([reckoned, found], "fix").addTo(layer);
    lettered(found, "fixed", `Fix: ${miles} mi out`).addTo(layer);
  }
  if (data.truth?.ship) drawShip(layer, data.truth.ship, data.heading, "true");
  if (data.ship) drawShip(layer, data.ship, data.heading, "reckoned");
}

function drawPin(layer, point, place) {
  const draggable = isPlotting();
  lettered(point, "waypoint", place, { interactive: draggable, draggable, zIndexOffset: 800 })
    .on("dragend", ({ target }) => send("move-point", { ...pointOf(target.getLatLng()), place }))
    .addTo(layer);
}

function drawOdds() {
  if (!chart) return;
  chart.layers.odds.clearLayers();
  for (const point of JSON.parse(document.querySelector("[data-landfalls]")?.dataset.landfalls ?? "[]")) {
    L.circleMarker(at(point), { className: "likely", radius: 5, interactive: false }).addTo(chart.layers.odds).bringToBack();
  }
}

const nearView = ([x, y]) => [wrapsRound(chart.data) ? x + 360 * Math.round((chart.map.getCenter().lng - x) / 360) : x, y];

function showChart() {
  const holder = document.querySelector("[data-chart]");
  const element = holder?.querySelector(".chart");
  if (chart && chart.element !== element) {
    chart.map.remove();
    chart = null;
  }
  if (!holder) return;
  const [before, data] = [chart?.data, JSON.parse(holder.dataset.chart)];
  chart ??= openChart(element, data);
  chart.data = data;
  const moved = before && data.ship && String(before.ship) !== String(data.ship);
  const typed = before && !data.bounds && String(before.route) !== String(data.route);
  const lost = [data.ship, ...(data.route ?? [])].some((point) => point && !chart.map.getBounds().contains(at(point)));
  if (before && (before.stage !== data.stage || (typed && lost))) frame(chart);
  else if (moved) chart.map.panInside(at(data.ship), { padding: [70, 70] });
  else if (data.focus && String(before?.focus) !== String(data.focus)) chart.map.panInside(at(nearView(data.focus)), { padding: [50, 50] });
  if (!clickTaker() || !isTouched(clickTaker())) {
    chart.layers.clicks.clearLayers();
    chart.clicked.length = 0;
  }
  loadFeatures(chart);
  showFeatures(chart);
  drawVoyage(chart);
  drawOdds();
}

document.addEventListener("screen:changed", showChart);
document.addEventListener("htmx:afterSettle", drawOdds);
document.addEventListener("change", (event) => event.target.matches("[data-plot]") && drawVoyage(chart));
showChart();
