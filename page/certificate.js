// A certificate, laid over the board.

import { RED, SIDE, SIGNS, write } from "./marks.js";
import { cornerOf, indexOf } from "./shape.js";

/** @typedef {import("./marks.js").Pen} Pen */

/**
 * @param {Pen} pen
 * @param {import("./shape.js").Shape} shape
 * @param {import("./search.js").Evidence} evidence
 * @param {number[]} view the top, left, bottom and right of what is in view, in squares
 */
export function drawCertificate(
  pen,
  shape,
  { groups = [], amounts = [], targets = [], weights = [], capacity = 1 },
  [top, left, bottom, right],
) {
  /** @param {import("./shape.js").Square} square */
  const corner = (square) => cornerOf(shape, indexOf(shape, square));
  const [lines, knots] = [new Path2D(), new Path2D()];
  for (const squares of groups) {
    const corners = squares.map(corner);
    const [lefts, tops] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    const [y, x] = [Math.min(...tops), Math.min(...lefts)];
    const [height, width] = [Math.max(...tops) + 1 - y, Math.max(...lefts) + 1 - x];
    if (y > bottom || x > right || y + height < top || x + width < left) continue;
    if (Math.abs(width * height - squares.length) < 0.01) {
      lines.roundRect(x * SIDE + 3, y * SIDE + 3, width * SIDE - 6, height * SIDE - 6, 6);
      continue;
    }
    for (const [at, corner] of corners.entries()) {
      const [across, down] = corner.map((length) => (length + 0.5) * SIDE);
      lines[at ? "lineTo" : "moveTo"](across, down);
      knots.roundRect(across - 3, down - 3, 6, 6, 3);
    }
  }
  for (const [strokeStyle, lineWidth] of [
    ["#ffffff", 3.4],
    [RED, 1.7],
  ]) {
    Object.assign(pen, { strokeStyle, lineWidth, fillStyle: RED });
    pen.stroke(lines);
  }
  pen.fill(knots);

  /** @type {(corner: number[], draw: () => void) => void} */
  const on = ([x, y], draw) => {
    if (y + 1 < top || x + 1 < left || y > bottom || x > right) return;
    pen.save();
    pen.translate(x * SIDE, y * SIDE);
    draw();
    pen.restore();
  };
  for (const square of targets) on(corner(square), () => SIGNS["needs a piece of its own"](pen));

  /** @type {(corner: number[], text: string) => void} */
  const tag = (corner, text) =>
    on(corner, () => {
      pen.fillStyle = "#ffffff";
      const half = Math.min(2 + 3 * text.length, 12);
      pen.fillRect(20 - half, 28, 2 * half, 11);
      write(pen, text, 20, 34, 9, RED, 22);
    });
  for (const [square, weight] of weights)
    tag(corner(square), 200 * weight < capacity ? "<.01" : (weight / capacity).toFixed(2));
  for (const [at, amount] of amounts.entries()) {
    // Two lines may cross at their middles, so the number stands nearer to one end.
    const [first, next = first] = groups[at].slice(0, 2).map(corner);
    tag([0.62 * first[0] + 0.38 * next[0], 0.62 * first[1] + 0.38 * next[1] - 0.34], String(amount));
  }
}
