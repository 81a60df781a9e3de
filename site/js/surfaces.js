// Fills the surfaces, which are the two kinds of element whose content Vugu does not own.
// <x-world> holds Ebiten's canvas, and <x-figure> holds SVG text from package chart.

/** @type {Map<string, string>} The SVG of each figure, by name. */
const figures = new Map();
/** @type {WeakMap<Element, string | undefined>} The SVG that each <x-figure> shows. */
const shownFigures = new WeakMap();
/** @type {Map<Element, DOMRectReadOnly | null>} A surface's size is null until the browser has laid it out. */
const surfaceSizes = new Map();

/** The words in the world's picture. They lie over the canvas, and so have the page's own font. */
const worldLabels = document.createElementNS("http://www.w3.org/2000/svg", "svg");
worldLabels.setAttribute("class", "labels");
worldLabels.setAttribute("aria-hidden", "true");

/** The world's picture as SVG, while the canvas's program is on its way. */
const worldStandIn = document.createElement("div");
worldStandIn.className = "stand-in";

/** A copy of the picture on a task's card, while the worker's program is on its way. */
const worldCard = document.createElement("div");
worldCard.className = "card-picture";

const surfaceObserver = new ResizeObserver((entries) => {
  for (const entry of entries) surfaceSizes.set(entry.target, entry.contentRect);
  emit("layout");
});

/** @param {Element} surface */
const surfaceName = (surface) => String(surface.getAttribute("data-name"));

/**
 * Follows the surfaces that a render added or removed, and moves the canvas into the world that is on screen.
 * Returns the width and height of each surface on screen, by name.
 */
function updateSurfaces() {
  for (const surface of surfaceSizes.keys()) {
    if (surface.isConnected) continue;
    surfaceSizes.delete(surface);
    surfaceObserver.unobserve(surface);
  }

  /** @type {Record<string, number[]>} */
  const sizesByName = {};
  for (const surface of document.querySelectorAll("x-figure, x-world")) {
    if (!surfaceSizes.has(surface)) {
      surfaceSizes.set(surface, null);
      surfaceObserver.observe(surface);
    }
    const size = surfaceSizes.get(surface);
    if (!size?.width) continue;
    sizesByName[surfaceName(surface)] = [size.width, size.height];
    if (surface.localName === "x-world") fillWorld(surface);
  }
  return sizesByName;
}

/** @param {Element} world */
function fillWorld(world) {
  const picture = canvas ?? worldStandIn;
  showCard(world);
  if (picture.parentNode === world) return;
  worldStandIn.remove();
  world.append(picture, worldLabels);
}

/**
 * Keeps the loading screen's picture in the world, until the first replay comes.
 * @param {Element} world
 */
function showCard(world) {
  const task = canvasIsWanted ? "" : (world.closest("[data-awaited]")?.getAttribute("data-awaited") ?? "");
  if (!task) {
    worldCard.remove();
  } else if (worldCard.parentNode !== world || worldCard.dataset.task !== task) {
    worldCard.dataset.task = task;
    worldCard.innerHTML = cardPicture(task);
    world.append(worldCard);
  }
}

/** @param {string} svg */
window.engram.setStandIn = (svg) => {
  worldStandIn.innerHTML = svg;
};

/** @type {(name: string, svg: string) => void} */
window.engram.setFigure = (name, svg) => {
  figures.set(name, svg);
};

/** @param {string} svg */
window.engram.setLabels = (svg) => {
  worldLabels.innerHTML = svg;
};

window.engram.showFigures = () => {
  for (const surface of document.querySelectorAll("x-figure")) {
    const svg = figures.get(surfaceName(surface));
    if (shownFigures.get(surface) === svg) continue;
    shownFigures.set(surface, svg);
    surface.innerHTML = svg ?? "";
  }
};
