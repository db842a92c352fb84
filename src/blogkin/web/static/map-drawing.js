// Draws the map for a view: the point (x, y) in the middle, at `scale` pixels to a unit.
"use strict";

class MapDrawing {
  static MOST_LIVE_DOTS = 2500; // with more in sight, a picture of them is moved instead
  static MOST_PICTURE_PIXELS = 12e6;

  constructor(canvas, discs, areas) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d");
    this.discs = discs;
    const sizes = new Map();
    for (const { area } of discs) sizes.set(area, (sizes.get(area) ?? 0) + 1);
    this.rings = areas.filter(({ area }) => sizes.get(area) > 1); // a lone community needs none
    this.shapes = [...this.rings, ...discs];
    for (const shape of this.shapes) {
      shape.hue = shape.area ? `hue-${(shape.area - 1) % 12}` : "";
      shape.isAlone = sizes.get(shape.area) === 1;
    }
    const edges = (axis, side) => this.shapes.map((shape) => shape[axis] + side * (shape.radius + 1));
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
    const { color, fontFamily } = getComputedStyle(canvas);
    Object.assign(this, { ink: color, font: fontFamily });
    const swatch = canvas.parentNode.appendChild(document.createElement("span"));
    this.colours = {};
    for (const hue of new Set(this.shapes.map((shape) => shape.hue))) {
      swatch.className = `swatch ${hue}`;
      this.colours[hue] = getComputedStyle(swatch).backgroundColor;
    }
    swatch.remove();
    this.pictures = new Map();
    const fitting = Math.min((this.width - 16) / this.across, (this.height - 40) / this.down);
    this.wholeScale = Math.min(Math.max(fitting, 0.1), 60); // a window may have no size for a moment
  }

  /** Returns the frame: the canvas's size, and where the map's origin is on it. */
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
    return frame;
  }

  dotRadius(scale) {
    return Math.min(0.62 * scale, 4 + 0.03 * scale);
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
    };
    const { left, top, scale } = frame;
    const radius = this.dotRadius(scale);
    for (const ring of this.rings) {
      Object.assign(context, { strokeStyle: this.colours[ring.hue], lineWidth: 1, globalAlpha: 0.6 });
      circle(left + ring.x * scale, top + ring.y * scale, ring.radius * scale);
      context.stroke();
    }
    for (const disc of this.discs) {
      Object.assign(context, { fillStyle: this.colours[disc.hue], globalAlpha: 0.16 });
      circle(left + disc.x * scale, top + disc.y * scale, disc.radius * scale);
      context.fill();
      context.globalAlpha = 1;
      this.eachInSight(disc, frame, (x, y) => {
        circle(x, y, radius);
        context.fill();
      });
    }
  }

  eachInSight(disc, { left, top, width, height, scale }, visit) {
    for (let at = 0; at < disc.xs.length; at++) {
      const x = left + disc.xs[at] * scale;
      const y = top + disc.ys[at] * scale;
      if (x > -20 && y > -20 && x < width + 20 && y < height + 20) visit(x, y, at);
    }
  }
}
