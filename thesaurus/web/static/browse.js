// Browse: search as you type and the hierarchy, beside a concept's record.
import { call, edit, page } from "./api.js";
import { concept } from "./concept.js";
import { ask, finder, matchText } from "./dialogs.js";
import { button, empty, field, fill, h, href, input } from "./dom.js";
import { lang, t } from "./words.js";

const opened = new Set(); // the branches that stay open when the tree is drawn again
let side; // kept from one concept to the next, with what was typed and how far it was scrolled

export async function browse(main, { id }) {
  if (side?.lang !== lang || page.previous !== "browse") side = sidebar();
  const article = h("article");
  fill(main, side.element, article).classList.toggle("reading", Boolean(id));
  side.restore(id);
  const draw = async () => fill(article, await (id ? concept(id) : overview()).catch(unknown));
  page.keys = { "/": () => side.element.querySelector("input").focus() };
  page.changed = async (outcome) => {
    side.refresh();
    if (outcome.concept && outcome.concept !== id) location.hash = href("browse", { id: outcome.concept });
    else await draw();
  };
  await draw();
}

function sidebar() {
  const tree = h(".tree");
  const link = (match) => h("a", { href: href("browse", { id: match.concept ?? match.term }) }, matchText(match));
  const found = finder(link, tree);
  const list = found.lastChild;
  let scrolled = 0;
  list.onscroll = () => (scrolled = list.scrollTop);
  const refresh = async () => {
    fill(tree, await level([]));
    if (!tree.isConnected) await found.update();
  };
  const restore = (id) => {
    list.scrollTop = scrolled;
    for (const a of list.querySelectorAll("a")) a.ariaCurrent = a.hash === href("browse", { id }) || null;
  };
  refresh();
  const element = h("aside.panel", found, button(`+ ${t("New concept")}`, newConcept, "link"));
  return { element, refresh, restore, lang };
}

/** The concepts under the last of `path`, or the top ones. */
async function level(path, offset = 0) {
  const { total, items } = await call("hierarchy", { concept: path.at(-1), lang, offset });
  const left = total - offset - items.length;
  const more = left > 0 && button(t("{} more", left), async () => {
    more.replaceWith(...(await level(path, offset + items.length)));
  }, "link");
  return [...items.map((item) => branch(item, path)), more || ""];
}

function branch({ concept, name, narrower }, above) {
  const link = h("a", { href: href("browse", { id: concept }) }, name);
  if (!narrower) return h(".leaf", link);
  const [below, path] = [h("div"), [...above, concept]];
  const key = JSON.stringify(path);
  const ontoggle = async ({ target }) => {
    if (!target.open) return opened.delete(key);
    opened.add(key);
    if (!below.hasChildNodes()) fill(below, await level(path));
  };
  return h("details", { ontoggle, open: opened.has(key) }, h("summary", link, h("small", narrower)), below);
}

function newConcept() {
  ask(t("New concept"), [
    field(t("Term"), input("term", { required: true })),
    field(t("Subject category (optional)"), input("category")),
  ], ({ term, category }) => edit("add_concept", { term, categories: [category].filter(Boolean) }), t("Add"));
}

async function overview() {
  const stats = await call("stats");
  const figure = (number, label) => h("div", h("b", t("{}", number)), t(label));
  const tile = (name, title, text) => h("a.panel", { href: href(name) }, h("b", t(title)), t(text));
  if (!stats.concepts && !stats.documents) {
    return empty(t("The thesaurus is empty"), t("Add a concept here, or read a thesaurus file:"),
      h("code", "thesaurus import DB FILE"));
  }
  return [
    h("h1", t("Overview")),
    h(".figures.panel", figure(stats.concepts, "concepts"), figure(stats.terms, "terms"),
      figure(stats.documents, "documents"), figure(stats.statuses.proposed ?? 0, "proposed edges")),
    h(".tiles",
      tile("review", "Review", "Judge what mining proposes, one key a decision."),
      tile("search", "Search", "Paste a claim and read the nearest documents side by side."),
      tile("coverage", "Coverage", "See which nouns the thesaurus lacks, and place them.")),
  ];
}

function unknown({ message, suggestions = [] }) {
  const links = suggestions.map((id) => h("a", { href: href("browse", { id }) }, id));
  return empty(t("Not found"), links.length ? h("span.terms", links) : message);
}
