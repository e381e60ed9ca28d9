// Draws a voyage on its chart, from the frame's `data-chart`, and turns a GM's clicks into commands.
"use strict";

const [DAY, JUMP] = [1, 2];
const SHIP = '<svg viewBox="-14 -14 28 28" aria-hidden="true"><path d="M0-13C7-6 6.5 4 4.5 11H-4.5C-6.5 4-7-6 0-13z"/><path class="yards" d="M-8-3H8M-8 4H8"/></svg>';

let chart = null;

const isPlotting = () => Boolean(document.querySelector("[data-plot]")?.checked);

function send(formId, values) {
  const form = document.getElementById(formId);
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  form.requestSubmit();
}

const pointOf = ({ lng, lat }) => ({ x: lng.toFixed(4), y: lat.toFixed(4) });

function openChart(element, data) {
  const map = newMap(element, data);
  const layers = Object.fromEntries(["ports", "odds", "voyage", "clicks"].map((name) => [name, L.layerGroup().addTo(map)]));
  const opened = { element, map, layers, data, ports: [] };
  const fit = L.DomUtil.create("button", "small fit");
  Object.assign(fit, { type: "button", textContent: "Fit", ariaLabel: "Fit the chart to the voyage", onclick: () => frame(opened) });
  L.DomEvent.disableClickPropagation(fit);
  Object.assign(L.control({ position: "topleft" }), { onAdd: () => fit }).addTo(map);
  frame(opened);
  map.on("moveend", () => showPorts(opened));
  map.on("click", ({ latlng }) => (isPlotting() ? send("add-point", pointOf(latlng)) : fillForm(latlng)));
  new ResizeObserver(() => element.isConnected && map.invalidateSize()).observe(element);
  if (data.atlas) {
    drawAtlas(map, data).then((ports) => {
      opened.ports = ports;
      if (element.isConnected) showPorts(opened);
    });
  }
  return opened;
}

// A route being plotted is shown on the whole chart, and one under way on its own waters.
function frame({ map, data }) {
  const points = [data.start, data.ship, data.truth?.ship, ...(data.route ?? []), ...(data.track ?? [])].filter(Boolean);
  if (data.bounds && (points.length < 2 || (data.stage === "plotting" && !data.route.length))) {
    const [west, south, east, north] = data.bounds;
    const inset = data.atlas ? -0.12 : 0;
    map.fitBounds(L.latLngBounds(at([west, south]), at([east, north])).pad(inset), { animate: false });
    return;
  }
  const around = points.length > 1 ? points : [[-400, -400], [400, 400]];
  map.fitBounds(L.latLngBounds(around.map(at)), { padding: [60, 60], maxZoom: data.atlas ? 7 : 2, animate: false });
}

function showPorts({ map, layers, data, ports }) {
  const wanted = [data.start?.[2], data.ending, ...(data.route ?? []).map(([, , name]) => name)];
  const wraps = data.atlas && data.bounds[2] - data.bounds[0] >= 360;
  const named = data.bounds ? [...ports, ...data.ports] : portsOfGrid(data);
  drawPorts(map, layers.ports, named, wanted, wraps, (port) => isPlotting() && data.bounds && send("add-port", { port }));
}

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

function drawShip(layer, point, heading, className) {
  const icon = L.divIcon({ className: `ship ${className}`, html: SHIP, iconSize: [30, 30] });
  const zIndexOffset = className === "true" ? 900 : 1000;
  const marker = L.marker(at(point), { icon, interactive: false, keyboard: false, zIndexOffset }).addTo(layer);
  marker.getElement().firstChild.style.rotate = `${heading}deg`;
}

function drawVoyage({ element, layers: { voyage: layer }, data }) {
  layer.clearLayers();
  element.classList.toggle("plotting", isPlotting());
  if (!data.start) return;
  let here = data.ship ?? data.start;
  line([here, ...data.coasting], "planned").addTo(layer);
  here = data.coasting.at(-1) ?? here;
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

// On a map's own page, clicks fill in the first open form that wants a point or two.
function fillForm(latlng) {
  const form = [...document.querySelectorAll("form.takes-clicks")].find((each) => !each.closest("details:not([open])"));
  if (!form) return;
  const { x, y, x2, y2, miles, name } = form.elements;
  const second = Boolean(x2 && x.value && !x2.value);
  if (!second) chart.layers.clicks.clearLayers();
  if (x2 && !second) for (const field of [x2, y2]) typeInto(field, "");
  typeInto(second ? x2 : x, Math.round(latlng.lng));
  typeInto(second ? y2 : y, Math.round(latlng.lat));
  lettered([latlng.lng, latlng.lat], "waypoint", second ? 2 : 1).addTo(chart.layers.clicks);
  if (second || !x2) (miles ?? name).focus({ preventScroll: true });
}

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
  chart.layers.clicks.clearLayers();
  showPorts(chart);
  drawVoyage(chart);
  drawOdds();
}

document.addEventListener("screen:changed", showChart);
document.addEventListener("htmx:afterSettle", drawOdds);
document.addEventListener("change", (event) => event.target.matches("[data-plot]") && drawVoyage(chart));
showChart();
