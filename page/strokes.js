// Painting, by pointer and by keyboard.

import { painted } from "./board.js";
import { part } from "./dom.js";
import { pointAt, pointer } from "./pointing.js";
import { onBoard, withRegions } from "./question.js";
import { cornerOf, indexAt, indexOf, lineOf, squareAt } from "./shape.js";
import { commit, preview, state } from "./store.js";
import { isTrying, tool } from "./tools.js";

/** @typedef {import("./board.js").Layer} Layer */
/** @typedef {import("./surface.js").Surface} Surface */

/** @type {{layers: Layer[], value: string, last: number, before: import("./board.js").Board} | undefined} */
let stroke;

/** A finger that rests for so many milliseconds begins a stroke. One that moves so many pixels first is scrolling. */
const HOLD = 400;
const SLIP = 10;

export const isPainting = () => stroke !== undefined;

/** @type {Record<string, [number, number]>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/**
 * The squares of a straight line, since a fast pointer skips some.
 * @type {(from: number, to: number, shape: import("./shape.js").Shape) => number[]}
 */
const line = (from, to, shape) => {
  const [[x, y], [toX, toY]] = [cornerOf(shape, from), cornerOf(shape, to)];
  const steps = Math.max(Math.round(Math.abs(toX - x) / shape.step), Math.round(Math.abs(toY - y)), 1);
  /** @type {(start: number, end: number, step: number) => number} */
  const along = (start, end, step) => start + ((end - start) * step) / steps + 0.501;
  return Array.from({ length: steps + 1 }, (_, step) => indexAt(shape, along(x, toX, step), along(y, toY, step)) ?? to);
};

/** @param {number} index */
function extend(index) {
  if (!stroke) return;
  const { layers, value, last, before } = stroke;
  // Its squares are those of a board that is gone.
  if (before.shape !== state.board.shape) return;
  const indices = line(last, index, state.board.shape);
  const board = layers.reduce((board, layer) => painted(board, layer, indices, value), state.board);
  stroke.last = index;
  if (board === state.board) return;
  preview(layers[0] === "regions" && value ? { board, question: withRegions(state.question) } : onBoard(state, board));
}

/**
 * @param {number} index
 * @param {"toggle" | "paint" | "erase"} manner a toggle that begins on the tool's own mark takes such marks away
 */
function begin(index, manner) {
  const { layer, value: mark } = tool();
  const value = manner === "erase" ? "" : mark?.();
  if (value === undefined) return;
  const { board } = state;
  if (value === "" || !layer) {
    stroke = { layers: isTrying() ? ["tried"] : ["cells", "targets", "regions"], value, last: index, before: board };
  } else {
    const isUndoing = manner === "toggle" && board[layer][index] === value;
    stroke = { layers: [layer], value: isUndoing ? "" : value, last: index, before: board };
  }
  extend(index);
}

function finish() {
  if (stroke && stroke.before !== state.board) commit({});
  stroke = undefined;
}

/** Where the keyboard goes on from. */
let cursor = 0;

/**
 * @param {Surface} surface
 * @param {PointerEvent} event
 */
function press(surface, event) {
  const index = surface.squareUnder(event);
  const manner = event.button === 2 ? "erase" : "toggle";
  if (index === undefined) return;

  // A size that was typed counts from now. Else it would arrive in mid-stroke, when its field loses the focus.
  const seen = state.board.shape;
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  const { shape } = state.board;
  if (shape !== seen) {
    // On a rectangle the rank stays, and elsewhere the cell's numbers do.
    const square = squareAt(seen, index);
    if (shape.form === "rectangle") square[0] += shape.rows - seen.rows;
    const same = shape.sides.length === seen.sides.length ? indexOf(shape, square) : -1;
    if (same < 0) return;
    begin(same, manner);
    return finish();
  }

  cursor = index;
  pointAt(index, false);
  begin(index, manner);
}

/** @param {Surface} surface */
function listenToPointers(surface) {
  const { canvas } = surface;
  /** @type {{down: PointerEvent, timer: ReturnType<typeof setTimeout>} | undefined} It may yet be a swipe or a pinch. */
  let touch;
  /** @param {boolean} paints */
  const decide = (paints) => {
    clearTimeout(touch?.timer);
    if (touch && paints) press(surface, touch.down);
    touch = undefined;
  };

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    decide(false);
    if (!event.isPrimary || event.button === 1) return;
    canvas.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse") press(surface, event);
    else touch = { down: event, timer: setTimeout(decide, HOLD, true) };
  });
  canvas.addEventListener("pointermove", (event) => {
    if (touch && Math.hypot(event.x - touch.down.x, event.y - touch.down.y) > SLIP) decide(false);
    if (!event.isPrimary || (event.pointerType === "touch" && !stroke)) return;
    const index = surface.squareUnder(event);
    // A stroke that comes back from outside goes on where it enters.
    if (stroke && index !== undefined && pointer.index === undefined) stroke.last = index;
    pointAt(index, false);
    if (index !== undefined) extend(index);
  });
  canvas.addEventListener("touchmove", (event) => stroke && event.preventDefault(), { passive: false });
  canvas.addEventListener("pointerup", () => decide(true));
  canvas.addEventListener("pointercancel", () => decide(false));
  canvas.addEventListener("lostpointercapture", finish);
  canvas.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType === "mouse" && !pointer.isByKeyboard) pointAt(undefined, false);
  });
}

/** @param {Surface} surface */
export function listen(surface) {
  listenToPointers(surface);
  listenToKeys(surface);
}

/** @param {Surface} surface */
function listenToKeys(surface) {
  const element = part("surface");
  /** @param {number} index */
  const moveTo = (index) => {
    cursor = Math.min(index, state.board.cells.length - 1);
    pointAt(cursor, true);
    surface.reveal(cursor);
  };
  element.addEventListener("focus", () => element.matches(":focus-visible") && moveTo(cursor));
  element.addEventListener("blur", () => {
    finish();
    if (pointer.isByKeyboard) pointAt(undefined, false);
  });
  element.addEventListener("keyup", ({ key }) => key === "Shift" && finish());
  element.addEventListener("keydown", (event) => {
    const { key, shiftKey, repeat } = event;
    const isErasing = key === "Delete" || key === "Backspace";
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      !(key in MOVES || isErasing || key === " " || key === "Enter")
    )
      return;
    event.preventDefault();
    moveTo(cursor);
    if (key in MOVES) {
      const [{ shape }, [dy, dx]] = [state.board, MOVES[key]];
      /** @type {(at: number, length: number) => number} */
      const within = (at, length) => Math.max(0, Math.min(at, length - 1));
      const number = lineOf(shape, cursor);
      const [own, next] = [number, within(number + dy, shape.lines.length)].map((number) => shape.lines[number]);
      // Between hexagons, straight down goes left and right by turns.
      const shift = (dy > 0 === (own.number % 2 === 0) ? Math.floor : Math.ceil)((next.length - own.length) / 2);
      if (shiftKey && !stroke) begin(cursor, "paint");
      const [from, to] = [own, next].map(({ layer }) => String(layer));
      moveTo(next.start + within(cursor - own.start + shift + dx, next.length));
      if (stroke && from !== to) stroke.last = cursor;
      extend(cursor);
    } else if (!repeat) {
      finish();
      begin(cursor, isErasing ? "erase" : "toggle");
      finish();
    }
  });
}
