// Draws the map for a view: the point (x, y) in the middle, at `scale` pixels to a unit.
"use strict";

class MapDrawing {
  static MOST_LIVE_DOTS = 2500; // with more in sight, a picture of them is moved instead
  static MOST_PICTURE_PIXELS = 12e6;
  static NAMES_FROM_SCALE = 22;
  static LONGEST_NAME = 24;

  constructor(canvas, discs) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d");
    this.discs = discs;
    const edges = (axis, side) => discs.map((disc) => disc[axis] + side * (disc.radius + 1));
    this.left = Math.min(...edges("x", -1));
    this.top = Math.min(...edges("y", -1));
    this.across = Math.max(...edges("x", 1)) - this.left;
    this.down = Math.max(...edges("y", 1)) - this.top;
    this.count = discs.reduce((sum, disc) => sum + disc.names.length, 0);
  }

  /** Take the size and the colours from the page. */
  measure() {
    const { canvas } = this;
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    this.ratio = Math.min(window.devicePixelRatio, 2);
    canvas.width = Math.round(this.width * this.ratio);
    canvas.height = Math.round(this.height * this.ratio);
    const { color, backgroundColor, fontFamily } = getComputedStyle(canvas);
    Object.assign(this, { ink: color, paper: backgroundColor, font: fontFamily });
    const swatch = canvas.parentNode.appendChild(document.createElement("span"));
    for (const disc of this.discs) {
      swatch.className = disc.community ? `swatch hue-${(disc.community - 1) % 12}` : "swatch";
      disc.colour = getComputedStyle(swatch).backgroundColor;
    }
    swatch.remove();
    this.pictures = new Map();
    const fitting = Math.min((this.width - 16) / this.across, (this.height - 40) / this.down);
    this.wholeScale = Math.min(Math.max(fitting, 0.1), 60); // a window may have no size for a moment
  }

  draw(view, pointed) {
    const { context, ratio, width, height } = this;
    const [left, top] = [width / 2 - view.x * view.scale, height / 2 - view.y * view.scale];
    const frame = { left, top, width, height, scale: view.scale };
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, width, height);
    const picture = this.picture(view.scale);
    if (picture) {
      const [x, y] = [left + this.left * view.scale, top + this.top * view.scale];
      context.drawImage(picture, x, y, this.across * view.scale, this.down * view.scale);
    } else {
      this.dots(context, frame);
    }
    if (pointed) {
      const { disc, at } = pointed;
      const [x, y] = [left + disc.xs[at] * view.scale, top + disc.ys[at] * view.scale];
      context.beginPath();
      context.arc(x, y, this.dotRadius(view.scale) + 3, 0, 2 * Math.PI);
      Object.assign(context, { strokeStyle: this.ink, lineWidth: 1.5 });
      context.stroke();
    }
    this.labels(frame);
  }

  dotRadius(scale) {
    return Math.min(0.62 * scale, 4.5 + 0.04 * scale);
  }

  /** All the dots, drawn once for each doubling of the scale; null where live ones will do. */
  picture(scale) {
    const inSight = Math.min(this.count, (this.width * this.height) / (Math.PI * scale ** 2));
    const drawnAt = this.wholeScale * 2 ** Math.ceil(Math.log2(scale / this.wholeScale) - 1e-6);
    const [width, height] = [this.across * drawnAt, this.down * drawnAt];
    if (inSight <= MapDrawing.MOST_LIVE_DOTS) return null;
    if (width * height * this.ratio ** 2 > MapDrawing.MOST_PICTURE_PIXELS) return null;
    if (!this.pictures.has(drawnAt)) {
      const picture = document.createElement("canvas");
      [picture.width, picture.height] = [width * this.ratio, height * this.ratio];
      const context = picture.getContext("2d");
      context.scale(picture.width / width, picture.height / height);
      const [left, top] = [-this.left * drawnAt, -this.top * drawnAt];
      this.dots(context, { left, top, width, height, scale: drawnAt });
      this.pictures.set(drawnAt, picture);
    }
    return this.pictures.get(drawnAt);
  }

  dots(context, frame) {
    const circle = (x, y, radius) => {
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    };
    const { left, top, scale } = frame;
    const radius = this.dotRadius(scale);
    for (const disc of this.discs) {
      context.fillStyle = disc.colour;
      context.globalAlpha = 0.13;
      circle(left + disc.x * scale, top + disc.y * scale, disc.radius * scale);
      context.globalAlpha = 1;
      this.eachInSight(disc, frame, (x, y) => circle(x, y, radius));
    }
  }

  eachInSight(disc, { left, top, width, height, scale }, visit) {
    for (let at = 0; at < disc.xs.length; at++) {
      const x = left + disc.xs[at] * scale;
      const y = top + disc.ys[at] * scale;
      if (x > -20 && y > -20 && x < width + 20 && y < height + 20) visit(x, y, at);
    }
  }

  /** Communities' labels, then writers' names, the most central first, where there is room. */
  labels(frame) {
    const { context } = this;
    const { left, top, scale } = frame;
    const sparse = scale >= 9; // a label would hide dots that can be told apart
    const taken = [];
    const claim = (text, x, y, margin) => {
      const half = context.measureText(text).width / 2 + margin;
      const meets = (other) => Math.abs(other.y - y) < 18 && Math.abs(other.x - x) < other.half + half;
      if (x < half || x > frame.width - half || y < 0 || y > frame.height || taken.some(meets)) return 0;
      taken.push({ x, y, half });
      return half;
    };
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
    context.font = `600 ${frame.width < 500 ? 11 : 13}px ${this.font}`;
    for (const disc of this.discs) {
      const [words, room] = [disc.label.split(", "), 2 * disc.radius * scale];
      while (words.length > 1 && context.measureText(words.join(", ")).width > room - 8) words.pop();
      const text = words.join(", ");
      const [x, y] = [left + disc.x * scale, top + disc.y * scale - sparse * (room / 2 + 10)];
      const half = room > 26 && claim(text, x, y, 6);
      if (!half) continue;
      context.fillStyle = this.paper;
      context.beginPath();
      context.roundRect(x - half, y - 10, 2 * half, 20, 10);
      context.fill();
      context.fillStyle = this.ink;
      context.fillText(text, x, y + 1);
    }
    if (scale < MapDrawing.NAMES_FROM_SCALE) return;
    Object.assign(context, { font: `12px ${this.font}`, fillStyle: this.ink });
    const below = this.dotRadius(scale) + 9;
    for (const disc of this.discs) {
      this.eachInSight(disc, frame, (x, y, at) => {
        const letters = [...disc.names[at]];
        const long = letters.length > MapDrawing.LONGEST_NAME;
        const name = long ? `${letters.slice(0, MapDrawing.LONGEST_NAME - 2).join("")}…` : disc.names[at];
        if (claim(name, x, y + below, 2)) context.fillText(name, x, y + below);
      });
    }
  }
}
