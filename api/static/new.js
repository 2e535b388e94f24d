// The page that starts an analysis.

import { api } from "./api.js";
import { $, $$, attempt, counted, latest, make, on, say } from "./dom.js";
import { changedValues, offerColumns } from "./fields.js";

const TABLE = /\.(csv|tsv|tab|psv|xls[xmb]?|ods|jsonl|ndjson)$/i;
const LINES = /\.(csv|tsv|tab|psv|jsonl|ndjson)$/i;
const PREVIEW_BYTES = 2 ** 18;
const form = $("#start");
const fields = form.elements;
const preview = $("#preview");
let files = [];
let previewed = Promise.resolve();

const takes = () => $("[name=kind]:checked").dataset.takes;
const readsWholeRows = () => "wholeRows" in $("[name=kind]:checked").dataset;

function showKind() {
  const names = [`kind-${fields.kind.value}`, takes()];
  for (const element of $$("[data-for]")) {
    element.hidden = !element.dataset.for.split(" ").some((name) => names.includes(name));
    if (element.matches("fieldset")) element.disabled = element.hidden;
  }
  $("#typed").hidden ||= files.length > 0;
  say($("#problem"), "");
}

function size(bytes) {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

function formWith(chosen, others = {}) {
  const body = new FormData();
  for (const file of chosen) body.append("file", file);
  for (const [name, value] of Object.entries(others)) body.append(name, value);
  return body;
}

function checkFiles() {
  const most = Number(takes() === "table" ? form.dataset.mostTableMb : form.dataset.mostMb);
  if (files.reduce((sum, file) => sum + file.size, 0) > most * 2 ** 20) {
    throw new Error(`That is more than the limit of ${most} MB. Split it, or send fewer files.`);
  }
  const table = files.length > 1 && files.find((file) => TABLE.test(file.name));
  if (table) throw new Error(`${table.name} is a spreadsheet. Send it on its own, so that you can pick its column.`);
}

/** The sheet and the header, if the user has chosen them. */
function layout() {
  const [sheet, header] = [fields.sheet.value, fields.header.value];
  return { ...(sheet && { sheet }), ...(header && { header: header === "true" }) };
}

/** Name the sheet that the service picked, and offer the others. */
function offerSheets({ sheets, sheets_read }) {
  if (fields.sheet.value) return;
  const choices = sheets.length > 1 ? sheets.map((value) => make("option", { value }, value)) : [];
  if (sheets_read.length > 1) choices.unshift(make("option", { value: "" }, `Together: ${sheets_read.join(", ")}`));
  fields.sheet.replaceChildren(...choices);
  fields.sheet.value = sheets_read.length > 1 ? "" : sheets_read[0];
  fields.sheet.closest("label").hidden = !choices.length;
}

const showPreview = latest(async (signal) => {
  preview.hidden = true;
  $("table", preview).replaceChildren();
  offerColumns([]);
  checkFiles();
  if (files.length !== 1) return;
  const isWhole = takes() === "table";
  // A whole table may have millions of rows, and its start is enough to pick the columns.
  const [file] = files;
  const isCut = isWhole && LINES.test(file.name) && file.size > PREVIEW_BYTES;
  const shown = isCut ? [new File([file.slice(0, PREVIEW_BYTES)], file.name)] : files;
  // The columns of a whole table are chosen by name, so its first row is a header.
  const table = await api("preview", { form: formWith(shown, { ...(isWhole && { header: true }), ...layout() }), signal });
  if (!table.columns.length) return;
  offerSheets(table);
  $("#layout").hidden = false;
  offerColumns(table.columns);
  const heads = table.columns.map((value) => {
    if (isWhole || readsWholeRows()) return make("th", { scope: "col" }, value);
    const radio = make("input", { type: "radio", name: "column", value, checked: value === table.column });
    return make("th", { scope: "col" }, make("label", { className: "check" }, radio, value));
  });
  const rows = table.rows.map((row) => make("tr", {}, ...row.map((cell) => make("td", { dir: "auto" }, cell))));
  $("table", preview).append(make("thead", {}, make("tr", {}, ...heads)), make("tbody", {}, ...rows));
  const total = counted(table.total, "row") + (isWhole ? "." : ", each analysed on its own.");
  say($("p", preview), isCut ? "The whole file will be read." : [total, ...table.warnings].join(" "));
  preview.hidden = false;
  $(".scroll", preview).scrollLeft = $("th:has(:checked)", preview)?.offsetLeft ?? 0;
});

function choose(chosen) {
  if (chosen !== files) {
    fields.sheet.value = fields.header.value = "";
    $("#layout").hidden = true;
  }
  files = chosen;
  const items = files.map((file) => {
    const remove = make("button", { type: "button", className: "quiet", ariaLabel: `Remove ${file.name}` }, "Remove");
    remove.addEventListener("click", () => {
      choose(files.filter((other) => other !== file));
      fields.files.focus();
    });
    return make("li", {}, make("b", { dir: "auto" }, file.name), make("small", {}, size(file.size)), remove);
  });
  $("#files").replaceChildren(...items);
  $("#files").hidden = !files.length;
  showKind();
  previewed = attempt(showPreview);
}

async function tryExample(name) {
  const example = await (await fetch(`/static/examples/${name}`)).blob();
  if (!name.endsWith(".txt")) return choose([new File([example], name)]);
  choose([]);
  fields.text.value = await example.text();
}

async function start() {
  await previewed;
  const [kind, text] = [fields.kind.value, fields.text.value];
  const column = $("#preview :checked")?.value;
  const options = { ...(await changedValues("[data-part=options]")), ...(takes() !== "request" && layout()) };
  if (takes() === "request") return api("runs", { json: { kind, input: await changedValues("[data-part=input]"), options } });
  if (takes() === "table") {
    if (files.length !== 1) throw new Error("Choose one table first.");
    checkFiles();
    return api("runs", { form: formWith(files, { kind, options: JSON.stringify(options) }) });
  }
  if (!files.length) {
    if (!text?.trim()) throw new Error("Paste some text or choose a file first.");
    return api("runs", { json: { kind, input: text, options } });
  }
  checkFiles();
  if (!preview.hidden && !column && !readsWholeRows()) throw new Error("Pick the column that holds the text.");
  const isBatch = files.length > 1 || !preview.hidden || TABLE.test(files[0].name);
  const path = isBatch ? "batch/upload" : "analyze/upload/start";
  const body = formWith(files, { options: JSON.stringify(options), ...(column && { column }) });
  return api(path, { query: { input_type: kind }, form: body });
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = $("#submit");
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  await attempt(async () => {
    const started = await start();
    location.assign(`/runs/${started.run_id ?? started.job_id}`);
    await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  });
  button.ariaBusy = null;
});
on(form, "change", "[name=kind]", () => choose(files));
on(form, "change", "#layout select", () => (previewed = attempt(showPreview)));
on(form, "click", "[data-example]", (button) => attempt(() => tryExample(button.dataset.example)));
fields.files.addEventListener("change", () => {
  choose([...files, ...fields.files.files]);
  fields.files.value = "";
});

// A file may be dropped anywhere on the page.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    $(".drop").classList.toggle("over", type === "dragover");
    if (type === "drop" && takes() !== "request") choose([...files, ...event.dataTransfer.files]);
  });
}
addEventListener("pageshow", showKind);
showKind();
