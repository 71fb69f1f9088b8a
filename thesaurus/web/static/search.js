// Search. The query lives in this module alone: never in the address, the history or storage.
import { call, latestCall, page, toast } from "./api.js";
import { open } from "./dialogs.js";
import { button, empty, field, fill, h, input, select, some, values } from "./dom.js";
import { chart, hit } from "./hits.js";
import { t } from "./words.js";

const MODELS = { default: "Best", thesaurus: "Thesaurus only", tfidf: "TF-IDF", bm25: "BM25" };
const SYSTEMS = { jplatpat: "J-PlatPat", uspto: "USPTO", espacenet: "Espacenet", google: "Google Patents", lucene: "Lucene" };

const fetchHits = latestCall();
const query = { form: { text: "" }, like: [], without: new Set(), top: 10, chart: false };
const earlier = []; // the queries that "more like this" left behind
let view;

export async function search(main) {
  view = { main, hits: h("section.results"), expansions: h(".expansions") };
  fill(main, h("aside", queryForm(), view.expansions), view.hits);
  page.changed = () => search(main);
  await run();
}

function queryForm() {
  const given = query.form;
  const submit = () => {
    if (form.elements.text.value !== query.form.text) query.without = new Set();
    Object.assign(query, { form: values(form), top: 10 });
    if (query.form.text.trim()) query.like = [];
    fill(view.expansions);
    return run();
  };
  const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit();
  const box = (label, name, placeholder) => field(t(label), input(name, { value: given[name], placeholder }));
  const placeholder = t("Paste some text or a claim");
  // Spell checking is off because a browser may send the text to its maker for that.
  const text = h("textarea", { name: "text", placeholder, "aria-label": placeholder, onkeydown, spellcheck: "false", autocomplete: "off" }, given.text);
  const filtered = ["before", "classes", "applicants", "lang"].some((name) => given[name]);
  const form = h("form.panel", { onsubmit: submit }, text,
    h("details", { open: filtered }, h("summary", t("Filters and model")), h(".filters",
      box("Published before", "before", "2015-06-30"), box("Classes", "classes", "G06F, H04L 9"),
      box("Applicants", "applicants", t("one; another")),
      field(t("Language"), select("lang", [["", t("any")], ["en", t("en")], ["ja", t("ja")]], given.lang)),
      field(t("Model"), select("model", Object.entries(MODELS).map(([id, name]) => [id, t(name)]), given.model)))),
    h("button.primary", t("Search"), h("kbd", "Ctrl ↵")));
  return form;
}

function request() {
  const { text, model, before, lang, classes = "", applicants = "" } = query.form;
  const split = (list, separator) => list.split(separator).map((x) => x.trim()).filter(Boolean);
  const filters = { before, lang, classes: split(classes, /[,;、；]/), applicants: split(applicants, /[;；]/) };
  return { text, model, filters, like: query.like, without: [...query.without], top: query.top, chart: query.chart };
}

async function run(changes) {
  Object.assign(query, changes);
  const { hits, expansions } = view;
  if (!query.form.text.trim() && !query.like.length) {
    return fill(hits, h(".panel", empty(t("Search the stored documents"),
      t("The thesaurus adds synonyms and near terms. A claim is matched element by element."),
      t("What you type stays on this machine."))));
  }
  hits.ariaBusy = "true";
  try {
    const results = await fetchHits("search", request());
    fill(hits, toolbar(results), listing(results));
    // Drawn once for a query, so that a switch stays under the pointer.
    if (!expansions.hasChildNodes()) fill(expansions, switches(results.expansions));
  } catch (error) {
    fill(hits, h(".panel", empty(t("No hits"), error.message)));
  }
  hits.ariaBusy = null;
}

function toolbar(results) {
  const tab = (label, on) =>
    h("button", { onclick: () => run({ chart: on }), "aria-pressed": String(query.chart === on) }, t(label));
  const back = () => { Object.assign(query, earlier.pop()); return search(view.main); };
  return [
    query.like.length > 0 && h("p", h("b", t("Documents like {}", query.like.join(", "))), " ",
      button(t("Back to the earlier query"), back, "link")),
    h(".bar", h(".tabs", tab("Passages", false), tab("Claim chart", true)),
      h(".legend", h("mark", t("query term")), h("mark.expanded", t("through the thesaurus"))),
      h(".buttons", query.form.text.trim() && button(t("Boolean query"), booleanQuery),
        results.hits.length > 0 && button(t("Download CSV"), () => download(results)))),
    Object.entries(results.lacking).map(([name, count]) =>
      count > 0 && h("p.quiet", t("{} documents are left out for having no {}.", count, t(name.replace("_", " "))))),
  ];
}

function listing(results) {
  if (!results.hits.length) return h(".panel", empty(t("No hits"), t("No document matches and passes the filters.")));
  const more = results.hits.length === query.top && button(t("Show more"), () => run({ top: query.top * 2 }), "more");
  return [query.chart ? chart(results, moreLike) : h("ol.panel", results.hits.map((x) => hit(x, moreLike))), more];
}

async function moreLike(id) {
  earlier.push({ ...query });
  Object.assign(query, { form: { ...query.form, text: "" }, like: [id], without: new Set(), top: 10 });
  scrollTo(0, 0);
  await search(view.main);
}

/** A switch for each expansion that some document has, grouped by the query's term. */
function switches(expansions) {
  const toggle = ({ id, term, relation, origin, documents, used }) => {
    const onchange = ({ target }) => {
      query.without[target.checked ? "delete" : "add"](id);
      return run();
    };
    const title = `${t(relation)} · ${t("{} documents", documents)}`;
    return h("label", { class: origin === "mined" ? "proposed" : "imported", title },
      h("input", { type: "checkbox", checked: used, onchange }), term);
  };
  const groups = Map.groupBy(expansions.filter((x) => x.documents), (x) => x.source);
  const chips = (group) => some(group.sort((a, b) => a.used - b.used), toggle, 5, (left) => t("{} more", left));
  return groups.size > 0 && h(".panel",
    h(".bar", h("h2", t("Expansions")), h(".legend", h("span.imported", t("thesaurus")), h("span.proposed", t("proposed")))),
    [...groups].map(([source, group]) => [h("h3", source), h(".chips", chips(group))]));
}

function booleanQuery() {
  const [output, note] = [h("textarea", { readonly: true, "aria-label": t("Boolean query") }), h("p.quiet")];
  const systems = select("system", Object.entries(SYSTEMS), /[ぁ-鿿]/.test(query.form.text) ? "jplatpat" : "uspto");
  const expand = latestCall();
  systems.onchange = async () => {
    const { text, without } = request();
    const built = await expand("expand", { text, system: systems.value, without }).catch((error) => ({ error }));
    output.value = built.query ?? "";
    fill(note, built.error?.message ?? (built.left_out.length > 0 && t("Left out: {}", built.left_out.slice(0, 30).join(", "))));
  };
  const copy = async () => {
    await navigator.clipboard.writeText(output.value);
    dialog.close();
    toast(t("Copied."));
  };
  const dialog = open(t("Boolean query"), h("form", field(t("Search system"), systems), output, note, button(t("Copy"), copy, "primary")));
  return systems.onchange();
}

async function download(results) {
  // Excel needs the byte-order mark to read UTF-8.
  const file = new Blob(["\ufeff", await call("sheet", { results })], { type: "text/csv" });
  const link = h("a", { href: URL.createObjectURL(file), download: "hits.csv" });
  link.click();
  URL.revokeObjectURL(link.href);
}
