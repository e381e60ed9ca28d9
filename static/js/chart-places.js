// A chart's places and winds. The server gives each place as [name, x, y, rank, kind, tint, secret, id].
"use strict";

const DOTS_APART = 6;
// In square pixels.
const ROOM_FOR_EACH = 5000;
const FEW_PLACES = 60;
const WIND_GRID = 62;
const ruler = document.createElement("canvas").getContext("2d");
const widths = new Map();

function widthOf(name, font) {
  const key = `${font} ${name}`;
  if (!widths.has(key)) {
    ruler.font = font;
    widths.set(key, ruler.measureText(name).width);
  }
  return widths.get(key);
}

const boxAt = (x, y, width, height) => L.bounds([x, y - height / 2], [x + width, y + height / 2]);
const clearOf = (boxes, box) => !boxes.some((other) => other.overlaps(box));
const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);
const serif = (style, size) => `${style} ${size * rem()}px ${getComputedStyle(document.documentElement).getPropertyValue("--serif")}`;

// The greater places go first, and each is named on whichever side is clear of what is `taken`.
// Among many, a dot that would spoil a name waits for a closer view. One that is `wanted` never does.
function drawPlaces(map, layer, places, { wanted, prices, wraps, taken, onClick }) {
  layer.clearLayers();
  const view = map.getBounds().pad(0.05);
  const rankOf = ([name, , , rank, , , , id]) => (wanted.includes(name) || (id && wanted.includes(id)) ? 0 : rank);
  const [fonts, line] = [[serif(700, 1), serif(700, 0.8), serif("italic", 0.8)], rem()];
  const room = L.bounds([0, LABEL_HEIGHT], map.getSize().subtract([DEGREES_MARGIN, 0]));
  const inView = (wraps ? turnsIn(view) : [0])
    .flatMap((turn) => places.map((place) => ({ place, rank: rankOf(place), point: [place[1] + turn, place[2]] })))
    .filter(({ point }) => view.contains(at(point)))
    .sort((a, b) => a.rank - b.rank);
  for (const each of inView) {
    each.spot = map.latLngToContainerPoint(at(each.point));
    each.dot = boxAt(each.spot.x - DOTS_APART / 2, each.spot.y, DOTS_APART, DOTS_APART);
  }
  const many = inView.length > Math.max(FEW_PLACES, (room.getSize().x * room.getSize().y) / ROOM_FOR_EACH);
  map.getContainer().classList.toggle("crowded", many);
  const [names, drawn] = [[], []];
  // Fingers are wider than the gaps between dots, so the nearest takes the click.
  const clicked = (each, { originalEvent }) => {
    const distance = (other) => other.spot.distanceTo(map.mouseEventToContainerPoint(originalEvent));
    const nearest = drawn.reduce((best, other) => (distance(other) < distance(best) ? other : best));
    const beside = distance(nearest) > DOTS_APART;
    onClick((beside && originalEvent.target.matches("span") ? each : nearest).place, beside && map.mouseEventToLatLng(originalEvent));
  };
  for (const each of inView) {
    const { place, rank, point, spot, dot } = each;
    const [own, , , , kind = "port", tint, secret, id] = place;
    const name = id in prices ? `${own} ${prices[id]}` : own;
    const dots = drawn.map((other) => other.dot);
    if (rank && many && !(clearOf(dots, dot) && clearOf(names, dot))) continue;
    const [width, height] = [widthOf(name, fonts[Math.min(rank, 2)]) + 4, rank ? line : 1.25 * line];
    const sides = {
      eastward: boxAt(spot.x + 7, spot.y, width, height),
      westward: boxAt(spot.x - 7 - width, spot.y, width, height),
      northward: boxAt(spot.x - width / 2, spot.y - 5 - height / 2, width, height),
      southward: boxAt(spot.x - width / 2, spot.y + 5 + height / 2, width, height),
    };
    const clear = (...groups) => Object.keys(sides).find((side) => room.contains(sides[side]) && groups.every((boxes) => clearOf(boxes, sides[side])));
    const best = clear(taken, names, many ? dots : inView.map((other) => other.dot));
    const side = best ?? (rank < 3 ? clear(taken, names, dots) : null) ?? (rank ? "crowded" : (clear(names) ?? "eastward"));
    drawn.push(each);
    if (side !== "crowded") names.push(sides[side]);
    const className = `port rank-${rank} is-${kind} ${side}${tint ? ` tint-${tint}` : ""}${secret ? " hidden" : ""}${id in prices ? " priced" : ""}`;
    lettered(point, className, name, { interactive: true, riseOnHover: true, zIndexOffset: side === "crowded" ? -500 : 0 })
      .on("click", (event) => clicked(each, event))
      .addTo(layer);
  }
  taken.push(...names);
}

function inside([x, y], outline) {
  let within = false;
  outline.forEach(([ax, ay], n) => {
    const [bx, by] = outline[(n + 1) % outline.length];
    if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) within = !within;
  });
  return within;
}

// Each belt is [id, name, outline, source, most], and overrules those after it. The arrows fly with
// the wind, beneath the land, and are shorter where it is light.
function drawWinds(map, layer, belts, data, taken) {
  layer.clearLayers();
  const turns = data.atlas ? turnsIn(map.getBounds().pad(0.5)).flatMap((turn) => [turn - 360, turn]) : [0];
  const blowing = (data.blowing ?? []).map((place) => belts[place]).filter(Boolean);
  const pane = data.picture ? "names" : "water";
  const size = map.getSize();
  const origin = map.getPixelBounds().min;
  const arrows = [];
  const spans = new Map();
  for (let row = Math.ceil(origin.y / WIND_GRID); blowing.length && row * WIND_GRID < origin.y + size.y; row++) {
    for (let column = Math.floor(origin.x / WIND_GRID); column * WIND_GRID < origin.x + size.x; column++) {
      const pixel = L.point((column + (row & 1) / 2) * WIND_GRID, row * WIND_GRID);
      const { lng, lat } = map.unproject(pixel);
      const belt = blowing.find(([, , outline]) => turns.some((turn) => inside([lng - turn, lat], outline)));
      if (!belt) continue;
      const towards = (degrees, far) => L.point(Math.sin(degrees * RADIANS) * far, -Math.cos(degrees * RADIANS) * far);
      const [, , , source, most] = belt;
      const [tail, head] = [source, source + 180].map((degrees) => pixel.add(towards(degrees, most < 3 ? 5 : 11)));
      const barbs = [head.add(towards(source - 28, 6)), head, head.add(towards(source + 28, 6))];
      arrows.push(...[[tail, head], barbs].map((points) => points.map((point) => map.unproject(point))));
      spans.set(belt, [...(spans.get(belt) ?? []), [lng, lat]]);
    }
  }
  if (arrows.length) L.polyline(arrows, { className: "breeze", pane, interactive: false, smoothFactor: 0 }).addTo(layer);
  for (const belt of belts.filter((each) => each[0] === data.chosen || (data.outlines && spans.has(each)))) {
    for (const turn of new Set(turns)) {
      const className = belt[0] === data.chosen ? "belt chosen" : "belt";
      L.polygon(belt[2].map(([x, y]) => at([x + turn, y])), { className, pane, interactive: false }).addTo(layer);
    }
    if (data.outlines && spans.has(belt)) nameBelt(map, layer, belt[1].split(", ")[0], spans.get(belt), taken);
  }
}

// At the arrow nearest its middle that has open water and no other name about it.
function nameBelt(map, layer, name, points, taken) {
  const width = widthOf(name, serif("italic", 0.8));
  const lands = [...map.getPane("land").querySelectorAll(".land")];
  const afloat = (spot) => !lands.some((land) => land.isPointInFill(new DOMPoint(...Object.values(map.containerPointToLayerPoint(spot)))));
  const middle = L.latLngBounds(points.map(at)).getCenter();
  const far = ([x, y]) => Math.hypot(x - middle.lng, y - middle.lat);
  for (const point of points.sort((a, b) => far(a) - far(b)).slice(0, 30)) {
    const spot = map.latLngToContainerPoint(at(point)).add([0, rem()]);
    const box = boxAt(spot.x - width / 2, spot.y, width, rem());
    if (L.bounds([0, 0], map.getSize()).contains(box) && clearOf(taken, box) && [box.min, box.max].every(afloat)) {
      taken.push(box);
      return lettered(point, "belt-name", name, { pane: "names" }).addTo(layer);
    }
  }
}
