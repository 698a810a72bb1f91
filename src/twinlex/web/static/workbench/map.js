// The neighbourhood as a map that pans and zooms. Dots move with the zoom; their size and labels do not.

import { post } from "../shared/api.js";
import { $, fill, h, isShortcut, svg } from "../shared/dom.js";
import { languageName, t } from "../shared/i18n.js";
import { iconButton } from "../shared/icons.js";
import { addLead } from "./blocks.js";
import { avoid } from "./choices.js";
import { lookCloser } from "./focus.js";
import { nearestPoint, placeLabels } from "./labels.js";
import { leads, neighbourhood } from "./leads.js";
import { panel } from "./panel.js";
import { focused, watch } from "./state.js";
import { keyOf, languageLabel, model, tone } from "./terms.js";

const MARGIN = { x: 48, y: 28 };
/** The map grows until every label has room: by this much for each line that they would fill. */
const HEIGHT_PER_LINE = 46;
const WHOLE = { x: 0.5, y: 0.5, zoom: 1 };
const body = $("#map .body");
const canvas = svg("svg", { role: "group" });
let marks = [];
let view = WHOLE;

export function setUpMap() {
  const update = panel(body, load, draw);
  fill($("#legend"), model.languages.map(languageLabel), h("span", {}, t("mapHelp")));
  fill(
    $("#zoom"),
    iconButton("plus", t("zoomIn"), { "data-repeats": "", onclick: () => look({ zoom: view.zoom * 1.5 }) }),
    iconButton("minus", t("zoomOut"), { "data-repeats": "", onclick: () => look({ zoom: view.zoom / 1.5 }) }),
    iconButton("fit", t("zoomFit"), { onclick: () => look(WHOLE) }),
  );
  canvas.addEventListener("pointermove", drag);
  canvas.addEventListener("wheel", pinch, { passive: false });
  canvas.addEventListener("keydown", onKey);
  $("#related").addEventListener("pointerover", (event) => highlight(event.target.closest("li")?.dataset.term));
  $("#related").addEventListener("pointerleave", () => highlight());
  new ResizeObserver(() => requestAnimationFrame(arrange)).observe(body);
  watch(({ q }) => neighbourhood() && update({ q, wanted: neighbourhood() }));
  watch(markFocused);
}

async function load({ q, wanted }, signal) {
  const { results } = await leads(wanted);
  return post("map", { q, terms: results.map(keyOf).filter((key) => !q.includes(key)) }, signal);
}

function draw(points) {
  marks = points.toSorted((a, b) => b.query - a.query || b.score - a.score).map(mark);
  if (!canvas.isConnected) fill(body, canvas);
  fill(
    canvas,
    marks.map(({ element }) => element),
  );
  markFocused();
  look(WHOLE);
}

function mark(point, place) {
  const key = keyOf(point);
  const radius = point.query ? 8 : Math.min(6.5, 2.5 + Math.log10(point.count + 10));
  const label = svg("text", { lang: point.language }, point.term);
  const leader = svg("line");
  // The second language is square, for those who cannot tell the colours apart.
  const corner = tone(point.language) === "first" ? radius : radius / 3;
  const element = svg(
    "g",
    {
      class: `point ${tone(point.language)} ${point.query ? "chosen" : ""}`,
      role: "button",
      tabindex: place === 0 ? 0 : -1,
      "aria-label": `${point.term}, ${languageName(point.language)}`,
      onclick: () => lookCloser(key),
    },
    leader,
    svg("circle", { r: radius + 5 }),
    svg("rect", { x: -radius, y: -radius, width: 2 * radius, height: 2 * radius, rx: corner }),
    label,
  );
  return { key, point, radius, element, label, leader };
}

function look(changes) {
  const { x, y, zoom: asked } = { ...view, ...changes };
  const zoom = Math.min(Math.max(asked, 1), 12);
  const within = (centre) => Math.min(Math.max(centre, 0.5 / zoom), 1 - 0.5 / zoom);
  view = { x: within(x), y: within(y), zoom };
  canvas.classList.toggle("zoomed", zoom > 1);
  arrange();
}

/** Pixels for one unit of the map along each axis. */
const scale = () => ({
  x: (body.clientWidth - 2 * MARGIN.x) * view.zoom,
  y: (body.clientHeight - 2 * MARGIN.y) * view.zoom,
});

function arrange() {
  if (!body.clientWidth) return;
  for (const one of marks) one.labelWidth = one.label.getComputedTextLength();
  const lines = marks.reduce((sum, { labelWidth }) => sum + labelWidth, 0) / body.clientWidth;
  body.style.setProperty("--needed", `${Math.ceil(lines) * HEIGHT_PER_LINE}px`);
  const frame = { width: body.clientWidth, height: body.clientHeight };
  const unit = scale();
  const dots = marks.map((one) => ({
    ...one,
    x: frame.width / 2 + (one.point.x - view.x) * unit.x,
    y: frame.height / 2 + (one.point.y - view.y) * unit.y,
  }));
  placeLabels(dots, frame).forEach((box, place) => {
    const { element, label, leader, x, y } = dots[place];
    element.setAttribute("transform", `translate(${x} ${y})`);
    const end = box.remote ? nearestPoint(box, { x, y }) : { x, y };
    leader.setAttribute("x2", end.x - x);
    leader.setAttribute("y2", end.y - y);
    label.setAttribute("x", box.x - x);
    label.setAttribute("y", box.y + box.height / 2 - y);
  });
}

function drag(event) {
  if (event.buttons !== 1 || view.zoom === 1 || Math.hypot(event.movementX, event.movementY) < 1) return;
  look({ x: view.x - event.movementX / scale().x, y: view.y - event.movementY / scale().y });
}

/** A touchpad's pinch arrives as Ctrl and the wheel. The plain wheel is left to scroll the page. */
function pinch(event) {
  if (!event.ctrlKey) return;
  event.preventDefault();
  const factor = Math.exp(-Math.min(Math.max(event.deltaY, -30), 30) / 100);
  const frame = body.getBoundingClientRect();
  const towards = (pixels, unit) => (pixels / unit) * (1 - 1 / factor);
  look({
    x: view.x + towards(event.clientX - frame.x - frame.width / 2, scale().x),
    y: view.y + towards(event.clientY - frame.y - frame.height / 2, scale().y),
    zoom: view.zoom * factor,
  });
}

function onKey(event) {
  const place = marks.findIndex(({ element }) => element === event.target);
  if (place < 0 || !isShortcut(event)) return;
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  const action = { Enter: lookCloser, " ": lookCloser, "+": addLead, "-": avoid }[event.key];
  if (!step && !action) return;
  event.preventDefault();
  if (action) return action(marks[place].key);
  const { element, point } = marks.at((place + step) % marks.length);
  element.focus();
  look({ x: point.x, y: point.y });
}

function markFocused() {
  for (const { key, element } of marks) element.classList.toggle("focused", key === focused());
}

function highlight(wanted) {
  for (const { key, element } of marks) element.classList.toggle("highlighted", key === wanted);
}
