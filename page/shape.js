// The cells of a board: their names, their indices, and where they are drawn. Lengths are in the height of a row.

/**
 * Numbers from 1: a row from the top and a place in it, and in a box the layer's before them.
 * @typedef {number[]} Square
 */
/**
 * `start` is the index of its first cell, and `x` and `y` are that cell's top left.
 * @typedef {{start: number, length: number, x: number, y: number, number: number, layer: number[]}} Row
 */
/**
 * @typedef {object} Shape
 * @property {string} name as the command writes it
 * @property {string} form "rectangle", "box", "triangle" or "hexagon"
 * @property {number[]} sides the numbers in its name
 * @property {boolean} hasHexagons
 * @property {number} area
 * @property {number} rows of a layer
 * @property {number} columns the length of the longest row
 * @property {Row[]} lines the rows of all layers
 * @property {number} step the width of a cell
 * @property {number} width
 * @property {number} height
 */

const HEXAGON_WIDTH = 1.15;
/** How far a hexagon's corner reaches above its row. */
const TIP = 0.175;

/** @param {string} name */
function measure(name) {
  const [, hexagons, numbers] = /^(?:(triangle|hexagon):)?([1-9]\d*(?:x[1-9]\d*){0,5})$/.exec(name) ?? [];
  const sides = numbers?.split("x").map(Number) ?? [];
  if (!sides.length || (sides.length === 1) !== Boolean(hexagons)) return undefined;
  const [side] = sides;
  if (hexagons === "triangle")
    return { form: hexagons, sides, rows: side, columns: side, area: (side * (side + 1)) / 2 };
  if (hexagons)
    return { form: hexagons, sides, rows: 2 * side - 1, columns: 2 * side - 1, area: 3 * side * (side - 1) + 1 };
  const [rows, columns] = sides.slice(-2);
  return { form: sides.length > 2 ? "box" : "rectangle", sides, rows, columns, area: sides.reduce((a, b) => a * b) };
}

/**
 * Whether it names a shape with no longer a side, and no more cells than a square of that side.
 * @type {(name: string, side: number) => boolean}
 */
export const isWithin = (name, side) => {
  const size = measure(name);
  return size !== undefined && Math.max(size.rows, ...size.sides) <= side && size.area <= side * side;
};

/** @type {Map<string, Shape>} */
const known = new Map();

/**
 * The same object for the same name. The layers of a box lie side by side, each below a line for its name.
 * @param {string} name
 * @returns {Shape}
 */
export function shapeOf(name) {
  const [shape, size] = [known.get(name), measure(name)];
  if (shape) return shape;
  if (!size) throw new Error("its board has no shape that is known");
  const { form, sides, rows, columns } = size;
  const [hasHexagons, front] = [sides.length === 1, sides.slice(0, -2)];
  const layers = front.reduce((a, b) => a * b, 1);
  const down = Math.ceil(layers / Math.ceil(Math.sqrt((layers * (rows + 1)) / (columns + 1))));
  const across = Math.ceil(layers / down);
  const [step, top] = hasHexagons ? [HEXAGON_WIDTH, TIP] : [1, form === "box" ? 1 : 0];

  /** @type {Row[]} */
  const lines = [];
  for (let at = 0, start = 0; at < layers; at++) {
    const layer = front.map(
      (side, axis) => (Math.floor(at / front.slice(axis + 1).reduce((a, b) => a * b, 1)) % side) + 1,
    );
    for (let number = 1; number <= rows; number++) {
      const length = hasHexagons ? columns - Math.abs(sides[0] - number) : columns;
      const x = (at % across) * (columns + 1) + (step * (columns - length)) / 2;
      lines.push({ start, length, x, y: Math.floor(at / across) * (rows + 1) + top + number - 1, number, layer });
      start += length;
    }
  }
  const width = (across - 1) * (columns + 1) + step * columns;
  const height = (down - 1) * (rows + 1) + top + rows + (hasHexagons ? TIP : 0);
  known.set(name, { ...size, name, hasHexagons, lines, step, width, height });
  return shapeOf(name);
}

/**
 * The number, among all `lines`, of the one that holds a cell.
 * @type {(shape: Shape, index: number) => number}
 */
export const lineOf = ({ hasHexagons, columns, lines }, index) =>
  hasHexagons ? lines.findLastIndex(({ start }) => start <= index) : Math.floor(index / columns);

/** @type {(shape: Shape, index: number) => Square} */
export const squareAt = (shape, index) => {
  const { start, number, layer } = shape.lines[lineOf(shape, index)];
  return [...layer, number, index - start + 1];
};

/**
 * -1 if the shape has no such cell.
 * @type {(shape: Shape, square: Square) => number}
 */
export const indexOf = ({ sides, rows, lines }, square) => {
  const last = square.length - 1;
  let layer = 0;
  for (let axis = 0; axis < last - 1; axis++) {
    if (square[axis] > sides[axis]) return -1;
    layer = layer * sides[axis] + square[axis] - 1;
  }
  const line = square[last - 1] <= rows ? lines[layer * rows + square[last - 1] - 1] : undefined;
  return line && square[last] <= line.length ? line.start + square[last] - 1 : -1;
};

/**
 * The letters of a file, from 0: a to z, then aa.
 * @type {(number: number) => string}
 */
export const letters = (number) =>
  (number < 26 ? "" : letters(Math.floor(number / 26) - 1)) + String.fromCharCode(97 + (number % 26));

/** @type {(shape: Shape, index: number) => string} */
export const nameAt = (shape, index) => {
  const square = squareAt(shape, index);
  return shape.form === "rectangle" ? `${letters(square[1] - 1)}${shape.rows + 1 - square[0]}` : square.join(",");
};

/**
 * The top left of the square that a cell's marks are drawn in.
 * @type {(shape: Shape, index: number) => [number, number]}
 */
export const cornerOf = (shape, index) => {
  const { start, x, y } = shape.lines[lineOf(shape, index)];
  return [x + (index - start + 0.5) * shape.step - 0.5, y];
};

/**
 * The cell that is drawn at a point, if there is one.
 * @type {(shape: Shape, x: number, y: number) => number | undefined}
 */
export const indexAt = (shape, x, y) => {
  let [found, nearest] = /** @type {[number | undefined, number]} */ ([undefined, Infinity]);
  for (const line of shape.lines) {
    const place = Math.floor((x - line.x) / shape.step);
    const [across, down] = [Math.abs(x - line.x - (place + 0.5) * shape.step), Math.abs(y - line.y - 0.5)];
    // A hexagon's upper and lower edges slope.
    const reach = shape.hasHexagons ? 0.5 + TIP * (1 - (4 * across) / shape.step) : 0.5;
    if (place >= 0 && place < line.length && down <= reach && down < nearest)
      [found, nearest] = [line.start + place, down];
  }
  return found;
};

/**
 * Which of the board's colors a cell has, as in pictures. 0 is the lightest.
 * @type {(shape: Shape, line: Row, place: number) => number}
 */
export const colorOf = ({ hasHexagons, sides, rows }, { number, layer }, place) =>
  hasHexagons
    ? (Math.max(0, sides[0] - number) + place + 2 * (number - 1)) % 3
    : layer.reduce((sum, at) => sum + at - 1, rows + number - 1 + place) % 2;

/**
 * Whether a shape can have this topology.
 * @type {(shape: Shape, topology: string) => boolean}
 */
export const allows = ({ form }, topology) =>
  topology === "flat" || form === "rectangle" || (form === "box" && topology === "torus");
