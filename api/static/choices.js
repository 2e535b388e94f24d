// Accepting, dismissing and undoing. Each choice goes to the server at once, and is kept only there.

import { api, fill } from "./api.js";
import { $, $$, attempt, make, on } from "./dom.js";
import { factsOf, runPath } from "./drawing.js";

const STATES = { accept: "accepted", dismiss: "dismissed", restore: "" };
let sending = Promise.resolve();
let showChoice;

/** `listener(scope, revision, isPainted)` draws what follows from a choice that has been stored. */
export const onChoice = (listener) => (showChoice = listener);

/** Resolves once every choice made so far has been stored, or has failed. */
export const choicesSent = () => sending;

export const scopeOf = (element) => element.closest("#result, #row > .stack");

/** Choices are sent in the order of the clicks. One that fails says so beside its control. */
function send(control, path, request, paint = () => false) {
  const scope = scopeOf(control);
  const row = Number(factsOf(scope).row) || null;
  sending = sending.then(async () => {
    $$(".not-saved").forEach((each) => each.remove());
    try {
      const { revision } = await api(`${runPath}/${path}`, { json: request(row) });
      const isPainted = paint();
      attempt(() => showChoice(scope, revision, isPainted));
    } catch (error) {
      const message = make("p", { className: "not-saved notice bad", role: "alert" }, `Not saved. ${error.message}`);
      if (control.isConnected) control.parentElement.after(message);
      else scope.prepend(message);
      if (control.type === "checkbox") control.checked = !control.checked;
    }
  });
}

/** A card beside its text stays in place, so that the others keep their numbers. */
function paintCard(card, state) {
  card.dataset.state = state;
  for (const button of $$("[data-choice]", card)) button.ariaPressed = STATES[button.dataset.choice] === state;
  const mark = card.id && document.getElementById(card.id.replace("-f", "-m"));
  if (mark) mark.dataset.state = state;
  return Boolean(card.closest(".passages[data-keep]"));
}

on(document, "click", "[data-choice]", (button) => {
  const card = button.closest("[data-finding]");
  const choice = button.ariaPressed === "true" ? "restore" : button.dataset.choice;
  const request = (row) => ({ [choice]: [card.dataset.finding], row });
  send(button, "choices", request, () => paintCard(card, STATES[choice]));
});
on(document, "click", "[data-restore]:not([data-analyse])", (button) =>
  send(button, "choices", (row) => ({ restore: [button.dataset.restore], row })),
);
on(document, "click", "[data-undo]", (button) => send(button, "choices/undo", () => ({ revision: Number(button.dataset.undo) })));
on(document, "change", "[data-only-accepted]", (box) => {
  const only_accepted = box.checked;
  send(box, "choices", () => ({ only_accepted }), () => true);
});
on(document, "click", "[data-start]", (button) =>
  attempt(async () => {
    const { start, of: row } = button.dataset;
    const more = make("div");
    await fill(more, `${runPath}/view/passages`, { query: { start, ...(row && { row }) } });
    const first = $(".card", more);
    button.parentElement.replaceWith(...more.children);
    first?.focus();
  }),
);
