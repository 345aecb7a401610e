// Our template for pyvis networks: its own copy of vis-network, the theme's colours, and tooltips that stay text.

import { library, make, palette } from "./dom.js";

const vis = await library("vis/vis-network.min.js", "vis");

const TREE = {
  physics: false,
  layout: {
    hierarchical: { direction: "LR", sortMethod: "directed", shakeTowards: "roots", levelSeparation: 200, nodeSpacing: 76 },
  },
};
const WEB = {
  physics: { barnesHut: { springLength: 115, gravitationalConstant: -2500, avoidOverlap: 0.5 } },
  layout: { randomSeed: 1 },
};

function styled({ title, color, marked, ...node }, colour, face) {
  const paint = { border: colour(color), background: colour(marked ? "selection" : "surface") };
  return {
    ...node,
    title: title && make("div", "", title),
    color: { ...paint, highlight: paint, hover: { ...paint, background: colour("selection") } },
    borderWidth: marked ? 3 : 1.5,
    font: { face, size: 14, color: colour("text") },
  };
}

// Edges between the same two nodes bow apart.
function fanned(edges) {
  const pair = (edge) => JSON.stringify([edge.from, edge.to].sort());
  const groups = Map.groupBy(edges, pair);
  return edges.map((edge) => {
    const group = groups.get(pair(edge));
    const bow = (group.indexOf(edge) - (group.length - 1) / 2) * (edge.from < edge.to ? 0.5 : -0.5);
    return bow ? { ...edge, smooth: { enabled: true, type: bow > 0 ? "curvedCW" : "curvedCCW", roundness: Math.abs(bow) } } : edge;
  });
}

function options(tree, colour, face) {
  return {
    ...(tree ? TREE : WEB),
    interaction: { hover: true, tooltipDelay: 150, selectConnectedEdges: false },
    nodes: { margin: 8, widthConstraint: { maximum: 140 }, labelHighlightBold: false },
    edges: {
      color: { color: colour("muted"), hover: colour("text"), highlight: colour("text") },
      font: { face, size: 12, color: colour("muted"), strokeWidth: 5, strokeColor: colour("surface"), align: "middle" },
      arrows: { to: { scaleFactor: 0.5 } },
      smooth: tree ? { type: "cubicBezier", forceDirection: "horizontal" } : false,
    },
  };
}

export default function (element, pick) {
  element.className = "ft-graph";
  return {
    draw({ nodes, edges, tree, height }) {
      element.network?.destroy();
      element.style.height = `${height}px`;
      const colour = palette(element);
      const face = getComputedStyle(element).fontFamily;
      const data = { nodes: nodes.map((node) => styled(node, colour, face)), edges: fanned(edges) };
      const network = (element.network = new vis.Network(element, data, options(tree, colour, face)));
      network.once("stabilizationIterationsDone", () => network.setOptions({ physics: false }));
      network.on("click", (event) => event.nodes.length && pick(event.nodes[0]));
    },
    dispose: () => element.network?.destroy(),
  };
}
