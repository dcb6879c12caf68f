// The board with its answer on it, its key, and the controls below it.

import { emptyBoard, indexOf, resized, toLayer } from "./board.js";
import { byId, enable, fill, onPress, part, say, takesText } from "./dom.js";
import { showKey } from "./key.js";
import { library } from "./library.js";
import { attackedIn, describe, pointer } from "./pointing.js";
import { onBoard } from "./question.js";
import { links } from "./search.js";
import { canRedo, canUndo, commit, redo, refresh, state, subscribe, undo } from "./store.js";
import { isPainting, listen } from "./strokes.js";
import { Surface } from "./surface.js";
import { isTrying } from "./tools.js";
import { placementShown, work } from "./work.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./board.js").Square} Square */

const surface = new Surface("surface", "zoom", refresh);
const sides = [byId("rows", HTMLInputElement), byId("columns", HTMLInputElement)];
const topology = byId("topology", HTMLSelectElement);

/** @type {WeakMap<object, any>} */
const converted = new WeakMap();

/**
 * Converts each part of an answer once, since the page is drawn far more often than it gets one.
 * @type {<T extends object, U>(from: T | undefined, convert: (from: T) => U) => U | undefined}
 */
const once = (from, convert) => {
  if (from && !converted.has(from)) converted.set(from, convert(from));
  return from && converted.get(from);
};

/** @param {Square[] | undefined} squares */
const indices = (squares) => once(squares, (squares) => new Set(squares.map((square) => indexOf(state.board, square))));

/** @type {Scene | undefined} */
let last;

/** @returns {Scene} */
function sceneNow() {
  const [{ board, shown }, { best, review }] = [state, work];
  const [reserved, weights] = [indices(best?.reserved), best?.weights ?? undefined];
  if (isTrying())
    return {
      board,
      reserved,
      weights,
      placed: board.tried,
      links: review?.links,
      faults: once(review, ({ faults }) => faults.map(({ squares }) => squares)),
    };
  const placement = placementShown();
  const placed = once(placement, (placement) => toLayer(board, placement));
  const safe = indices(best?.answer?.squares);
  const isAwaited = shown.placement ? !work.list?.end : !best?.end;
  // The last answer fades until the next is there, so that the board does not flicker.
  if (!placed && !safe && isAwaited && last?.board.rows === board.rows && last.board.columns === board.columns) {
    return {
      board,
      reserved: last.reserved,
      weights: last.weights,
      placed: last.placed,
      safe: last.safe,
      isStale: true,
    };
  }
  const evidence = shown.certificate ? best?.answer?.evidence : undefined;
  return { board, reserved, weights, placed, links: placement && links.get(placement), safe, evidence };
}

/** @type {typeof state | undefined} The state that a refused size was typed in. */
let refusedIn;

function render() {
  if (state.view !== "board") return;
  const scene = sceneNow();
  last = scene;
  const shown = { ...scene, attacked: attackedIn(scene), cursor: pointer.isByKeyboard ? pointer.index : undefined };
  surface.show(shown);
  showKey(part("key"), scene, surface.isDetailed);
  say(part("pointed"), describe(shown));
  if (state !== refusedIn) say(part("size-error"), "");

  const { board } = state;
  for (const [at, length] of [board.rows, board.columns].map(String).entries()) {
    // Only a new size is filled in, since someone may be typing the next.
    if (sides[at].defaultValue !== length) sides[at].value = sides[at].defaultValue = length;
  }
  fill(topology, board.topology);
  enable("undo", canUndo());
  enable("redo", canRedo());
}

/** @type {{from: Pick<import("./state.js").State, "board" | "question">, to: typeof state} | undefined} */
let resizing;

/** Sizes that follow each other are all cut from the board before the first, so a smaller one loses nothing. */
function resize() {
  const isRun = resizing?.to.board === state.board && resizing.to.question === state.question;
  const from = (isRun && resizing?.from) || state;
  commit(onBoard(from, resized(from.board, sides[0].valueAsNumber, sides[1].valueAsNumber)));
  resizing = { from, to: state };
}

for (const side of sides) {
  Object.assign(side, { max: library.mostSide, required: true });
  side.addEventListener("change", () => {
    const isValid = side.validity.valid;
    refusedIn = state;
    say(
      part("size-error"),
      isValid ? "" : `A side has from 1 to ${library.mostSide} squares here. The command takes more.`,
    );
    if (!isValid) fill(side, side.defaultValue);
    else if (side.value !== side.defaultValue) resize();
  });
}
topology.addEventListener("change", () => commit({ board: { ...state.board, topology: topology.value } }));
onPress("undo", undo);
onPress("redo", redo);
onPress("clear", () => {
  const { board } = state;
  const empty = emptyBoard(board.rows, board.columns, board.topology);
  commit(isTrying() ? { board: { ...board, tried: empty.tried } } : onBoard(state, empty));
});
addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  // The browser's own undo would bring back a size, but not the pieces.
  const side = sides.find((side) => side === event.target);
  if (
    !(event.ctrlKey || event.metaKey) ||
    (takesText(event.target) && !side) ||
    state.view !== "board" ||
    document.querySelector("dialog[open]") ||
    !["z", "y"].includes(key)
  )
    return;
  event.preventDefault();
  if (isPainting()) return;
  if (side && side.value !== side.defaultValue) side.value = side.defaultValue;
  else (key === "y" || event.shiftKey ? redo : undo)();
});
listen(surface);
subscribe(render);
