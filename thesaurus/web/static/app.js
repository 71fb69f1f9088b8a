// The frame: the header, and the page that the address names.
import { page, toast } from "./api.js";
import { browse } from "./browse.js";
import { clusters } from "./clusters.js";
import { coverage } from "./coverage.js";
import { button, empty, fill, h, href } from "./dom.js";
import { history } from "./history.js";
import { review } from "./review.js";
import { search } from "./search.js";
import { lang, switchLanguage, t } from "./words.js";

// Each page fills an element, given the address's parameters.
const PAGES = {
  browse: ["Browse", browse],
  review: ["Review", review],
  clusters: ["Analogies", clusters],
  search: ["Search", search],
  coverage: ["Coverage", coverage],
  history: ["History", history],
};

async function route() {
  const [wanted, query] = location.hash.slice(1).split("?");
  const name = Object.hasOwn(PAGES, wanted) ? wanted : "browse";
  const [title, render] = PAGES[name];
  document.documentElement.lang = lang;
  document.title = `${t(title)} · ${t("Thesaurus")}`;
  fill(document.querySelector("header"),
    h("a.brand", { href: href("browse") }, h("img", { src: "/static/icon.svg", alt: "" }), t("Thesaurus")),
    h("nav", Object.entries(PAGES).map(([other, [label]]) =>
      h("a", { href: href(other), "aria-current": other === name && "page" }, t(label)))),
    button(lang === "en" ? "日本語" : "English", () => { switchLanguage(); route(); }, "link"));

  // A new element, so that a slow page cannot draw over the next one.
  const main = h("main", { class: name, "aria-busy": "true" });
  document.querySelector("main").replaceWith(main);
  Object.assign(page, { name, previous: page.name, changed: async () => {}, keys: {} });
  scrollTo(0, 0);
  try {
    await render(main, Object.fromEntries(new URLSearchParams(query)));
  } catch (error) {
    fill(main, empty(t("This cannot be shown"), error.message));
  }
  main.removeAttribute("aria-busy");
}

function shortcut(event) {
  const typing = event.target.closest("input, textarea, select") || document.querySelector("dialog");
  const action = page.keys[event.key];
  if (!action || typing || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // Holding a key moves through a list, but never decides twice.
  if (!event.repeat || action.repeats) action();
}

addEventListener("hashchange", route);
addEventListener("keydown", shortcut);
addEventListener("submit", (event) => event.preventDefault());
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  toast(event.reason.message, null, "error");
});
route();
