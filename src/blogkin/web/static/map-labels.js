// The map's labels and names: links laid over the canvas, wherever they cover no dot.
"use strict";

class MapLabels {
  static CELL = 3; // pixels; the grid that records what is taken
  static HEIGHT = 16;
  static DOTS_FROM_SCALE = 2; // below it, dots are specks that nobody can pick, and labels go on top
  static NAMES_FROM_SCALE = 18;
  static LONGEST_NAME = 22;
  static WEIGHTS = { area: 700, circle: 600, name: 400 };

  constructor(layer, drawing) {
    this.layer = layer;
    this.drawing = drawing;
    this.links = new Map(); // kept from frame to frame, so that a press and its click meet one link
  }

  /** Areas' labels, then communities', then names, the largest or most central first. */
  show(frame) {
    const { drawing } = this;
    const { CELL } = MapLabels;
    this.frame = frame;
    this.columns = Math.ceil(frame.width / CELL) + 1;
    this.taken = new Uint8Array(this.columns * (Math.ceil(frame.height / CELL) + 1));
    this.said = new Set(); // so that two discs never have one label
    this.earlier = this.links;
    this.links = new Map();
    const radius = drawing.dotRadius(frame.scale);
    this.hasSpecks = frame.scale < MapLabels.DOTS_FROM_SCALE;
    for (const disc of this.hasSpecks ? [] : drawing.discs) {
      drawing.eachInSight(disc, frame, (x, y) => this.take(x - radius, y - radius, 2 * radius, 2 * radius));
    }
    for (const area of drawing.rings) this.label(area, "area", 10);
    for (const disc of drawing.discs) this.label(disc, "circle", disc.isAlone ? 6 : 22);
    if (frame.scale >= MapLabels.NAMES_FROM_SCALE) {
      for (const disc of drawing.discs) {
        drawing.eachInSight(disc, frame, (x, y, at) => this.name(disc, at, x, y, radius + CELL + 1));
      }
    }
    for (const [key, link] of this.earlier) if (!this.links.has(key)) link.remove();
  }

  /** As many of a label's words as suit the disc's width, as a rule on its top or bottom edge. */
  label(disc, kind, leastRadius) {
    const { left, top, scale } = this.frame;
    const [x, y, radius] = [left + disc.x * scale, top + disc.y * scale, disc.radius * scale];
    if (radius < leastRadius) return;
    const words = disc.label.split(", ");
    const shorter = words.map((_, dropped) => words.slice(0, words.length - dropped).join(", "));
    const texts = disc.community === null ? ["in no community", "others"] : shorter;
    for (const text of texts) {
      const width = this.widthOf(text, kind);
      const isWide = width > Math.max(2.4 * radius, disc.isAlone ? 14 * scale : 0);
      if ((isWide && text !== texts.at(-1)) || this.said.has(`${kind} ${text}`)) continue;
      const inward = Math.min(Math.max(x, width / 2), this.frame.width - width / 2);
      if (Math.abs(inward - x) > width / 2) continue;
      const edges = [0, 5, 10].flatMap((gap) => [[inward, y - radius - gap], [inward, y + radius + gap]]);
      if (this.place(disc.link, text, kind, width, this.hasSpecks ? [[inward, y]] : edges, disc)) return;
    }
  }

  name(disc, at, x, y, reach) {
    const letters = [...disc.names[at]];
    const apart = reach + MapLabels.HEIGHT / 2;
    for (const size of [MapLabels.LONGEST_NAME, 12]) {
      const text = letters.length > size ? `${letters.slice(0, size - 1).join("").trim()}…` : disc.names[at];
      const width = this.widthOf(text, "name");
      const aside = reach + width / 2;
      const spots = [[x, y + apart], [x, y - apart], [x + aside, y], [x - aside, y]];
      // Outwards first, where the name is least likely to be taken for a neighbour's.
      const [outX, outY] = [disc.xs[at] - disc.x, disc.ys[at] - disc.y];
      const outwards = ([toX, toY]) => Math.sign(toX - x) * outX + Math.sign(toY - y) * outY;
      spots.sort((a, b) => outwards(b) - outwards(a));
      if (this.place(disc.links[at], text, "name", width, spots, disc, at)) return;
    }
  }

  widthOf(text, kind) {
    const { context, font } = this.drawing;
    context.font = `${MapLabels.WEIGHTS[kind]} 12px ${font}`;
    return context.measureText(text).width + 6;
  }

  /** Put a link at the first of these centres that is free, and say whether there was one. */
  place(href, text, kind, width, spots, disc, at) {
    const { HEIGHT } = MapLabels;
    const corners = spots.map(([x, y]) => [x - width / 2, y - HEIGHT / 2]);
    const corner = corners.find(([x, y]) => this.isFree(x, y, width, HEIGHT));
    if (!corner) return false;
    this.take(...corner, width, HEIGHT);
    const link = this.earlier.get(href) ?? this.layer.appendChild(document.createElement("a"));
    if (link.textContent !== text) {
      const className = `${kind} ${kind === "name" ? "" : disc.hue}`;
      Object.assign(link, { href, className, textContent: text, tabIndex: -1, draggable: false, dir: "auto" });
      link.title = kind === "name" ? disc.names[at] : disc.label;
      link.dot = kind === "name" ? { disc, at } : null;
    }
    link.style.translate = `${Math.round(corner[0])}px ${Math.round(corner[1])}px`;
    this.links.set(href, link);
    this.said.add(`${kind} ${text}`);
    return true;
  }

  isFree(x, y, width, height) {
    if (x < 0 || y < 0 || x + width > this.frame.width || y + height > this.frame.height) return false;
    return !this.rows(x, y, width, height).some(([from, to]) => this.taken.subarray(from, to).includes(1));
  }

  take(x, y, width, height) {
    for (const [from, to] of this.rows(x, y, width, height)) this.taken.fill(1, from, to);
  }

  /** The runs of the grid that a box touches. */
  rows(x, y, width, height) {
    const cell = (pixel) => Math.max(Math.floor(pixel / MapLabels.CELL), 0);
    const [from, to] = [cell(x), Math.min(cell(x + width) + 1, this.columns)];
    const runs = [];
    for (let row = cell(y); row <= cell(y + height); row++) runs.push([row * this.columns + from, row * this.columns + to]);
    return runs;
  }
}
