"use strict";
// Names come from the profile, so they reach the page only as text and as attribute values.
const byID = (id) => document.getElementById(id);
const data = JSON.parse(byID("data").textContent);
const graph = byID("flame");
const shades = [
  ["other", ""], ["own", "your code"], ["collector", "collector"],
  ["unknown", "serialization"], ["encode", "encoding"], ["decode", "decoding"],
];

const path = [];
for (const [depth, name, shade, value, serialization] of data.boxes) {
  const parent = path[depth - 1];
  const before = parent?.children.at(-1);
  const start = before ? before.start + before.value : parent?.start ?? 0;
  const [short, full, file] = data.names[name];
  const [style, kind] = shades[shade];
  path[depth] = { depth, short, full, file, style, kind, value, serialization, start, parent, children: [] };
  parent?.children.push(path[depth]);
  if (style === "unknown") byID("unknown").hidden = false;
}
const root = path[0];
let zoomed = root;
let current = root; // the one box in the tab order
let buttons = new Map();
let boxes = new Map();
let rows = [];

function percent(value) {
  const tenths = Math.round(Math.round(1e4 * value / root.value) / 10);
  return tenths ? (tenths / 10).toFixed(1) + "%" : "<0.1%";
}

function amount(value) {
  const [base, units] = data.kind === "cpu" ? [1000, ["ns", "µs", "ms", "s"]] : [1024, ["B", "KiB", "MiB", "GiB", "TiB"]];
  let unit = 0;
  for (; value >= base && unit < units.length - 1; unit++) value /= base;
  return Number(value.toPrecision(3)) + " " + units[unit];
}

function describe(box) {
  const parts = [percent(box.value) + " of the profile", amount(box.value)];
  if (box.kind) parts.push(box.kind);
  if (box.serialization && ["other", "own"].includes(box.style)) parts.push(percent(box.serialization) + " in serialization below it");
  return parts.join(" · ");
}

function show(box) {
  byID("detail-name").textContent = box.full;
  byID("detail-cost").textContent = describe(box);
  byID("detail-file").textContent = box.file;
}

function draw() {
  const focused = graph.contains(document.activeElement);
  const pixels = graph.clientWidth;
  const fragment = document.createDocumentFragment();
  buttons = new Map();
  boxes = new Map();
  rows = [];
  const place = (box, left, width) => {
    const button = document.createElement("button");
    button.className = box.style + (box.depth < zoomed.depth ? " above" : "");
    button.style.left = 100 * left + "%";
    button.style.width = 100 * width + "%";
    button.style.setProperty("--depth", box.depth);
    button.tabIndex = -1;
    button.title = box.short + "\n" + describe(box);
    button.setAttribute("aria-label", box.short + ", " + describe(box));
    if (width * pixels > 36) button.textContent = box.short;
    fragment.append(button);
    buttons.set(box, button);
    boxes.set(button, box);
    (rows[box.depth] ??= []).push(box);
  };
  const descend = (box) => {
    const width = box.value / zoomed.value;
    if (width * pixels < 0.5 && box !== zoomed) return;
    place(box, (box.start - zoomed.start) / zoomed.value, width);
    box.children.forEach(descend);
  };
  for (let box = zoomed.parent; box; box = box.parent) place(box, 0, 1);
  descend(zoomed);
  graph.replaceChildren(fragment);
  graph.style.setProperty("--rows", rows.length);
  byID("reset").disabled = zoomed === root;
  select(buttons.has(current) ? current : zoomed, focused);
}

function select(box, focus) {
  if (buttons.has(current)) buttons.get(current).tabIndex = -1;
  current = box;
  buttons.get(box).tabIndex = 0;
  if (focus) buttons.get(box).focus();
  show(box);
}

function zoom(box) {
  zoomed = current = box;
  draw();
}

graph.addEventListener("click", (event) => boxes.has(event.target) && zoom(boxes.get(event.target)));
graph.addEventListener("pointerover", (event) => show(boxes.get(event.target) ?? current));
graph.addEventListener("pointerleave", () => show(current));
graph.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") return zoom(root);
  const row = rows[current.depth];
  const moves = {
    ArrowUp: current.parent,
    ArrowDown: current.children.find((box) => buttons.has(box)),
    ArrowLeft: row[row.indexOf(current) - 1],
    ArrowRight: row[row.indexOf(current) + 1],
    Home: row[0],
    End: row.at(-1),
  };
  if (!Object.hasOwn(moves, event.key)) return;
  event.preventDefault();
  select(moves[event.key] ?? current, true);
});
byID("reset").addEventListener("click", () => {
  zoom(root);
  select(root, true);
});
addEventListener("resize", draw);
draw();

// Below a long chain of middleware, the serialization would start out of sight.
const entries = [...buttons.keys()].filter((box) => box.serialization === box.value);
if (entries.length) {
  const widest = entries.reduce((a, b) => (b.value > a.value ? b : a));
  byID("frame").scrollTop = buttons.get(widest).offsetTop - 0.7 * byID("frame").clientHeight;
}
