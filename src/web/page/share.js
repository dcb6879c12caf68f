// Copying the question, and downloading its picture or its JSON.

import { toPlacement } from "./board.js";
import { asCommand, asPython } from "./code.js";
import { byId, make, part, say } from "./dom.js";
import { posed } from "./question.js";
import { asRefusal, postForFile, Refusal } from "./server.js";
import { state, subscribe } from "./store.js";
import { isTrying } from "./tools.js";
import { placementShown, work } from "./work.js";

const copyText = byId("copy-text", HTMLTextAreaElement);
/** @type {import("./state.js").State | undefined} */
let copiedFrom;

/** @param {string} form */
async function copy(form) {
  const from = state;
  const text = form === "link" ? location.href : await (form === "command" ? asCommand : asPython)(from);
  [copiedFrom, copyText.value, part("copied").hidden] = [from, text, false];
  copyText.rows = Math.min(10, text.split("\n").length + 2);
  const isCopied = await navigator.clipboard.writeText(text).then(
    () => true,
    () => false,
  );
  say(part("copy-status"), isCopied ? "Copied." : "The browser would not copy it, so it is selected for you.");
  if (!isCopied) copyText.select();
}

/** @param {string} name */
function picture(name) {
  const [{ question, board, shown }, { best }] = [state, work];
  const placement = isTrying() ? toPlacement(board, board.tried) : shown.placement ? placementShown() : undefined;
  if (!placement && !best?.json) throw new Refusal("There is no answer to draw yet.");
  return postForFile("picture", {
    shown: placement ? { tried: { posed: posed(question, board), placement } } : { answer: best?.json },
    name,
    print: byId("print", HTMLInputElement).checked,
    certificate: !placement && shown.certificate && Boolean(best?.reason),
  });
}

function json() {
  const text = work.count?.answer?.count ? work.count.json : work.best?.json;
  if (!text) throw new Refusal("There is no answer to save yet.");
  return new Blob([`${text}\n`], { type: "application/json" });
}

/** @param {string} format */
async function save(format) {
  const name = `${state.question.kind}-${state.board.rows}x${state.board.columns}.${format}`;
  const href = URL.createObjectURL(format === "json" ? json() : await picture(name));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

for (const button of part("share").querySelectorAll("button")) {
  const { copy: form, save: format = "" } = button.dataset;
  button.addEventListener("click", () => {
    say(part("share-error"), "");
    (form ? copy(form) : save(format)).catch((error) => say(part("share-error"), asRefusal(error).message));
  });
}
subscribe(() => {
  if (state !== copiedFrom) part("copied").hidden = true;
});
