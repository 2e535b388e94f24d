// A batch's table. The server filters, sorts and pages it, so its size does not matter here.

import { fill } from "./api.js";
import { restoreChoices } from "./choices.js";
import { $, attempt, filled, latest, on, onFilter } from "./dom.js";

const path = `runs/${$("#run").dataset.id}/view/rows`;
const dialog = $("#row");
const order = { sort: "row", descending: false };

const load = latest(async (signal, offset = 0) => {
  const rows = $("#rows");
  const focused = rows.contains(document.activeElement) && document.activeElement.id;
  await fill(rows, path, { query: { ...filled($("#row-filters")), ...order, offset }, signal });
  if (focused) ($(`#${focused}:enabled`) ?? $("[data-offset]:enabled"))?.focus({ preventScroll: true });
});

const open = latest(async (signal, row) => {
  await fill($(".stack", dialog), `${path}/${row}`, { signal });
  restoreChoices(dialog);
  dialog.showModal();
});

export function showBatch() {
  onFilter($("#row-filters"), () => attempt(load));
  return load();
}

on(document, "click", "[data-sort]", ({ dataset: { sort } }) => {
  order.descending = sort === order.sort ? !order.descending : sort !== "row";
  order.sort = sort;
  attempt(load);
});
on(document, "click", "[data-offset]", async (button) => {
  await attempt(() => load(button.dataset.offset));
  $("#row-filters").scrollIntoView();
});
on(document, "click", ".rows tbody tr", (row) => {
  if (getSelection().isCollapsed) attempt(() => open($("[data-row]", row).dataset.row));
});
