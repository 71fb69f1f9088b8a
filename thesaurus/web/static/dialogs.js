// Questions in a dialog, and the list that finds a concept as its term is typed.
import { latestCall } from "./api.js";
import { button, fill, h, input, values } from "./dom.js";
import { t } from "./words.js";

export function open(title, content, kind = "") {
  const dialog = h("dialog", { class: kind, "aria-label": title, onclose: () => dialog.remove() },
    h(".bar", h("h2", title), button(t("Close"), () => dialog.close(), "link")), content);
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector("input, .primary, .list button")?.focus();
  return dialog;
}

/** A form that stays open and shows the reason if `act` is refused. A button may give `choice`. */
export function ask(title, content, act, verb) {
  const problem = h("p.problem", { role: "alert" });
  const form = h("form", content, problem, verb && h("button.primary", verb));
  const dialog = open(title, form);
  form.onsubmit = async ({ submitter }) => {
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await act({ ...values(form), choice: submitter?.value });
      dialog.close();
      dialog.remove(); // at once, so that the next key is the page's
    } catch (error) {
      fill(problem, error.message);
    }
    form.ariaBusy = null;
  };
  return dialog;
}

/** A box and its matches. Until something is typed, the list shows `resting`. */
export function finder(render, resting, wanted = () => true) {
  const [call, list] = [latestCall(), h(".list", resting)];
  const label = t("Find a term");
  const box = input("", { type: "search", placeholder: label, "aria-label": label });
  let updating;
  const update = async () => {
    const found = (await call("suggest", { typed: box.value, top: 30 })).filter(wanted);
    const nothing = found.length === 0 && h("p.quiet", t("No term matches."));
    fill(list, box.value.trim() ? [found.map(render), nothing] : resting);
  };
  box.oninput = () => (updating = update());
  const onkeydown = async (event) => {
    if (event.isComposing) return; // an input method uses the same keys
    const stops = [box, ...list.querySelectorAll("a, button[value]")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Enter" && event.target === box) {
      event.preventDefault();
      await updating;
      if (box.value.trim()) list.querySelector("a, button[value]")?.click();
    }
  };
  return Object.assign(h(".finder", { onkeydown }, box, list), { update });
}

export const matchText = ({ term, name, concept }) => [
  term,
  term !== name && h("small", `→ ${name}`),
  !concept && h("small.proposed", t("proposed")),
];

export const choice = (match) => h("button", { value: match.concept, title: match.concept }, matchText(match));

/** Inside `ask`: choosing a concept submits the form. */
export const picker = (resting) => finder(choice, resting, (match) => match.concept);
