// The gallery's cards. Each is a link to a whole state.

import { toAddress } from "./address.js";
import { asRefusal } from "./backend/refusal.js";
import { emptyBoard } from "./board.js";
import { PROBLEMS, PUZZLES } from "./catalogue.js";
import { make, part } from "./dom.js";
import { example } from "./library.js";
import { drawCell, icon, SIGNS } from "./marks.js";
import { readBoard, readRegions } from "./reading.js";
import { shapeOf } from "./shape.js";
import { firstState } from "./state.js";
import { notify, state, subscribe } from "./store.js";

/** @typedef {import("./state.js").State} State */

/** @type {{link: HTMLAnchorElement, changes: Partial<State>}[] | undefined} */
let cards;

/**
 * @param {string} title
 * @param {string} text
 * @param {(pen: import("./marks.js").Pen) => void} draw
 * @param {Partial<State>} changes
 */
function card(title, text, draw, changes) {
  const words = make("div", {}, make("strong", {}, title), make("p", { class: "quiet" }, text));
  return { link: make("a", { class: "card" }, icon(draw), words), changes };
}

/** @param {[string, import("./catalogue.js").Problem]} entry */
async function problemCard([problem, { title, source, text, piece }]) {
  const contest = { problem, input: await example(`${problem}.in`), output: "", number: 0 };
  const cell = { qkp: "pawn", queenbl: "black:king" }[problem] ?? piece;
  return card(title, `${text} (${source})`, (pen) => drawCell(pen, cell), { view: "contest", contest });
}

/** @param {import("./catalogue.js").Puzzle} puzzle */
async function puzzleCard({ title, text, side = 8, regions, clues, kind = "pack", army, quotas = [], rules = {} }) {
  let board = emptyBoard(shapeOf(`${side}x${side}`));
  if (regions) board = (await readRegions(await example(regions))).board;
  if (clues) board = (await readBoard(await example(clues), "", true)).board;
  const { piece, color } = army[army.length - 1];
  /** @param {import("./marks.js").Pen} pen */
  const draw = (pen) =>
    regions ? SIGNS.region(pen) : drawCell(pen, clues ? "clue:2" : color === "black" ? `black:${piece}` : piece);
  return card(title, text, draw, {
    view: "board",
    board,
    question: { kind, army, quotas, rules },
    shown: firstState().shown,
  });
}

async function load() {
  cards = [];
  try {
    const [problems, puzzles] = await Promise.all([
      Promise.all(Object.entries(PROBLEMS).map(problemCard)),
      Promise.all(PUZZLES.map(puzzleCard)),
    ]);
    cards = [...problems, ...puzzles];
    render();
    part("problems").replaceChildren(...problems.map(({ link }) => make("li", {}, link)));
    part("puzzles").replaceChildren(...puzzles.map(({ link }) => make("li", {}, link)));
  } catch (error) {
    cards = undefined;
    notify(asRefusal(error).message);
  }
}

function render() {
  if (state.view !== "gallery") return;
  if (!cards) load();
  for (const { link, changes } of cards ?? []) link.href = toAddress({ ...state, ...changes });
}

subscribe(render);
