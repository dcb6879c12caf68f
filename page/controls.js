// The controls that are made from the library's table of settings.

import { byId, make, part } from "./dom.js";
import { library, setting } from "./library.js";
import { CONTROLS } from "./question.js";

/**
 * The list of suggestions for a text, by its form.
 * @type {Record<string, string>}
 */
const SUGGESTIONS = { range: "ranges", number: "sizes", some_squares: "areas" };

/** @param {[string, string][]} choices */
const options = (choices) => choices.map(([value, label]) => make("option", { value }, label));

/** @param {import("./library.js").Setting} setting */
function control({ name, form, label, placeholder, choices }) {
  if (form === "switch")
    return make("label", { class: "check" }, make("input", { type: "checkbox", name }), ` ${label}`);
  const field =
    form === "choice"
      ? make("select", { name }, ...options([["", placeholder ?? ""], ...choices]))
      : make("input", { name, placeholder: placeholder ?? "", list: SUGGESTIONS[form] ?? "" });
  return make("label", { class: "field" }, `${label} `, field);
}

for (const setting of CONTROLS) {
  const { name, basicIn } = setting;
  const error = make("p", { class: "error", "data-error": name, role: "alert" });
  const place = document.getElementById(`place-of-${name}`) ?? part(basicIn.length ? "basic-rules" : "further-rules");
  place.append(make("div", { "data-for": name }, control(setting), error));
}

const goals = setting("most").choices.flatMap(
  ([measure, label]) =>
    /** @type {[string, string][]} */ ([
      [`most ${measure}`, `Most ${label}`],
      [`fewest ${measure}`, `${measure === "weight" ? "Least" : "Fewest"} ${label}`],
    ]),
);
byId("measure", HTMLSelectElement).append(...options([["", "The question's own"], ...goals]));
// The first goal is the default, which a link leaves out.
goals[0][0] = "";
byId("kind", HTMLSelectElement).append(...options(library.verbs));
byId("goal", HTMLSelectElement).append(...options(goals));
byId("topology", HTMLSelectElement).append(...options(setting("topology").choices));
