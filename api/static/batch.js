// A batch's table, its recurring wordings and its open row. The address holds what is shown.

import { fill } from "./api.js";
import { $, $$, attempt, latest, on, onFilter } from "./dom.js";
import { redraw, runPath } from "./drawing.js";
import { showEditor } from "./editor.js";

const MORE_WORDINGS = 20;
const dialog = $("#row");
const rowScope = $(".stack", dialog);
const watched = new WeakSet();
let wordingsShown = 5;

const shown = () => Object.fromEntries(new URLSearchParams(location.search));

function addressWith(changes) {
  const query = new URLSearchParams(Object.entries({ ...shown(), ...changes }).filter(([, value]) => value));
  return `${location.pathname}${query.size ? `?${query}` : ""}`;
}

async function refill(element, path, how) {
  const focused = element.contains(document.activeElement) && document.activeElement.id;
  await fill(element, `${runPath}/view/${path}`, how);
  if (focused) ($(`#${focused}:enabled`) ?? $$("button:enabled", element).at(-1))?.focus({ preventScroll: true });
}

const loadRows = latest((signal) => {
  const { row, ...query } = shown();
  return refill($("#rows"), "rows", { query, signal });
});
const loadWordings = latest((signal) => refill($("#wordings"), "wordings", { query: { limit: wordingsShown }, signal }));

function change(changes) {
  history.replaceState(history.state, "", addressWith({ offset: null, ...changes }));
  return attempt(loadRows);
}

/** Draw the row that the address names. With `keepCards`, only what follows from a choice. */
export const showRow = latest(async (signal, keepCards = false) => {
  const { row } = shown();
  if (!row) return dialog.close();
  if (!dialog.open) rowScope.replaceChildren();
  await redraw(rowScope, `${runPath}/view/rows/${Number(row)}`, { query: { cards: !keepCards }, signal });
  if (!dialog.open) {
    rowScope.classList.remove("editing");
    dialog.showModal();
    dialog.scrollTop = 0;
  }
  await showEditor(rowScope);
});

export function showBatch() {
  const form = $("#row-filters");
  if (!watched.has(form)) {
    watched.add(form);
    for (const field of form.elements) field.value = shown()[field.name] ?? "";
    onFilter(form, () => change(Object.fromEntries(new FormData(form))));
  }
  return Promise.all([loadRows(), $("#wordings") && loadWordings()]);
}

on(document, "click", "[data-sort]", ({ dataset: { sort } }) => {
  const { sort: before = "row", descending } = shown();
  change({ sort, descending: sort === before ? !descending : sort !== "row" });
});
on(document, "click", "[data-offset]", async (button) => {
  await change({ offset: Number(button.dataset.offset) });
  $("#row-filters").scrollIntoView();
});
on(document, "click", "[data-wording]", async (button) => {
  await change({ wording: button.dataset.wording });
  $("#row-filters").scrollIntoView();
});
on(document, "click", "#more-wordings", () => {
  wordingsShown += MORE_WORDINGS;
  attempt(loadWordings);
});
on(document, "click", ".rows tbody tr", (row) => {
  if (!getSelection().isCollapsed) return;
  // An open row is a step in the history, so Back closes it and stays in the run.
  const step = shown().row ? "replaceState" : "pushState";
  history[step]({ isRow: true }, "", addressWith({ row: $("[data-row]", row).dataset.row }));
  attempt(showRow);
});
// Following a mark to its card must add no step, or Back would not close the row.
on(dialog, "click", ".words a", (link, event) => {
  event.preventDefault();
  $(link.hash, dialog).focus();
});
dialog.addEventListener("close", () => {
  if (!shown().row) return;
  if (history.state?.isRow) history.back();
  else history.replaceState(null, "", addressWith({ row: null }));
});
addEventListener("popstate", () => $("#rows") && attempt(showRow));
