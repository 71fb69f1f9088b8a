// The log of changes, any of which can be undone.
import { call, page, undo } from "./api.js";
import { button, empty, fill, h, row, table } from "./dom.js";
import { lang, said, t } from "./words.js";

export async function history(main) {
  let top = 100;
  page.changed = async () => {
    const changes = await call("log", { top: top + 1 });
    const more = () => { top *= 4; return page.changed(); };
    fill(main, h("h1", t("History")),
      h(".panel", changes.length
        ? table(["#", t("When"), t("Change"), ""], changes.slice(0, top).map(line))
        : empty(t("No changes yet"), t("Every edit and decision is listed here, and can be undone."))),
      changes.length > top && button(t("Show more"), more, "more"));
  };
  await page.changed();
}

const line = ({ id, time, summary, undone }) => row(
  h("small", id),
  h("small", new Date(time).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" })),
  h(undone ? "del" : "span", said(summary)),
  undone ? h("small", t("undone")) : button(t("Undo"), () => undo(id), "link"));
