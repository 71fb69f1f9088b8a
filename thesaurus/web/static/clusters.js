// Analogical clusters as grids: any two rows of a grid make an analogy.
import { call } from "./api.js";
import { button, empty, field, fill, h, href, input, some, values } from "./dom.js";
import { t } from "./words.js";

const [PAGE, ROWS] = [36, 6];

export async function clusters(main, { term, pattern }) {
  const grids = h("div");
  async function load(top) {
    const found = await call("clusters", { term: term || null, pattern, top: top + 1 });
    const advice = term || pattern
      ? [t("No cluster passes these filters.")]
      : [t("Mining finds them in the stored documents:"), h("code", "thesaurus mine DB")];
    fill(grids, found.length ? h(".grids", found.slice(0, top).map(grid)) : h(".panel", empty(t("No clusters"), ...advice)),
      found.length > top && button(t("Show more"), () => load(2 * top), "more"));
  }
  const form = h("form.filters", { onchange: () => (location.hash = href("clusters", values(form))) },
    field(t("Term"), input("term", { value: term })), field(t("Pattern"), input("pattern", { value: pattern })));
  fill(main, h(".bar", h("h1", t("Analogical clusters")), solver()), form, grids);
  await load(PAGE);
}

function grid({ id, lang, pattern, patterns, score, pairs }) {
  const pair = ([a, b]) => h(".pair", { lang }, h("span", a), h("span", b));
  return h("section.panel",
    h(".bar", h("h2", { title: patterns.join("\n") }, pattern), h("small", score.toFixed(2))),
    h("div", some(pairs, pair, ROWS, (left) => t("{} more", left))),
    h(".bar", h("small", t("{} pairs", pairs.length)), h("a", { href: href("review", { cluster: id }) }, t("Review"))));
}

function solver() {
  const answer = h("output");
  const box = (name) => input(name, { required: true, placeholder: name.toUpperCase(), "aria-label": name });
  const onsubmit = async () => {
    const found = await call("analogy", { ...values(form), top: 3 });
    fill(answer, found.map((x) => h("b", { title: x.reason }, x.term)), !found.length && t("No answer."));
  };
  const form = h("form.solver", { onsubmit }, box("a"), ":", box("b"), "::", box("c"), h("button", t("Solve")), answer);
  return form;
}
