// What is drawn around a board's cells: its edges, its coordinates, and the keyboard's cell.

import { INK, SIDE, write } from "./marks.js";
import { cornerOf, letters } from "./shape.js";

/** @typedef {import("./marks.js").Pen} Pen */
/** @typedef {import("./shape.js").Shape} Shape */
/**
 * In CSS pixels: a square's side, the canvas's size, and how far the board is scrolled.
 * @typedef {{side: number, width: number, height: number, x: number, y: number}} Viewport
 */

/** The room for the coordinates, left of the board and below it. */
export const MARGIN = { left: 26, bottom: 18 };
/** About the square that a cell's marks are drawn in. */
export const HEXAGON = new Path2D("M20-6.67L43 6.67v26.66L20 46.67L-3 33.33V6.67z");

/**
 * The edges of a layer are dashed where they wrap. Twisted ones have arrows, which meet head to head.
 * @type {(pen: Pen, width: number, height: number, topology: string, ink: string) => void}
 */
const drawEdges = (pen, width, height, topology, ink) => {
  for (const [data, wraps] of /** @type {const} */ ([
    [`M0 0v${height}M${width} 0v${height}`, topology !== "flat"],
    [`M0 0h${width}M0 ${height}h${width}`, topology === "torus" || topology === "klein"],
  ])) {
    pen.setLineDash(wraps ? [7, 7] : []);
    Object.assign(pen, { strokeStyle: wraps ? INK : ink, lineWidth: wraps ? 6 : 2, lineCap: "butt", fillStyle: INK });
    pen.stroke(new Path2D(data));
  }
  pen.setLineDash([]);
  if (topology === "mobius" || topology === "klein")
    pen.fill(new Path2D(`M0 ${height / 2 - 12}l11 22H0zM${width} ${height / 2 + 12}l-11-22h11z`));
};

/** @type {(pen: Pen, board: import("./board.js").Board, cursor: number | undefined, side: number, ink: string) => void} */
export const drawFrames = (pen, { shape, topology }, cursor, side, ink) => {
  const [width, height] = [shape.columns * side, shape.rows * side];
  for (const { x, y, number, layer } of shape.hasHexagons ? [] : shape.lines) {
    // Among a great many small layers, the frames would hide the cells.
    if (number > 1 || (layer.length && width < 16)) continue;
    pen.translate(x * side, y * side);
    drawEdges(pen, width, height, topology, ink);
    if (layer.length && side >= 12) write(pen, `layer ${layer}`, width / 2, -8, 11, ink, width + side - 4);
    pen.translate(-x * side, -y * side);
  }

  if (cursor === undefined || cursor >= shape.area) return;
  const [[x, y], outline] = [cornerOf(shape, cursor), new Path2D()];
  if (shape.hasHexagons) outline.addPath(HEXAGON, { a: side / SIDE, d: side / SIDE, e: x * side, f: y * side });
  else outline.rect(x * side + 1, y * side + 1, side - 2, side - 2);
  for (const [strokeStyle, lineWidth] of /** @type {const} */ ([
    ["#ffffff", 5],
    [INK, 2.5],
  ])) {
    Object.assign(pen, { strokeStyle, lineWidth }).stroke(outline);
  }
};

/**
 * Hexagons have the numbers of their rows alone, and a box has only the names of its layers.
 * @type {(pen: Pen, shape: Shape, isNumbered: boolean, view: Viewport, ink: string) => void}
 */
export const drawCoordinates = (pen, shape, isNumbered, { side, width, height, x, y }, ink) => {
  const { form, hasHexagons, rows, columns, lines } = shape;
  /** @type {(lines: number, room: number) => number[]} */
  const labelled = (lines, room) => {
    const gap = [1, 2, 5, 10, 20, 50, 100].find((gap) => gap * side >= room) ?? 200;
    return Array.from({ length: Math.floor(lines / gap) }, (_, number) => (number + 1) * gap);
  };
  for (const row of form === "box" ? [] : labelled(rows, 15)) {
    const middle = (lines[isNumbered || hasHexagons ? row - 1 : rows - row].y + 0.5) * side - y;
    if (middle > 0 && middle < height - MARGIN.bottom)
      write(pen, String(row), MARGIN.left / 2 - 1, Math.max(middle, 6), 11, ink, MARGIN.left - 3);
  }
  if (form !== "rectangle") return;
  for (const column of labelled(columns, isNumbered && columns > 99 ? 34 : columns > 26 ? 20 : 12)) {
    const middle = MARGIN.left + (column - 0.5) * side - x;
    const text = isNumbered ? String(column) : letters(column - 1);
    if (middle > MARGIN.left && middle < width)
      write(pen, text, Math.min(middle, width - 3.6 * text.length), height - MARGIN.bottom / 2 + 1, 11, ink);
  }
};
