// Calling the server, and telling the user what came of it.
import { button, fill, h } from "./dom.js";
import { said, t } from "./words.js";

export async function call(name, parameters = {}) {
  const response = await fetch(`/api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(parameters),
  }).catch(() => {
    throw new Error(t("The workbench has stopped. Start it again with thesaurus serve."));
  });
  const answer = await response.json();
  if (response.ok) return answer;
  throw Object.assign(new Error(said(answer.error)), answer, { status: response.status });
}

/** A `call` whose answer never arrives if a later call has overtaken it. */
export function latestCall() {
  let latest;
  return async (...request) => {
    const mine = (latest = call(...request));
    await Promise.allSettled([mine]);
    return mine === latest ? mine : new Promise(() => {});
  };
}

/** What the open page does after each edit or undo, and for each key. The router resets it. */
export const page = {};

const made = []; // this visit's changes: the undo key never reaches an earlier day's work

function write(name, parameters) {
  const slow = setTimeout(() => toast(t("Saving. If another command is writing, this waits for it.")), 1500);
  return call(name, parameters).finally(() => clearTimeout(slow));
}

export async function edit(name, parameters) {
  const outcome = await write(name, parameters);
  if (outcome.change) made.push(outcome.change);
  const refused = outcome.refused.length > 0 && h("details",
    h("summary", t("{} refused", outcome.refused.length)),
    outcome.refused.slice(0, 20).map((reason) => h("p", reason)));
  await page.changed(outcome);
  if (outcome.change) toast([said(outcome.summary), refused], button(t("Undo"), () => undo(outcome.change)));
  else toast([t("Nothing changed."), refused]);
  return outcome;
}

export async function undo(change = made.at(-1)) {
  if (!change) return toast(t("Nothing to undo in this visit. History has the earlier changes."));
  const undone = await write("undo", { change });
  if (made.includes(change)) made.splice(made.indexOf(change), 1);
  await page.changed({ undone: change });
  toast(t("Undone: {}", said(undone.summary)));
}

let timer;

export function toast(message, action, kind = "") {
  const box = document.getElementById("toast");
  const dismiss = h("button", { onclick: () => fill(box), "aria-label": t("Close") }, "×");
  fill(box, h("div", { class: kind }, h("span", message), action, dismiss));
  clearTimeout(timer);
  if (!kind && !box.querySelector("details")) timer = setTimeout(() => fill(box), 8000);
}
