// Coverage: the plots, and the missing terms with where each could go.
import { call, edit, page } from "./api.js";
import { ask, choice, picker } from "./dialogs.js";
import { button, empty, fill, h, row, table } from "./dom.js";
import { t } from "./words.js";

// The only markup that is ever parsed. The server draws it and escapes its text.
const rules = { createHTML: (svg) => svg };
const trusted = globalThis.trustedTypes?.createPolicy("plots", rules) ?? rules;
const drawn = (svg) => new DOMParser().parseFromString(trusted.createHTML(svg), "text/html").body.firstChild;

export async function coverage(main) {
  fill(main, empty(t("Counting the nouns of every document…")));
  const [plotted, missing, stale] = [h("div"), h(".missing.panel"), h("span")];
  const settled = new Map(); // the row that each change took off the list
  page.changed = async ({ undone }) => {
    settled.get(undone)?.removeAttribute("hidden");
    // Counting takes a while on a large corpus, so the editor chooses when.
    fill(stale, button(t("Count again"), () => coverage(main)));
  };
  const settle = (line) => async (...request) => {
    settled.set((await edit(...request)).change, line);
    line.hidden = true;
  };
  const names = { occurrences: t("occurrences"), distinct: t("distinct nouns") };
  const { report, plots, error } = await call("coverage", names).catch((error) => ({ error }));
  if (error?.status === 400) {
    const advice = [t("Coverage is counted in the stored documents:"), h("code", "thesaurus add DB PATH")];
    return fill(main, h(".panel", empty(t("Nothing to measure"), ...advice)));
  }
  if (error) throw error;

  const plot = (title, svg) => h("figure.panel", h("h2", t(title)), drawn(svg));
  fill(plotted,
    h("figure.panel", h(".bar", h("h2", t("Nouns in the thesaurus")),
      h(".legend", h("span.before", t("imported")), h("span.after", t("expanded")))), drawn(plots.overall)),
    report.growth.length > 1 && plot("Against the number of proposals, the best first", plots.growth),
    report.classes.length > 0 && plot("By patent class", plots.classes),
    report.years.length > 0 && plot("By year", plots.years),
    report.categories.length > 0 && h(".categories.panel", h("h2", t("By subject category")),
      table([t("subject category"), t("imported"), t("expanded")], report.categories.slice(0, 15).map((x) =>
        row(x.category, t("{}", x.imported.distinct), t("{}", x.expanded.distinct))))));
  fill(missing, h("h2", t("Missing terms")), report.missing.length
    ? table([t("Term"), t("occurrences"), t("documents"), ""], report.missing.map((x) => missingRow(x, settle)))
    : empty(t("No noun is missing")));
  const scope = t("{} distinct nouns in {} documents", report.nouns.distinct, report.documents);
  fill(main, h(".bar", h("h1", t("Coverage"), h("small", scope)), stale), h(".halves", plotted, missing));
}

function missingRow({ term, lang, occurrences, documents }, settle) {
  const line = row(h("span", { lang }, term), t("{}", occurrences), t("{}", documents), [
    button(t("Place"), () => place(term, lang, settle(line)), "link"),
    button(t("Not a term"), () => settle(line)("not_a_term", { words: [term], lang }), "link quiet"),
  ]);
  return line;
}

async function place(term, lang, change) {
  const position = (value, i) =>
    h("label", h("input", { type: "radio", name: "position", value, checked: i === 0 }), t(`${value} →`));
  const likely = h("div", h("p.quiet", "…"));
  const dialog = ask(t("Place {}", term), [
    h(".buttons", ["under", "beside", "synonym"].map(position)),
    picker(likely),
    h("button", t("Add as a top concept")),
  ], ({ position, choice: concept }) =>
    concept ? change("place", { term, position, concept, lang }) : change("add_concept", { term, lang }));
  dialog.querySelector("[type=search]").focus();
  const found = await call("places", { term });
  fill(likely, found.length > 0 && h("p.quiet", t("Likely places")), found.map(choice));
}
