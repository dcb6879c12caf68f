// A certificate, laid over the board.

import { RED, SIDE, SIGNS, write } from "./marks.js";

/** @typedef {import("./marks.js").Pen} Pen */
/** @typedef {import("./board.js").Square} Square */

/**
 * @param {Pen} pen
 * @param {import("./search.js").Evidence} evidence
 * @param {number[]} view the top, left, bottom and right of what is in view, in squares
 */
export function drawCertificate(
  pen,
  { groups = [], amounts = [], targets = [], weights = [], capacity = 1 },
  [top, left, bottom, right],
) {
  const [lines, knots] = [new Path2D(), new Path2D()];
  for (const squares of groups) {
    const [rows, columns] = [0, 1].map((axis) => squares.map((square) => square[axis]));
    const [y, x] = [Math.min(...rows) - 1, Math.min(...columns) - 1];
    const [height, width] = [Math.max(...rows) - y, Math.max(...columns) - x];
    if (y > bottom || x > right || y + height < top || x + width < left) continue;
    if (width * height === squares.length) {
      lines.roundRect(x * SIDE + 3, y * SIDE + 3, width * SIDE - 6, height * SIDE - 6, 6);
      continue;
    }
    for (const [at, [row, column]] of squares.entries()) {
      const [across, down] = [(column - 0.5) * SIDE, (row - 0.5) * SIDE];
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

  /** @type {(square: Square, draw: () => void) => void} */
  const on = ([row, column], draw) => {
    if (row < top || column < left || row > bottom + 1 || column > right + 1) return;
    pen.save();
    pen.translate((column - 1) * SIDE, (row - 1) * SIDE);
    draw();
    pen.restore();
  };
  for (const square of targets) on(square, () => SIGNS["needs a piece of its own"](pen));

  /** @type {(square: Square, text: string) => void} */
  const tag = (square, text) =>
    on(square, () => {
      pen.fillStyle = "#ffffff";
      const half = Math.min(2 + 3 * text.length, 12);
      pen.fillRect(20 - half, 28, 2 * half, 11);
      write(pen, text, 20, 34, 9, RED, 22);
    });
  for (const [square, weight] of weights)
    tag(square, 200 * weight < capacity ? "<.01" : (weight / capacity).toFixed(2));
  for (const [at, amount] of amounts.entries()) {
    // Two lines may cross at their middles, so the number stands nearer to one end.
    const [first, next = first] = groups[at];
    tag([0.62 * first[0] + 0.38 * next[0] - 0.34, 0.62 * first[1] + 0.38 * next[1]], String(amount));
  }
}
