// The paper of a chart: its land, lines and scale. Points are [x, y], with y to the north.
// The Earth arrives already in Mercator's projection, so every chart is flat to Leaflet.
"use strict";

const MILES_PER_DEGREE = 69.09;
const RADIANS = Math.PI / 180;
const LABEL_HEIGHT = 15;
const DEGREES_MARGIN = 34;

const at = ([x, y]) => L.latLng(y, x);
const latitudeOf = (y) => Math.atan(Math.sinh(y * RADIANS)) / RADIANS;
const northingOf = (latitude) => Math.asinh(Math.tan(latitude * RADIANS)) / RADIANS;
const line = (points, className, options) => L.polyline(points.map(at), { className, interactive: false, ...options });

// Names are typed by people, so they are set as text.
function lettered(point, className, text, options = {}) {
  const html = document.createElement("span");
  html.textContent = text;
  const icon = L.divIcon({ className, html, iconSize: [0, 0] });
  return L.marker(at(point), { icon, interactive: false, keyboard: false, ...options });
}

function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * [5, 2, 1].find((step) => step * power <= rough * 1.0001);
}

function newMap(element, data) {
  const map = L.map(element, {
    crs: L.CRS.Simple,
    attributionControl: false,
    doubleClickZoom: false,
    // Its own watch on the window sets a timer, which may go off after the chart has been removed.
    trackResize: false,
    zoomSnap: 0.25,
    minZoom: -12,
    maxZoom: data.atlas ? 9.5 : 4,
    maxBoundsViscosity: 1,
    zoomAnimation: !matchMedia("(prefers-reduced-motion: reduce)").matches,
  });
  for (const [pane, zIndex] of [["water", 300], ["land", 320], ["names", 450]]) map.createPane(pane).style.zIndex = zIndex;
  if (data.bounds) {
    const [west, south, east, north] = data.bounds;
    const wraps = wrapsRound(data);
    const edges = L.latLngBounds(at([west, south]), at([east, north]));
    map.setMinZoom(map.getBoundsZoom(edges, Boolean(data.atlas)) - (data.atlas ? 0 : 0.5));
    map.setMaxBounds(wraps ? [[south, -1e4], [north, 1e4]] : edges.pad(data.atlas ? 0 : 0.5));
    if (data.picture) L.imageOverlay(data.picture, edges, { pane: "land", alt: "" }).addTo(map);
  }
  if (!data.picture) ruleLines(map, data);
  if (data.scale) addScale(map, data);
  return map;
}

// Parallels and meridians on the Earth, or squares of so many miles.
function ruleLines(map, data) {
  const layer = L.layerGroup().addTo(map);
  map.on("moveend", () => {
    layer.clearLayers();
    const view = map.getBounds();
    const [west, south, east, north] = [view.getWest(), view.getSouth(), view.getEast(), view.getNorth()];
    const step = roundStep((east - west) / (map.getSize().x / 220));
    const [fromY, toY] = data.atlas ? [latitudeOf, northingOf] : [Number, Number];
    const name = (value, sides) => `${+Math.abs(value).toFixed(2)}${data.atlas ? "°" : " mi "}${value ? sides[+(value < 0)] : ""}`;
    const rule = (from, to, className, text) => {
      line([from, to], "graticule", { pane: "water" }).addTo(layer);
      lettered(from, className, text, { pane: "names" }).addTo(layer);
    };
    for (let n = Math.ceil(west / step); n * step < east; n++) {
      const x = n * step;
      rule([x, north], [x, south], "meridian", name(data.atlas ? L.Util.wrapNum(x, [-180, 180]) : x, "EW"));
    }
    for (let n = Math.ceil(fromY(south) / step); n * step < fromY(north); n++) {
      rule([east, toY(n * step)], [west, toY(n * step)], "parallel", name(n * step, "NS"));
    }
  });
}

function addScale(map, data) {
  const bar = L.DomUtil.create("div", "scale-bar");
  Object.assign(L.control({ position: "bottomleft" }), { onAdd: () => bar }).addTo(map);
  map.on("moveend", () => {
    const perUnit = data.atlas ? MILES_PER_DEGREE / Math.cosh(map.getCenter().lat * RADIANS) : data.scale;
    const perPixel = perUnit / 2 ** map.getZoom();
    const miles = roundStep(150 * perPixel);
    bar.style.width = `${miles / perPixel}px`;
    bar.textContent = `${miles.toLocaleString("en")} mi`;
  });
}

const wrapsRound = (data) => data.atlas && data.bounds[2] - data.bounds[0] >= 360;

async function drawAtlas(map, data) {
  const atlas = await (await fetch(data.atlas)).json();
  const [west, , east] = data.bounds;
  const wraps = wrapsRound(data);
  const drawn = new Set();
  const drawCopy = (turn) => {
    const shapes = atlas.land.map((steps) => {
      const ring = [];
      for (let n = 0, x = 0, y = 0; n < steps.length; n += 2) {
        ring.push(at([(x += steps[n]) * atlas.unit + turn, (y += steps[n + 1]) * atlas.unit]));
      }
      return [ring];
    });
    for (const className of ["shoal far", "shoal near", "land"]) {
      L.polygon(shapes, { className, pane: "land", interactive: false, smoothFactor: className === "land" ? 0.6 : 2 }).addTo(map);
    }
    for (const [name, x, y] of atlas.waters) {
      lettered([x + turn, y], "waters", name, { pane: "names" }).addTo(map);
      drawRhumbs(map, [x + turn, y], east - west);
    }
  };
  const drawInView = () => {
    const view = map.getBounds();
    for (const turn of wraps ? turnsIn(view.pad(0.2)) : [0]) {
      if (!drawn.has(turn)) drawCopy(turn);
      drawn.add(turn);
    }
    const paper = map.getContainer().getBoundingClientRect();
    for (const name of map.getPane("names").querySelectorAll(".waters > span")) {
      const { left, right } = name.getBoundingClientRect();
      name.classList.toggle("cut", left < paper.left || right > paper.right - DEGREES_MARGIN);
    }
  };
  if (!map.getContainer().isConnected) return;
  map.on("moveend", drawInView);
  drawInView();
}

function turnsIn(view) {
  const [first, last] = [view.getWest(), view.getEast()].map((x) => Math.round(x / 360));
  return Array.from({ length: last - first + 1 }, (_, n) => 360 * (first + n));
}

// The web of compass lines that old charts carry.
function drawRhumbs(map, [x, y], reach) {
  const rays = Array.from({ length: 8 }, (_, n) => {
    const [east, north] = [Math.sin(n * 22.5 * RADIANS) * reach, Math.cos(n * 22.5 * RADIANS) * reach];
    return [at([x - east, y - north]), at([x + east, y + north])];
  });
  L.polyline(rays, { className: "rhumb", pane: "water", interactive: false }).addTo(map);
}
