// The controls of the board's shape, its size and its edges.

import { resized } from "./board.js";
import { byId, fill, part, say } from "./dom.js";
import { library } from "./library.js";
import { onBoard } from "./question.js";
import { allows, isWithin, shapeOf } from "./shape.js";
import { commit, state, subscribe } from "./store.js";

/** @type {Record<string, string>} The size that each form begins with. */
const USUAL = { rectangle: "8x8", triangle: "triangle:8", hexagon: "hexagon:6", box: "4x4x4" };

/** A triangle or a hexagon has its side in `rows`. A box may have several numbers in `layers`, as in 3x3. */
export const sides = ["layers", "rows", "columns"].map((id) => byId(id, HTMLInputElement));
const [layers, rows, columns] = sides;
const [form, topology] = ["form", "topology"].map((id) => byId(id, HTMLSelectElement));

/** @type {typeof state | undefined} The state that a refused size was typed in. */
let refusedIn;
/** @type {{from: Pick<import("./state.js").State, "board" | "question">, to: typeof state} | undefined} */
let resizing;

function render() {
  const { shape } = state.board;
  if (state !== refusedIn) say(part("size-error"), "");
  const texts = [shape.sides.slice(0, -2).join("x"), shape.hasHexagons ? shape.sides[0] : shape.rows, shape.columns];
  for (const [at, text] of texts.map(String).entries()) {
    // Only a new size is filled in, since someone may be typing the next.
    if (sides[at].defaultValue !== text) sides[at].value = sides[at].defaultValue = text;
  }
  [part("with-layers").hidden, part("with-columns").hidden] = [shape.form !== "box", shape.hasHexagons];
  rows.ariaLabel = rows.title = shape.hasHexagons ? "Side" : "Rows";

  fill(form, shape.form);
  fill(topology, state.board.topology);
  topology.hidden = shape.hasHexagons;
  for (const option of topology.options) option.disabled = !allows(shape, option.value);
}

/**
 * Sizes that follow each other are all cut from the board before the first, so a smaller one loses nothing.
 * @param {string} name
 */
function resize(name) {
  const isRun = resizing?.to.board === state.board && resizing.to.question === state.question;
  const from = (isRun && resizing?.from) || state;
  commit(onBoard(from, resized(from.board, shapeOf(name))));
  resizing = { from, to: state };
}

function typedName() {
  const { form, hasHexagons } = state.board.shape;
  const front = form === "box" ? layers.value.trim().split(/\s*[x×]\s*/i) : [];
  return hasHexagons
    ? `${form}:${rows.valueAsNumber}`
    : [...front, rows.valueAsNumber, columns.valueAsNumber].join("x");
}

for (const side of sides) {
  side.addEventListener("change", () => {
    const [name, { mostSide }] = [typedName(), library];
    const isValid = isWithin(name, mostSide);
    const limit =
      state.board.shape.form === "rectangle"
        ? `A side has from 1 to ${mostSide} squares here.`
        : `A board has from 1 to ${mostSide} cells across here, and ${mostSide ** 2} in all.`;
    refusedIn = state;
    say(part("size-error"), isValid ? "" : `${limit} The command takes more.`);
    if (!isValid) fill(side, side.defaultValue);
    else if (name !== state.board.shape.name) resize(name);
  });
}
for (const side of [rows, columns]) Object.assign(side, { max: library.mostSide, required: true });
form.addEventListener("change", () => {
  const before = resizing?.to.board === state.board ? resizing.from.board.shape : undefined;
  resize(before?.form === form.value ? before.name : USUAL[form.value]);
});
topology.addEventListener("change", () => commit({ board: { ...state.board, topology: topology.value } }));
subscribe(render);
