// Draws a plotly figure in the theme's colours, and reports clicks on points that carry an id.

import { library, palette } from "./dom.js";

const CONFIG = { displayModeBar: false, scrollZoom: true, plotGlPixelRatio: Math.min(devicePixelRatio, 2) };
const DRAG_PIXELS = 5;

function plotlyFor({ scene }) {
  const part = scene ? "plotly-gl3d" : "plotly-cartesian";
  return library(`vendor/${part}/${part}.min.js`, "Plotly");
}

function themed(figure, colour) {
  const resolved = JSON.stringify(figure).replace(/"var\(--ft-([\w-]+)\)"/g, (_, name) => `"${colour(name)}"`);
  return JSON.parse(resolved);
}

// An orthographic 3D scene is two units high. `meta.fit` is the width and height that its content needs.
function fit({ meta, scene, margin }, element) {
  if (!meta?.fit) return;
  const scale = 1.94 * Math.min((element.clientWidth - margin.l) / element.clientHeight / meta.fit[0], 1 / meta.fit[1]);
  for (const axis of "xyz") scene.aspectratio[axis] *= scale;
}

// In 3D plotly reports a click on every frame of a drag, so a click is taken from the pointer and what it is over.
function reportClicks(element, pick) {
  let over, pressed;
  const flat = (point) => Boolean(point.xaxis);
  element.on("plotly_hover", ({ points: [point] }) => (over = flat(point) ? undefined : point.customdata));
  element.on("plotly_click", ({ points: [point] }) => {
    if (!flat(point)) over = point.customdata;
    else if (point.customdata) pick(point.customdata);
  });
  element.on("plotly_unhover", () => (over = undefined));
  // A pin is on top of everything; a room's name gives way to a point under it.
  element.on("plotly_clickannotation", ({ annotation: { name, showarrow } }) => name && (showarrow || !over) && pick(name));
  element.addEventListener("pointerdown", (event) => (pressed = event));
  element.addEventListener("pointerup", (event) => {
    const still = pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y) < DRAG_PIXELS;
    if (still && over && !event.target.closest(".annotation-scene:has(.annotation-arrow-g)")) pick(over);
  });
}

export default function (element, pick) {
  element.className = "ft-chart";
  element.role = "figure";
  let Plotly;
  const resizing = new ResizeObserver(() => {
    const layout = element._fullLayout;
    const stale = layout && (layout.width !== element.clientWidth || layout.height !== element.clientHeight);
    if (stale && element.clientWidth) Plotly.Plots.resize(element);
  });
  resizing.observe(element);
  let listening = false;
  return {
    async draw({ figure, label, height }) {
      element.style.height = height;
      Plotly = await plotlyFor(figure.layout);
      if (!element.isConnected) return;
      const { data, layout } = themed(figure, palette(element.parentElement));
      layout.font = { family: getComputedStyle(element).fontFamily, ...layout.font };
      fit(layout, element);
      await Plotly.react(element, data, layout, CONFIG);
      element.ariaLabel = label;
      if (!listening) reportClicks(element, pick);
      listening = true;
    },
    dispose() {
      resizing.disconnect();
      Plotly?.purge(element);
    },
  };
}
