// Moves the map by mouse, touch and keyboard, and opens the writer who is picked.
"use strict";
{
  const CLOSEST_SCALE = 110;
  const KEY_STEP = 48;
  const CLICK_SLACK = 5;
  const { discs, areas, shown, total } = window.blogkinMap;
  const figure = document.querySelector("#map");
  const canvas = figure.querySelector("canvas");
  const surface = figure.querySelector(".surface"); // the canvas, and the labels over it
  figure.hidden = false;
  if (canvas.clientHeight > canvas.clientWidth) {
    // The layout is wide, so it is turned for an upright screen.
    for (const disc of [...discs, ...areas]) Object.assign(disc, { x: disc.y, y: disc.x, xs: disc.ys, ys: disc.xs });
  }
  const drawing = new MapDrawing(canvas, discs, areas);
  const labels = new MapLabels(figure.querySelector(".labels"), drawing);
  const view = { x: 0, y: 0, scale: 0, ...history.state?.view };
  const fingers = new Map();
  let pointed = null;
  let dragged = 0;
  let drawDue = false;
  let labelled = ""; // the frame that the labels were placed for

  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
  const isZoomed = () => view.scale > drawing.wholeScale * 1.001;
  const fromMiddle = ({ clientX, clientY }) => {
    const box = canvas.getBoundingClientRect();
    return [clientX - box.left - box.width / 2, clientY - box.top - box.height / 2];
  };

  const redraw = () => {
    if (drawDue) return;
    drawDue = true;
    requestAnimationFrame(() => {
      drawDue = false;
      const frame = drawing.draw(view, pointed);
      if (labelled !== (labelled = JSON.stringify(frame))) labels.show(frame);
    });
  };

  /** Move by some pixels. The middle stays on the map, and a whole map stays in the middle. */
  const pan = (dx, dy) => {
    const slack = isZoomed() ? 0 : 0.5;
    const within = (value, start, size) => clamp(value, start + slack * size, start + (1 - slack) * size);
    view.x = within(view.x - dx / view.scale, drawing.left, drawing.across);
    view.y = within(view.y - dy / view.scale, drawing.top, drawing.down);
    surface.classList.toggle("zoomed", isZoomed());
    redraw();
  };

  /** Zoom so that the place at (x, y) from the middle stays put. */
  const zoom = (factor, x = 0, y = 0) => {
    const before = view.scale || drawing.wholeScale;
    view.scale = clamp(before * factor, drawing.wholeScale, CLOSEST_SCALE);
    pan(x * (1 - view.scale / before), y * (1 - view.scale / before));
  };

  /** The writer nearest to (x, y) from the middle, if one is within reach. */
  const nearest = (x, y, reach = 18) => {
    const [atX, atY] = [view.x + x / view.scale, view.y + y / view.scale];
    let best = (reach / view.scale) ** 2;
    let found = null;
    for (const disc of discs) {
      for (let at = 0; at < disc.xs.length; at++) {
        const far = (disc.xs[at] - atX) ** 2 + (disc.ys[at] - atY) ** 2;
        if (far < best) [best, found] = [far, { disc, at }];
      }
    }
    return found;
  };

  const point = (dot) => {
    pointed = dot;
    const text = dot ? `${dot.disc.names[dot.at]} · ${dot.disc.label}` : "";
    figure.querySelector(".pointed").textContent = text;
    canvas.classList.toggle("pointing", Boolean(dot));
    redraw();
  };

  const open = () => {
    history.replaceState({ view }, ""); // so that Back returns to this spot
    if (pointed) location.href = pointed.disc.links[pointed.at];
  };

  surface.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    if (!fingers.size) dragged = 0;
    fingers.set(event.pointerId, fromMiddle(event));
  });
  surface.addEventListener("pointermove", (event) => {
    const [x, y] = fromMiddle(event);
    if (!fingers.has(event.pointerId)) return point(event.target === canvas ? nearest(x, y) : event.target.dot);
    const [oldX, oldY] = fingers.get(event.pointerId);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    fingers.set(event.pointerId, [x, y]);
    dragged += Math.hypot(x - oldX, y - oldY);
    if (dragged <= CLICK_SLACK) return;
    surface.setPointerCapture(event.pointerId); // not before, or a label would lose its click
    if (!other) return pan(x - oldX, y - oldY);
    const spread = (fromX, fromY) => Math.hypot(fromX - other[0], fromY - other[1]) || 1;
    zoom(spread(x, y) / spread(oldX, oldY), ...other);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    window.addEventListener(type, (event) => fingers.delete(event.pointerId));
  }
  surface.addEventListener("pointerleave", () => point(null));
  surface.addEventListener("click", (event) => {
    if (dragged > CLICK_SLACK) return event.preventDefault();
    if (event.target !== canvas) return history.replaceState({ view }, ""); // a label is a link
    // A finger covers many small dots, so it zooms in on them first.
    if (event.pointerType === "touch" && view.scale < 10) return zoom(3, ...fromMiddle(event));
    point(nearest(...fromMiddle(event)));
    open();
  });
  surface.addEventListener(
    "wheel",
    (event) => {
      if (event.deltaY > 0 && !isZoomed()) return; // let the page scroll on
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      zoom(Math.exp(-clamp(pixels, -200, 200) / 350), ...fromMiddle(event));
    },
    { passive: false },
  );

  const step = (dx, dy) => () => {
    if (!isZoomed()) zoom(1.5);
    pan(dx * KEY_STEP, dy * KEY_STEP);
  };
  const keys = {
    ArrowLeft: step(1, 0),
    ArrowRight: step(-1, 0),
    ArrowUp: step(0, 1),
    ArrowDown: step(0, -1),
    "+": () => zoom(1.5),
    "=": () => zoom(1.5),
    "-": () => zoom(1 / 1.5),
    0: () => zoom(0),
    Enter: open,
  };
  canvas.addEventListener("keydown", (event) => {
    if (!(event.key in keys) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
    point(nearest(0, 0, Infinity));
  });
  for (const button of figure.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => zoom(Number(button.dataset.zoom)));
  }

  const fit = () => {
    const wasZoomed = drawing.wholeScale === undefined ? view.scale > 0 : isZoomed();
    drawing.measure();
    zoom(wasZoomed ? 1 : 0);
  };
  if (shown < total) {
    const [some, all] = [shown, total].map((count) => count.toLocaleString("en"));
    figure.querySelector("figcaption p").append(` It shows the most central ${some} of ${all}.`);
  }
  new ResizeObserver(fit).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", fit);
}
