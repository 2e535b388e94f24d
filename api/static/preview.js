// A chosen table's first rows, with its sheet, header and columns to pick.

import { api } from "./api.js";
import { $, counted, latest, make, say } from "./dom.js";
import { offerColumns } from "./fields.js";
import { checkUnchanged, formWith } from "./files.js";

const LINES = /\.(csv|tsv|tab|psv|jsonl|ndjson)$/i;
const PREVIEW_BYTES = 2 ** 18;
const { sheet, header } = $("#start").elements;
const preview = $("#preview");

export const showsTable = () => !preview.hidden;
export const pickedColumn = () => $(":checked", preview)?.value;

/** The sheet and the header, where there is a choice and it has been made. */
export function layout() {
  return { ...(sheet.value && { sheet: sheet.value }), ...(header.value && { header: header.value === "true" }) };
}

export function forgetLayout() {
  sheet.value = header.value = "";
  $("#layout").hidden = true;
}

/** Name the sheet that the service picked, and offer the others. */
function offerSheets({ sheets, sheets_read }) {
  if (sheet.value) return;
  const choices = sheets.length > 1 ? sheets.map((value) => make("option", { value }, value)) : [];
  if (sheets_read.length > 1) choices.unshift(make("option", { value: "" }, `Together: ${sheets_read.join(", ")}`));
  sheet.replaceChildren(...choices);
  sheet.value = sheets_read.length > 1 ? "" : sheets_read[0];
  sheet.closest("label").hidden = !choices.length;
}

function draw(table, picksColumn) {
  const heads = table.columns.map((value) => {
    if (!picksColumn) return make("th", { scope: "col" }, value);
    const radio = make("input", { type: "radio", name: "column", value, checked: value === table.column });
    return make("th", { scope: "col" }, make("label", { className: "check" }, radio, value));
  });
  const rows = table.rows.map((row) => make("tr", {}, ...row.map((cell) => make("td", { dir: "auto" }, cell))));
  $("table", preview).append(make("thead", {}, make("tr", {}, ...heads)), make("tbody", {}, ...rows));
  $("legend", preview).textContent = picksColumn ? "Which column holds the text?" : "The first rows";
  preview.hidden = false;
  const [scroller, picked] = [$(".scroll", preview), $("th:has(:checked)", preview)];
  if (picked) scroller.scrollLeft = Math.min(picked.offsetLeft, picked.offsetLeft + picked.offsetWidth - scroller.clientWidth);
}

/** `isWhole` says that the table is one input. Without a file, this clears the preview. */
export const showPreview = latest(async (signal, file, { isWhole, picksColumn } = {}) => {
  preview.hidden = true;
  $("table", preview).replaceChildren();
  offerColumns([]);
  if (!file) return;
  await checkUnchanged([file]);
  // A whole table may have millions of rows, and its start is enough to pick the columns.
  const isCut = isWhole && LINES.test(file.name) && file.size > PREVIEW_BYTES;
  const shown = isCut ? new File([file.slice(0, PREVIEW_BYTES)], file.name) : file;
  // The columns of a whole table are chosen by name, so its first row is a header.
  const form = await formWith([shown], { ...(isWhole && { header: true }), ...layout() });
  const table = await api("preview", { form, signal });
  if (!table.columns.length) return;
  offerSheets(table);
  $("#layout").hidden = isWhole && table.sheets.length < 2;
  header.closest("label").hidden = isWhole;
  offerColumns(table.columns);
  draw(table, picksColumn);
  const total = counted(table.total, "row") + (isWhole ? "." : ", each analysed on its own.");
  say($(".hint", preview), isCut ? "The whole file will be read." : total);
  say($(".notice", preview), isCut ? "" : table.warnings.join(" "));
});
