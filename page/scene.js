// A board with all that is laid over it, drawn on a canvas. Only the squares in view are drawn.

import { indexOf, isTerrain, letters } from "./board.js";
import { drawCertificate } from "./certificate.js";
import { make } from "./dom.js";
import {
  DARK,
  drawCell,
  drawNew,
  drawWeight,
  INK,
  LIGHT,
  NEW,
  penFor,
  RED,
  SIDE,
  SIGNS,
  stamp,
  tint,
  write,
} from "./marks.js";

/** @typedef {import("./marks.js").Pen} Pen */
/** @typedef {import("./board.js").Square} Square */
/**
 * The sets hold indices of squares.
 * @typedef {object} Scene
 * @property {import("./board.js").Board} board
 * @property {string[]} [placed] a layer of new pieces
 * @property {boolean} [isStale] whether those are the answer to the board before the last edit
 * @property {Pick<Set<number>, "has" | "size">} [safe]
 * @property {Set<number>} [reserved]
 * @property {Set<number>} [attacked]
 * @property {number[][]} [weights] by rows
 * @property {Square[][]} [links]
 * @property {Square[][]} [faults]
 * @property {import("./search.js").Evidence} [evidence]
 * @property {number} [cursor]
 * @property {boolean} [isNumbered] whether rows and columns are numbered as in contests
 */
/**
 * In CSS pixels: a square's side, the canvas's size, and how far the board is scrolled.
 * @typedef {{side: number, width: number, height: number, x: number, y: number}} Viewport
 */

/** The room for the coordinates, left of the board and below it. */
export const MARGIN = { left: 26, bottom: 18 };
/** Smaller squares are flat colors, which differ in brightness. */
export const LEAST_DETAILED = 10;

/** @type {Record<string, string>} */
const FLAT = {
  hole: "#ffffff",
  wall: "#000000",
  "fixed piece": "#ff5a4d",
  "new piece": NEW,
  "new black piece": "#63b3ff",
  "new wall": "#2a1a5e",
  safe: "#1b7a3d",
  target: "#e8a33d",
  attacked: "#7d1d14",
  fault: "#ff00c8",
  "no new piece": "#b5ab98",
  open: "#dccfb4",
};
/** As with larger squares, a hole has the color of the page. */
const FLAT_IN_THE_DARK = { ...FLAT, hole: "#000000", wall: "#77777d", "new piece": "#2a72d4" };

export const darkness = matchMedia("(prefers-color-scheme: dark)");

/** @type {() => Record<string, string>} */
export const flatColors = () => (darkness.matches ? FLAT_IN_THE_DARK : FLAT);

/** @param {Scene} scene */
const faulty = ({ board, faults = [] }) => new Set(faults.flat().map((square) => indexOf(board, square)));

/** @param {string} key */
const newMeaning = (key) => (key === "wall" ? "new wall" : key.startsWith("black:") ? "new black piece" : "new piece");

/**
 * What stands out most on a square that has only one color.
 * @param {Scene} scene
 * @param {number} at
 */
function flatMeaning({ board, placed, safe, attacked, reserved }, at) {
  const cell = board.cells[at];
  if (attacked?.has(at)) return "attacked";
  if (cell) return cell === "hole" ? cell : isTerrain(cell) ? "wall" : "fixed piece";
  if (placed?.[at]) return newMeaning(placed[at]);
  return safe?.has(at) ? "safe" : board.targets[at] || (reserved?.has(at) ? "no new piece" : "open");
}

const flatImage = make("canvas");
/** @type {Map<string, number>} Each color's red, green, blue and alpha, as one number. */
const pixels = new Map();

/** @type {(pen: Pen, scene: Scene) => void} */
const drawFlat = (pen, scene) => {
  const { rows, columns, regions } = scene.board;
  const [image, faults, colors] = [new ImageData(columns, rows), faulty(scene), flatColors()];
  const bytes = new DataView(image.data.buffer);
  for (let at = 0; at < rows * columns; at++) {
    const meaning = faults.has(at) ? "fault" : flatMeaning(scene, at);
    const color = meaning === "open" && regions[at] ? tint(regions[at]) : colors[meaning];
    const pixel = pixels.get(color) ?? Number.parseInt(`${color.slice(1)}ff`, 16);
    pixels.set(color, pixel);
    bytes.setUint32(4 * at, pixel);
  }
  [flatImage.width, flatImage.height] = [columns, rows];
  penFor(flatImage).putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = pen.getTransform().a * SIDE < 1;
  pen.drawImage(flatImage, 0, 0, columns * SIDE, rows * SIDE);
};

/**
 * The sides on which a square's region ends, and the label if the square is a top left corner of it.
 * @type {(pen: Pen, board: Scene["board"], at: number) => void}
 */
const drawRegionEdges = (pen, { columns, regions }, at) => {
  const [own, x] = [regions[at], at % columns];
  const [above, before] = [regions[at - columns] ?? "", x > 0 ? regions[at - 1] : ""];
  for (const [other, dx, dy] of /** @type {const} */ ([
    [above, SIDE, 0],
    [before, 0, SIDE],
  ])) {
    if (!own && !other) continue;
    Object.assign(
      pen,
      own === other ? { strokeStyle: "#8f8f8f", lineWidth: 0.5 } : { strokeStyle: INK, lineWidth: 2.4 },
    );
    pen.beginPath();
    pen.moveTo(0, 0);
    pen.lineTo(dx, dy);
    pen.stroke();
  }
  if (own && own !== above && own !== before) write(pen, own, 4 + 3 * own.length, 7.5, 9, INK);
};

/** @type {(scene: Scene, at: number) => number | undefined} */
export const weightAt = ({ board, weights }, at) => weights?.[Math.floor(at / board.columns)]?.[at % board.columns];

/** @type {(pen: Pen, pairs: Square[][], strokeStyle: string) => void} */
const join = (pen, pairs, strokeStyle) => {
  Object.assign(pen, { strokeStyle, lineWidth: 3 });
  pen.beginPath();
  for (const [from, to] of pairs) {
    pen.moveTo((from[1] - 0.5) * SIDE, (from[0] - 0.5) * SIDE);
    pen.lineTo((to[1] - 0.5) * SIDE, (to[0] - 0.5) * SIDE);
  }
  pen.stroke();
};

/** @type {(pen: Pen, scene: Scene, view: Viewport) => void} */
const drawSquares = (pen, scene, { side, width, height, x: left, y: top }) => {
  const { board, placed, safe, reserved, attacked } = scene;
  const [frame, faults] = [pen.getTransform(), faulty(scene)];
  const sharpness = Math.round(side * devicePixelRatio);
  /** @param {string} name */
  const sign = (name) => stamp(pen, sharpness, name, SIGNS[name]);
  /** @param {(at: number, isDark: boolean) => void} draw */
  const each = (draw) => {
    for (let y = Math.floor(top / side); y < Math.min(board.rows, (top + height) / side); y++) {
      for (let x = Math.floor(left / side); x < Math.min(board.columns, (left + width) / side); x++) {
        pen.setTransform(frame.a, 0, 0, frame.d, frame.e + x * SIDE * frame.a, frame.f + y * SIDE * frame.d);
        draw(y * board.columns + x, (board.rows - y + x) % 2 === 1);
      }
    }
    pen.setTransform(frame);
  };
  each((at, isDark) => {
    const cell = board.cells[at];
    pen.fillStyle = board.regions[at] ? tint(board.regions[at]) : isDark ? DARK : LIGHT;
    if (cell !== "hole") pen.fillRect(0, 0, SIDE, SIDE);
    if (reserved?.has(at) && !cell) sign("no new piece");
    if (board.targets[at]) sign("target");
    if (cell) stamp(pen, sharpness, `cell ${cell}`, (pen) => drawCell(pen, cell));
  });
  join(pen, scene.links ?? [], NEW);
  each((at) => {
    if (board.cells[at]) return;
    pen.globalAlpha = scene.isStale ? 0.3 : 1;
    if (placed?.[at]) stamp(pen, sharpness, `new ${placed[at]}`, (pen) => drawNew(pen, placed[at]));
    if (safe?.has(at)) sign("safe");
    pen.globalAlpha = 1;
    const weight = weightAt(scene, at);
    if (weight !== undefined) drawWeight(pen, weight);
  });
  if (board.regions.some(Boolean)) each((at) => drawRegionEdges(pen, board, at));
  if (scene.evidence)
    drawCertificate(pen, scene.evidence, [top / side, left / side, (top + height) / side, (left + width) / side]);
  join(pen, scene.faults?.filter((squares) => squares.length === 2) ?? [], RED);
  each((at) => {
    if (attacked?.has(at)) sign(board.cells[at] || placed?.[at] ? "attacked piece" : "attacked");
    if (faults.has(at)) sign("fault");
  });
};

/**
 * The board's edges, dashed where they wrap, and the keyboard's square.
 * @type {(pen: Pen, scene: Scene, side: number, ink: string) => void}
 */
const drawFrames = (pen, { board: { rows, columns, topology }, cursor }, side, ink) => {
  const [width, height] = [columns * side, rows * side];
  for (const [data, wraps] of /** @type {const} */ ([
    [`M0 0v${height}M${width} 0v${height}`, topology !== "flat"],
    [`M0 0h${width}M0 ${height}h${width}`, topology === "torus"],
  ])) {
    pen.setLineDash(wraps ? [7, 7] : []);
    Object.assign(pen, { strokeStyle: wraps ? INK : ink, lineWidth: wraps ? 6 : 2, lineCap: "butt" });
    pen.stroke(new Path2D(data));
  }
  pen.setLineDash([]);
  if (cursor === undefined) return;
  for (const [color, lineWidth] of /** @type {const} */ ([
    ["#ffffff", 5],
    [INK, 2.5],
  ])) {
    Object.assign(pen, { strokeStyle: color, lineWidth });
    pen.strokeRect((cursor % columns) * side + 1, Math.floor(cursor / columns) * side + 1, side - 2, side - 2);
  }
};

/** @type {(pen: Pen, scene: Scene, view: Viewport, ink: string) => void} */
const drawCoordinates = (pen, { board: { rows, columns }, isNumbered }, { side, width, height, x, y }, ink) => {
  /** @type {(lines: number, room: number) => number[]} */
  const labelled = (lines, room) => {
    const gap = [1, 2, 5, 10, 20, 50, 100].find((gap) => gap * side >= room) ?? 200;
    return Array.from({ length: Math.floor(lines / gap) }, (_, number) => (number + 1) * gap);
  };
  for (const row of labelled(rows, 15)) {
    const middle = ((isNumbered ? row : rows + 1 - row) - 0.5) * side - y;
    if (middle > 0 && middle < height - MARGIN.bottom)
      write(pen, String(row), MARGIN.left / 2 - 1, Math.max(middle, 6), 11, ink, MARGIN.left - 3);
  }
  for (const column of labelled(columns, isNumbered && columns > 99 ? 34 : columns > 26 ? 20 : 12)) {
    const middle = MARGIN.left + (column - 0.5) * side - x;
    const text = isNumbered ? String(column) : letters(column - 1);
    if (middle > MARGIN.left && middle < width)
      write(pen, text, Math.min(middle, width - 3.6 * text.length), height - MARGIN.bottom / 2 + 1, 11, ink);
  }
};

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {Viewport} view
 */
export function drawScene(canvas, scene, view) {
  const { side, width, height, x, y } = view;
  [canvas.width, canvas.height] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  const [pen, ink] = [penFor(canvas), getComputedStyle(canvas).color];
  pen.scale(devicePixelRatio, devicePixelRatio);
  drawCoordinates(pen, scene, view, ink);
  pen.rect(MARGIN.left, 0, width - MARGIN.left, height - MARGIN.bottom);
  pen.clip();
  pen.translate(MARGIN.left - x, -y);
  pen.save();
  pen.scale(side / SIDE, side / SIDE);
  if (side < LEAST_DETAILED) drawFlat(pen, scene);
  else drawSquares(pen, scene, view);
  pen.restore();
  drawFrames(pen, scene, side, ink);
}

/**
 * The meanings that a scene of flat colors shows.
 * @param {Scene} scene
 */
export function flatMeanings(scene) {
  const meanings = new Set(scene.board.cells.map((_, at) => flatMeaning(scene, at)));
  if (scene.faults?.length) meanings.add("fault");
  return Object.keys(FLAT).filter((meaning) => meanings.has(meaning));
}
