// The interface's language. A text is its own English; japanese.js translates it.
import { JAPANESE } from "./japanese.js";

export const RELATIONS = ["synonym", "broader", "narrower", "related", "coordinate", "antonym", "similar"];
export const TAGS = { synonym: "", broader: "BT", narrower: "NT", related: "RT", coordinate: "", antonym: "", similar: "", analogy: "" };

// "A broader… B" is the sentence for "B is broader than A".
const ENGLISH = {
  "synonym…": "is a synonym of",
  "broader…": "is a kind of",
  "narrower…": "includes",
  "related…": "is related to",
  "coordinate…": "is a sibling of",
  "antonym…": "is the opposite of",
  "similar…": "is similar to",
  "analogy…": "pairs with",
  "under →": "under",
  "beside →": "beside",
  "synonym →": "as a synonym of",
  "{} goes synonym of {}": "{} becomes a synonym of {}",
  neighbours: "nearby documents",
  pairs: "similar nouns",
  heads: "shared heads",
  en: "English",
  ja: "Japanese",
};

export let lang = localStorage.lang ?? (navigator.language.startsWith("ja") ? "ja" : "en");

export function switchLanguage() {
  lang = localStorage.lang = lang === "en" ? "ja" : "en";
}

/** The text in the interface's language. {} takes the next value, and {0} the first. */
export function t(text, ...values) {
  const words = lang === "ja" ? JAPANESE : ENGLISH;
  let next = 0;
  return (Object.hasOwn(words, text) ? words[text] : text)
    .replace(/\{(\d?)\}/g, (_, place) => values[place || next++]?.toLocaleString(lang) ?? "");
}

const VARIABLE = new RegExp(`"[^"]*"|(?<=" )(?:${Object.keys(TAGS).join("|")})(?= ")`, "g");

/** What the library said, translated if its wording without terms and relations is known. */
export function said(text) {
  const wording = text.replace(VARIABLE, "{}");
  if (lang !== "ja" || !Object.hasOwn(JAPANESE, wording)) return text;
  const parts = text.match(VARIABLE) ?? [];
  return t(wording, ...parts.map((part) => (part[0] === '"' ? `「${part.slice(1, -1)}」` : t(`${part}…`))));
}
