// What a search finds: a hit with its passage, the claim chart, and a whole document.
import { call } from "./api.js";
import { open } from "./dialogs.js";
import { button, h, marked, some } from "./dom.js";
import { t } from "./words.js";

const percent = (share) => `${Math.round(100 * share)}%`;

/** J-PlatPat marks the end of a printed line with <BR>, even inside a word. */
export const unwrapped = (text) => text.replace(/<BR>/gi, "");

const title = (found) => button(found.title || found.id, () => openDocument(found.id), "link title");

const facts = (...parts) => h("small.facts", parts.flat().filter(Boolean).join(" · "));

function passage({ field, number, text, highlights }, lang) {
  const spans = highlights.map(([start, end, expanded]) => [start, end, expanded && "expanded"]);
  return h("p", { lang }, h("span.badge", `${t(field)} ${number}`.trim()), marked(text, spans));
}

export function hit(found, moreLike) {
  const reason = ({ source, term, relation, share }) => h("span", { title: t(relation) },
    [...new Set([source, term])].filter(Boolean).join(" → ") || t(relation), h("small", percent(share)));
  return h("li",
    h(".bar", title(found), h("small", found.score.toFixed(3))),
    facts(found.id, found.publication_date, found.applicants.slice(0, 2), found.classes.slice(0, 3),
      found.folded.length > 0 && t("also {}", found.folded.join(", "))),
    found.passage && passage(found.passage, found.lang),
    h(".bar", h(".chips", found.reasons.slice(0, 5).map(reason)),
      button(t("More like this"), () => moreLike(found.id), "link")));
}

/** A row for each element of the claim, and a column for each hit. */
export function chart({ hits, elements }, moreLike) {
  const head = (found) => h("th", title(found), facts(found.id, found.publication_date),
    button(t("More like this"), () => moreLike(found.id), "link"));
  const cell = (found, i) => h("td", found.chart[i]
    ? [h("small", h("progress", { value: found.chart[i].cover }), percent(found.chart[i].cover)), passage(found.chart[i], found.lang)]
    : h("small", t("not found")));
  return h(".chart.panel", { tabindex: 0 }, h("table",
    h("thead", h("tr", h("th", t("Element")), hits.map(head))),
    h("tbody", elements.map((element, i) =>
      h("tr", h("th", h("span.badge", `E${i + 1}`), element), hits.map((found) => cell(found, i)))))));
}

export async function openDocument(id) {
  const whole = await call("document", { document_id: id });
  const [titles, body] = [true, false].map((is) => whole.paragraphs.filter(([field]) => (field === "title") === is));
  const paragraph = (item) => {
    const [field, number, text] = item;
    const opens = body.find(([other]) => other === field) === item;
    return h("div", opens && h("h3", t(field)), h("p", number && h("span.badge", number), unwrapped(text)));
  };
  open(titles.map(([, , text]) => text).join(" ") || id, [
    facts(whole.id, whole.publication_date, whole.applicants, whole.classes),
    some(body, paragraph, 200, (left) => t("{} more", left)),
  ], "wide");
}
