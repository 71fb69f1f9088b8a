// Review: the queue beside the evidence for one proposal. One key makes a decision.
import { call, latestCall, page, undo } from "./api.js";
import { button, empty, field, fill, h, href, input, select, values } from "./dom.js";
import { decideAll, proposal } from "./proposal.js";
import { RELATIONS, t } from "./words.js";

const PAGE = 50;

export async function review(main, parameters) {
  const selection = Object.fromEntries(Object.entries(parameters).filter(([, value]) => value));
  const [list, detail, summary] = [h(".queue.panel"), h(".proposal.panel"), h(".bar")];
  const fetchExamples = latestCall();
  const places = new Map(); // where the cursor was at each change, to go back there on undo
  let [queue, at, actions] = [null, 0, {}];

  async function load() {
    queue = await call("queue", { selection, offset: at - (at % PAGE), top: PAGE });
    if (at > 0 && at >= queue.total) {
      at = Math.max(queue.total - 1, 0);
      return load();
    }
    fill(summary, h("h1", t("Open proposals"), h("small", t("{}", queue.total))), queue.total > 0 && h(".buttons",
      button(t("Accept all"), () => decideAll("accept_all", selection, queue.total)),
      button(t("Reject all"), () => decideAll("reject_all", selection, queue.total))));
    const first = at - (at % PAGE);
    fill(list, queue.items.map((item, i) => line(item, () => move(first + i))),
      queue.total > PAGE && h(".bar.pager",
        button("‹", () => move(first - PAGE)),
        t("{}–{} of {}", first + 1, first + queue.items.length, queue.total),
        button("›", () => move(first + PAGE))));
    show();
  }

  function show() {
    const item = queue.items[at % PAGE];
    list.hidden = !item;
    [...list.children].forEach((row, i) => (row.ariaCurrent = i === at % PAGE || null));
    if (!item) {
      actions = {};
      return fill(detail, nothing(selection));
    }
    const row = list.children[at % PAGE];
    list.scrollTop = Math.min(Math.max(list.scrollTop, row.offsetTop + 90 - list.clientHeight), row.offsetTop);
    const view = proposal(item, fetchExamples("examples", { a: item.a, b: item.b }), inTurn, () => move(at + 1));
    actions = view.keys;
    fill(detail, view.content);
  }

  async function move(to) {
    const before = at;
    at = Math.max(0, Math.min(to, queue.total - 1));
    await (Math.floor(before / PAGE) === Math.floor(at / PAGE) ? show() : load());
  }

  // A key pressed while a decision is on its way would judge a proposal that nobody has seen.
  async function inTurn(action) {
    if (detail.ariaBusy || !queue) return;
    detail.ariaBusy = "true";
    try {
      await action();
    } finally {
      detail.ariaBusy = null;
    }
  }

  const step = (by) => Object.assign(() => inTurn(() => move(at + by)), { repeats: true });
  page.keys = { j: step(1), s: step(1), ArrowDown: step(1), k: step(-1), ArrowUp: step(-1), u: () => inTurn(undo) };
  for (const key of "arn1234567") page.keys[key] = () => actions[key]?.();
  page.changed = ({ change, undone }) => {
    places.set(change, at);
    if (undone) at = places.get(undone) ?? at;
    return load();
  };
  fill(main, summary, filters(selection), h(".split", list, detail));
  await load().catch((error) => {
    list.hidden = true;
    fill(detail, empty(t("Nothing to review"), error.message));
  });
}

const line = (item, onclick) => h("button", { onclick, tabindex: -1 },
  h("span", h("b", item.a), h("small", t(`${item.relation}…`)), h("b", item.b)),
  h("small", item.gain > 0 && t("+{}", item.gain)),
  h("small", item.confidence.toFixed(2)));

function filters(selection) {
  const any = ["", t("any")];
  const options = (name, names) => select(name, [any, ...names.map((x) => [x, t(x)])], selection[name]);
  const bound = (name) => input(name, { type: "number", min: 0, max: 1, step: "any", value: selection[name] });
  const onchange = () => {
    location.hash = href("review", Object.entries(values(form)).filter(([, value]) => value));
  };
  const form = h("form.filters", { onchange },
    field(t("Term"), input("term", { value: selection.term })),
    field(t("Relation"), options("relation", RELATIONS.filter((name) => name !== "narrower"))),
    field(t("Method"), options("origin", ["pairs", "heads", "analogies"])),
    field(t("Language"), options("lang", ["en", "ja"])),
    field(t("Confidence from"), bound("min_confidence")),
    field(t("up to"), bound("max_confidence")),
    selection.cluster && field(t("Cluster"), input("cluster", { type: "number", value: selection.cluster })));
  return form;
}

const nothing = (selection) => Object.keys(selection).length
  ? empty(t("Nothing to review"), t("No open proposal passes these filters."))
  : empty(t("Nothing to review"), t("Mining proposes edges from the stored documents:"), h("code", "thesaurus mine DB"));
