// Starts the page, and switches between its views.

import { toAddress } from "./address.js";
import { byId, part } from "./dom.js";
import { VIEWS } from "./state.js";
import { refresh, state, subscribe } from "./store.js";
import "./form.js";
import "./editor.js";
import "./result.js";
import "./errors.js";
import "./trial.js";
import "./share.js";
import "./paste.js";
import "./gallery.js";
import "./contest.js";

/** @type {import("./state.js").State | undefined} */
let linked;

subscribe(() => {
  if (state === linked) return;
  if (linked && state.view !== linked.view) scrollTo(0, 0);
  linked = state;
  const rest = toAddress({ ...state, view: "board" }).slice(1);
  for (const view of VIEWS) {
    part(`${view}-view`).hidden = view !== state.view;
    const link = byId(`to-${view}`, HTMLAnchorElement);
    link.href = view === "board" ? `#${rest}` : `#view=${view}&${rest}`;
    link.setAttribute("aria-current", view === state.view ? "page" : "false");
  }
});
refresh();
