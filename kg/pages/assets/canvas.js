// Keeps a Cytoscape picture in step with `data`. What is already drawn stays where it is, unless the user moves it.

const PADDING = 36;
const LARGEST_FIT = 1.15;
const ROOM = { x: 138, y: 70 }; // What a node and its caption need.
const DOUBLE_CLICK_MS = 350;

const STYLE = [
  {
    selector: "node",
    style: {
      width: 20, height: 20, "background-color": "data(colour)", "border-width": 2, "border-color": "#fff",
      label: "data(caption)", color: "#1c2733", "font-size": 12, "font-family": "Source Sans, sans-serif",
      "line-height": 1.25, "text-wrap": "wrap", "text-valign": "bottom", "text-margin-y": 4, "min-zoomed-font-size": 5,
      "text-outline-color": "#fcfdfe", "text-outline-width": 2.5,
    },
  },
  { selector: "node.root", style: { width: 32, height: 32, "font-weight": 600 } },
  {
    selector: "edge",
    style: {
      width: 1.2, "curve-style": "bezier", "line-color": "#c5ced7", "target-arrow-color": "#c5ced7",
      "target-arrow-shape": "triangle", "arrow-scale": 0.8, color: "#5d6b79", "font-size": 9,
      "text-rotation": "autorotate", "text-background-color": "#fcfdfe", "text-background-opacity": 1,
    },
  },
  { selector: "edge[type = 'QUOTES']", style: { "line-style": "dashed" } },
  { selector: "edge.near", style: { "line-color": "#93a2b0", "target-arrow-color": "#93a2b0" } },
  { selector: "edge.hovered, edge.chosen", style: { label: "data(type)" } },
  { selector: "edge.chosen", style: { width: 2.5, "line-color": "#1c2733", "target-arrow-color": "#1c2733" } },
  { selector: "node.chosen", style: { "outline-width": 2.5, "outline-color": "#1c2733" } },
];

export default async function ({ data, parentElement, setTriggerValue }) {
  if (!window.cytoscape) await new Promise((loaded) => addEventListener("cytoscape", loaded, { once: true }));
  const frame = parentElement.querySelector(".kg-canvas");
  if (!frame) return;
  frame.report = (kind, id) => setTriggerValue("gesture", [kind, id]);
  frame.cy ??= create(frame);
  update(frame, data);
}

function create(frame) {
  const container = frame.querySelector(".picture");
  const cy = cytoscape({
    container, style: STYLE, minZoom: 0.1, maxZoom: 3, autounselectify: true, boxSelectionEnabled: false,
    multiClickDebounceTime: DOUBLE_CLICK_MS,
  });
  cy.on("tap", "node, edge", ({ target }) => choose(cy, target.id()));
  cy.on("onetap", "node, edge", ({ target }) => frame.report("select", target.id()));
  cy.on("dbltap", "node", ({ target }) => frame.report("expand", target.id()));
  cy.on("mouseover mouseout", "node, edge", ({ target, type }) => {
    const over = type === "mouseover";
    target.union(target.connectedEdges()).toggleClass("hovered", over);
    container.title = over && target.isNode() ? target.data("name") : "";
    container.style.cursor = over ? "pointer" : "";
  });
  cy.on("dragfree viewport", () => remember(frame));

  const zoomBy = (factor) =>
    cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
  const actions = {
    in: () => zoomBy(1.3),
    out: () => zoomBy(1 / 1.3),
    fit: () => fit(frame),
    arrange: () => (arrange(cy), fit(frame)),
  };
  frame.querySelector("nav").onclick = ({ target }) => actions[target.dataset.does]?.();

  const watcher = new ResizeObserver(() => {
    if (!frame.isConnected) return watcher.disconnect(), cy.destroy();
    cy.resize();
    if (frame.awaitsFit) fit(frame);
  });
  watcher.observe(container);
  document.fonts.ready.then(() => cy.destroyed() || cy.style().update());
  return cy;
}

function update(frame, data) {
  const { cy } = frame;
  const isNewScene = frame.scene !== data.scene;
  // Streamlit may build the element anew, as when the user comes back from another page.
  const before = isNewScene && window.kgScenes?.get(data.scene);
  const wanted = new Set([...data.nodes, ...data.edges].map(({ id }) => id));
  cy.elements().filter((element) => isNewScene || !wanted.has(element.id())).remove();
  frame.scene = data.scene;

  const add = (group, items) =>
    cy.add(items.filter(({ id }) => cy.$id(id).empty()).map((item) => ({ group, data: { ...item } })));
  const added = add("nodes", data.nodes);
  add("edges", data.edges);
  for (const node of data.nodes) cy.$id(node.id).data({ name: node.name, caption: node.caption });
  if (data.root) cy.$id(data.root).addClass("root");

  const known = added.filter((node) => before && before.positions.has(node.id()));
  known.positions((node) => before.positions.get(node.id()));
  const fresh = added.difference(known);
  if (data.root || known.nonempty() || !isNewScene) place(cy, fresh);
  else arrange(cy);

  if (before) cy.viewport(before.viewport);
  if (isNewScene && !before) fit(frame);
  else if (!fresh.every((node) => isVisible(cy, node))) fit(frame);
  choose(cy, data.selected);
  remember(frame);
}

function choose(cy, id) {
  cy.elements().removeClass("chosen near");
  if (id) cy.$id(id).addClass("chosen").connectedEdges().addClass("near");
}

function remember(frame) {
  const { cy } = frame;
  if (frame.awaitsFit) return;
  const positions = new Map(cy.nodes().map((node) => [node.id(), { ...node.position() }]));
  (window.kgScenes ??= new Map()).set(frame.scene, { positions, viewport: { zoom: cy.zoom(), pan: { ...cy.pan() } } });
}

// A hidden picture has no size to fit into, and is fitted when it gets one.
function fit(frame) {
  const { cy } = frame;
  frame.awaitsFit = !(cy.width() > 2 * PADDING && cy.height() > 2 * PADDING);
  if (frame.awaitsFit) return;
  cy.fit(PADDING);
  if (cy.zoom() > LARGEST_FIT) cy.zoom(LARGEST_FIT).center();
  remember(frame);
}

function isVisible(cy, node) {
  const { x, y } = node.renderedPosition();
  return x > PADDING && y > PADDING && x < cy.width() - PADDING && y < cy.height() - PADDING;
}

function arrange(cy) {
  const options = { idealEdgeLength: 70, nodeRepulsion: 60000, componentSpacing: 60, nodeDimensionsIncludeLabels: true };
  cy.layout({ name: "cose", animate: false, fit: false, ...options }).run();
}

// New nodes fan out around the neighbour that brought them: all round the root, and elsewhere away from the crowd.
function place(cy, fresh) {
  const settled = cy.nodes().difference(fresh).toArray();
  let waiting = fresh.toArray();
  while (waiting.length) {
    const anchor = settled.find((node) => waiting.some((other) => other.edgesWith(node).nonempty()));
    const group = anchor ? waiting.filter((node) => node.edgesWith(anchor).nonempty()) : waiting.slice(0, 1);
    const centre = anchor?.position() ?? { x: 0, y: 0 };
    const isAlone = settled.length <= 1;
    const outward = isAlone ? -Math.PI / 2 : direction(settled, centre);
    const spread = isAlone ? 2 * Math.PI : Math.min(0.5 * group.length, 1.1 * Math.PI);
    group.forEach((node, index) => {
      const angle = outward + spread * ((index + 0.5) / group.length - 0.5);
      node.position(freeSpot(settled, centre, angle, anchor ? 150 : 0));
      settled.push(node);
    });
    waiting = waiting.filter((node) => !group.includes(node));
  }
}

function direction(crowd, point) {
  const mean = (axis) => crowd.reduce((sum, node) => sum + node.position(axis), 0) / crowd.length;
  return Math.atan2(point.y - mean("y"), point.x - mean("x"));
}

function freeSpot(taken, centre, angle, radius) {
  for (; ; radius += 12) {
    const spot = { x: centre.x + 1.35 * radius * Math.cos(angle), y: centre.y + radius * Math.sin(angle) };
    const collides = (node) =>
      Math.abs(node.position("x") - spot.x) < ROOM.x && Math.abs(node.position("y") - spot.y) < ROOM.y;
    if (!taken.some(collides)) return spot;
  }
}
