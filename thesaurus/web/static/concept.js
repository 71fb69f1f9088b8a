// A concept's page: its JST-style record, its map and its edits.
import { call, edit } from "./api.js";
import { ask, picker } from "./dialogs.js";
import { button, field, h, href, input, select, some } from "./dom.js";
import { map } from "./map.js";
import { RELATIONS, TAGS, lang, said, t } from "./words.js";

const SHOWN = 24;

/** A term may have several concepts. An id has one. */
export async function concept(id) {
  const entries = await call("show", { term: id, lang });
  return Promise.all(entries.map(async (entry) => {
    const trail = entry.concept ? await call("trail", { concept: entry.concept, lang }) : [];
    return h("section.concept",
      trail.length > 0 && h("nav.trail", trail.slice(-8).map(linkTo)),
      heading(entry),
      h(".halves", h(".panel", record(entry)), entry.links.length > 0 && h(".panel", map(entry))));
  }));
}

const linkTo = (link) => h("a", { href: href("browse", { id: link.concept ?? link.term }) }, link.term);

function heading(entry) {
  const state = entry.deprecated ? "deprecated" : !entry.concept && "proposed";
  const actions = { "Add term": addTerm, "Add relation": addEdge, Rename: rename, Merge: merge, Deprecate: deprecate };
  return h(".bar",
    h("h1", entry.term, state && h("span.badge", { class: state }, t(state))),
    !state && h(".buttons", Object.entries(actions).map(([label, act]) => button(t(label), () => act(entry)))));
}

function record(entry) {
  const line = (tag, name, items) => items.length > 0 &&
    [h("dt", h("abbr", tag), t(name)), h("dd.terms", items)];
  const many = (items, render) => some(items, render, SHOWN, (left) => t("{} more", left));
  const terms = (preferred) => many(entry.terms.filter((x) => x.preferred === preferred), (x) => term(entry, x));
  const readings = entry.terms.filter((x) => x.preferred && x.reading).map((x) => h("span", x.reading));
  return h("dl.record",
    line("PT", "preferred term", terms(true)),
    line("", "reading", readings),
    line("SC", "subject category", entry.categories.map((code) => h("span", code))),
    line("UF", "used for", terms(false)),
    Object.entries(TAGS).map(([relation, tag]) =>
      line(tag, relation, many(entry.links.filter((x) => x.relation === relation), (x) => edge(entry, x)))),
    line("SN", "notes", entry.notes.map(([, language, text]) => h("p", { lang: language }, text))),
    line("", "id", entry.concept ? [h("small", entry.concept)] : []));
}

function term(entry, { label, lang: language, status }) {
  const several = entry.terms.some((other) => other.lang !== language);
  const remove = () => edit("remove_term", { concept: entry.concept, term: label });
  return h("span", { class: status }, h("span", { lang: language }, label), several && h("small", language),
    entry.terms.length > 1 && remover(label, remove));
}

function edge(entry, link) {
  const remove = () => edit("remove_edge", { a: entry.concept, relation: link.relation, b: link.concept });
  const judge = h("a.score", { href: href("review", { term: link.term }), title: t("Review") }, link.confidence.toFixed(2));
  const removable = link.relation !== "analogy" && remover(link.term, remove);
  return h("span", { class: link.status, title: link.origin }, linkTo(link), link.concept ? removable : judge);
}

function remover(label, onclick) {
  const name = t("Remove {}", label);
  return h("button.remove", { onclick, title: name, "aria-label": name }, "×");
}

const termField = (value) => field(t("Term"), input("term", { required: true, value }));

function addTerm({ concept, term: name }) {
  const fields = [termField(), field(t("Reading (optional)"), input("reading")),
    field(t("Language code (optional)"), input("lang", { placeholder: "en, ja, de" }))];
  ask(t("Add a term to {}", name), fields,
    ({ term, reading, lang }) => edit("add_term", { concept, term, reading, lang }), t("Add"));
}

function addEdge({ concept, term }) {
  const relations = select("relation", RELATIONS.map((name) => [name, t(`${name}…`)]), "broader");
  ask(t("Add relation"), [field(term, relations), picker()],
    ({ relation, choice }) => edit("add_edge", { a: concept, relation, b: choice }));
}

function rename({ concept, term: name }) {
  ask(t("Rename {}", name), [termField(name), h("p.quiet", t("The old term stays as a synonym."))],
    ({ term }) => edit("rename", { concept, term }), t("Rename"));
}

function merge({ concept, term }) {
  ask(t("Merge {} into…", term),
    [h("p.quiet", t("Its terms, relations and notes move to the concept that you choose.")), picker()],
    ({ choice }) => edit("merge", { concept, into: choice }));
}

function deprecate({ concept, term }) {
  ask(said(`Deprecate "${term}"`), h("p", t("Its narrower concepts move up to its broader ones.")),
    () => edit("deprecate", { concept }), t("Deprecate"));
}
