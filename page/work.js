// What the state needs from the library. A change of the state cancels what is no longer needed.

import { asRefusal } from "./backend/refusal.js";
import { isSameBoard, toPlacement } from "./board.js";
import { post } from "./library.js";
import { isOnlyCounted, posed } from "./question.js";
import { Search } from "./search.js";
import { refresh, state, subscribe } from "./store.js";

/** @typedef {import("./board.js").Placement} Placement */
/** @typedef {{number: number | null, faults: {message: string, squares: import("./board.js").Square[]}[], hasMore: boolean,
 *   links: import("./board.js").Square[][]}} Review */

/**
 * @type {{best?: Search, count?: Search, list?: Search, listed: Placement[], review?: Review,
 *   reviewRefusal?: import("./backend/refusal.js").Refusal}}
 * `listed` has the placements of the lists before `list`.
 */
export const work = { listed: [] };

/** @type {import("./state.js").State | undefined} The state that the work is for. */
let asked;
/** @type {AbortController | undefined} */
let reviewing;

/** @param {("best" | "count" | "list")[]} names */
function drop(...names) {
  for (const name of names) {
    work[name]?.cancel();
    work[name] = undefined;
    if (name === "list") work.listed = [];
  }
}

/** The placements of the list that have come so far. */
export const listed = () => [...work.listed, ...(work.list?.placements ?? [])];

/** Whether no more will come. */
export const isListWhole = () => work.list?.answer?.count !== undefined || work.list?.answer?.status === "infeasible";

/** The placement to show, if there is one yet. */
export const placementShown = () =>
  state.shown.placement ? listed()[state.shown.placement - 1] : work.best?.answer?.placement;

async function review() {
  const { question, board } = state;
  reviewing = new AbortController();
  const { signal } = reviewing;
  try {
    work.review = await post(
      "check",
      { posed: posed(question, board), placement: toPlacement(board.shape, board.tried) },
      signal,
    );
  } catch (error) {
    if (!signal.aborted) work.reviewRefusal = asRefusal(error);
  }
  refresh();
}

/** @param {Search} [earlier] */
function bestSearch(earlier) {
  const { question, board } = state;
  return new Search(() => ({ posed: posed(question, board, { count: isOnlyCounted(question) }) }), earlier);
}

function keepUp() {
  const { view, question, board, shown } = state;
  const isNew = !asked || question !== asked.question || !isSameBoard(board, asked.board);
  if (isNew) drop("best");
  if (isNew || shown.distinct !== asked?.shown.distinct) drop("count", "list");
  if (!shown.count) drop("count");
  if (!shown.placement) drop("list");
  if (isNew || board.tried !== asked?.board.tried || !shown.trying) {
    reviewing?.abort();
    reviewing = work.review = work.reviewRefusal = undefined;
  }
  asked = state;
  if (view !== "board") return;

  work.best ??= bestSearch();
  if (question.kind === "safe") return;
  const { distinct } = shown;
  if (shown.count && work.best.end === "done" && work.best.answer?.status === "exact") {
    work.count ??= new Search(() => ({ posed: posed(question, board, { count: true, distinct }) }));
  }
  const hasMore = !work.list || (work.list.end === "done" && work.list.placements.length > 0 && !isListWhole());
  if (shown.placement > listed().length && hasMore) {
    work.listed = listed();
    const skip = work.listed.length;
    work.list = new Search(() => ({ posed: posed(question, board, { distinct }), skip }));
  }
  if (shown.trying && !reviewing) review();
}

export function stopAll() {
  for (const search of [work.best, work.count, work.list]) search?.stop();
}

/** Takes up what was stopped or has failed, and keeps all that was found. */
export function askAgain() {
  /** @param {Search | undefined} search */
  const isCut = (search) => search?.end !== undefined && search.end !== "done";
  if (isCut(work.best)) work.best = bestSearch(work.best);
  if (isCut(work.count)) drop("count");
  if (isCut(work.list)) [work.listed, work.list] = [listed(), undefined];
  if (work.reviewRefusal) reviewing = work.reviewRefusal = undefined;
  refresh();
}

// Whatever shows the work imports it, and so hears of a change after this has.
subscribe(keepUp);
