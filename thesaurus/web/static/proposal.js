// One proposal, with its evidence and the decisions on it.
import { call, edit, undo } from "./api.js";
import { ask } from "./dialogs.js";
import { button, fill, h, href, marked } from "./dom.js";
import { openDocument, unwrapped } from "./hits.js";
import { RELATIONS, lang, t } from "./words.js";

const LONGEST_EXAMPLE = 320;

/** The content, and what each key does. Every decision runs through `inTurn`. */
export function proposal(item, examples, inTurn, skip) {
  const { a, b } = item;
  const keys = {
    a: () => inTurn(() => accept(item)),
    r: () => inTurn(() => edit("reject", { a, b })),
    n: () => inTurn(() => notATerm(item)),
  };
  RELATIONS.forEach((relation, i) => (keys[i + 1] = () => inTurn(() => accept(item, relation))));
  const key = (name, label, kind, act = keys[name]) => button([label, h("kbd", name)], act, kind);
  const retype = (relation, i) => Object.assign(key(i + 1, t(lang === "ja" ? relation : `${relation}…`)),
    { title: `${a} ${t(`${relation}…`)} ${b}` });

  const sentences = h("div");
  examples.then((found) => fill(sentences, part("Examples", found.map((x) => sentence(x.document, unwrapped(x.text), [a, b])))));
  const end = (term) => h("span", h("a", { href: href("browse", { id: term }) }, term),
    item.new.includes(term) && h("span.badge.proposed", t("new")));
  const figure = (label, text) => h("div", h("b", text), t(label));
  const place = item.placement;
  const content = [
    h("h2.statement", end(a), h("em", t(`${item.relation}…`)), end(b)),
    h(".buttons", key("a", t("Accept"), "primary"), key("r", t("Reject")), key("n", t("Not a term")),
      key("s", t("Skip"), "", skip), key("u", t("Undo"), "", () => inTurn(undo))),
    h(".buttons.retype", h("small", t("Accept as")), RELATIONS.map(retype)),
    h(".figures", figure("confidence", item.confidence.toFixed(2)),
      item.similarity !== null && figure("Lin similarity", item.similarity.toFixed(2)),
      item.gain > 0 && figure("occurrences gained", t("+{}", item.gain))),
    place && !Object.keys(item.choices).length && part("Place", [h("p",
      t(`{} goes ${place.position} {}`, place.term, place.name), " ", place.categories.map((code) => h("span.badge", code)))]),
    part("Evidence", chips(item.signals.map((signal) => t(signal)))),
    part("Shared contexts", chips(item.contexts)),
    sentences,
  ];
  return { content, keys };
}

const part = (title, content) => content.length > 0 && [h("h3", t(title)), content];

const chips = (texts) => (texts.length ? [h(".chips", texts.map((text) => h("span", text)))] : []);

/** A long sentence is cut to the part around the first mention of either term. */
function sentence(document, text, terms) {
  const literal = (term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const either = terms.toSorted((x, y) => y.length - x.length).map(literal).join("|");
  const pattern = new RegExp(`(?<![a-z])(?:${either})(?:e?s)?(?![a-z])`, "giu");
  const start = text.length > LONGEST_EXAMPLE ? Math.max(0, text.search(pattern) - 80) : 0;
  const end = start + LONGEST_EXAMPLE;
  const shown = `${start ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
  const points = (units) => [...shown.slice(0, units)].length;
  const spans = [...shown.matchAll(pattern)].map((m) => [points(m.index), points(m.index + m[0].length)]);
  return h("blockquote", marked(shown, spans), " ", button(document, () => openDocument(document), "link"));
}

/** Where a term has several concepts, ask which is meant and try again. */
async function accept(item, relation, concepts = []) {
  try {
    await edit("accept", { a: item.a, b: item.b, relation, concepts });
  } catch (error) {
    if (!error.choices) throw error;
    const senses = await Promise.all(Object.keys(error.choices).map((term) => call("show", { term })));
    const options = senses.map(([sense]) => h("button", { value: sense.concept }, sense.term,
      h("small", sense.terms.slice(1, 6).map((term) => term.label).join(", "), ` [${sense.concept}]`)));
    ask(t("Which concept of {} is meant?", error.term), h(".list", options),
      ({ choice }) => accept(item, relation, [...concepts, choice]));
  }
}

function notATerm(item) {
  const mark = (word) => edit("not_a_term", { words: [word], lang: item.lang });
  if (item.new.length === 1) return mark(item.new[0]);
  const options = [item.a, item.b].map((word) => h("button", { value: word }, word));
  ask(t("Which is not a term?"), h(".list", options), ({ choice }) => mark(choice));
}

export function decideAll(method, selection, count) {
  const verb = t(method === "accept_all" ? "Accept all" : "Reject all");
  ask(verb, h("p", t("This decides {} open proposals as one change, which you can undo.", count)),
    () => edit(method, { selection }), verb);
}
