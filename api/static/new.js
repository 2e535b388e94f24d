// The page that starts an analysis.

import { api } from "./api.js";
import { $, $$, attempt, counted, make, on, say } from "./dom.js";
import { changedValues, countFolded, enteredValues, setValues, unfoldChanged } from "./fields.js";
import { dropped, formWith, nameOf, sift, sizeOf, TABLE } from "./files.js";
import { forgetLayout, layout, pickedColumn, showPreview, showsTable } from "./preview.js";

const form = $("#start");
const fields = form.elements;
let files = [];
let previewed = Promise.resolve();
// What the form held before each example replaced it.
let replaced = [];

const chosenKind = () => $("[name=kind]:checked").dataset;
const takes = () => chosenKind().takes;
const picksColumn = () => takes() === "text" && !("wholeRows" in chosenKind());

function showKind() {
  const names = [`kind-${fields.kind.value}`, takes(), "repeatable" in chosenKind() && "repeatable"];
  for (const element of $$("[data-for]")) {
    element.hidden = !element.dataset.for.split(" ").some((name) => names.includes(name));
    if (element.matches("fieldset")) element.disabled = element.hidden;
  }
  $("#typed").hidden ||= files.length > 0;
  say($("#problem"), "");
}

function checkFiles() {
  const most = Number(takes() === "table" ? form.dataset.mostTableMb : form.dataset.mostMb);
  if (files.reduce((sum, file) => sum + file.size, 0) > most * 2 ** 20) {
    throw new Error(`That is more than the limit of ${most} MB. Split it, or send fewer files.`);
  }
  const table = files.length > 1 && files.find((file) => TABLE.test(file.name));
  if (table) throw new Error(`${table.name} is a spreadsheet. Send it on its own, so that you can pick its column.`);
}

function refreshPreview() {
  previewed = attempt(async () => {
    await showPreview(null);
    if (takes() === "request") return;
    checkFiles();
    if (files.length === 1) await showPreview(files[0], { isWhole: takes() === "table", picksColumn: picksColumn() });
  });
  return previewed;
}

function listed(name, some, action) {
  const remove = make("button", { type: "button", className: "quiet", ariaLabel: `${action} ${name}` }, action);
  remove.addEventListener("click", () => {
    choose(files.filter((file) => !some.includes(file)));
    fields.files.focus();
  });
  return make("li", {}, make("b", { dir: "auto" }, name), make("small", {}, sizeOf(some)), remove);
}

function choose(chosen, note) {
  if (chosen !== files) forgetLayout();
  files = chosen;
  $("#files").replaceChildren(...files.map((file) => listed(nameOf(file), [file], "Remove")));
  $("#files").hidden = !files.length;
  $("#all-files").replaceChildren(listed(counted(files.length, "file"), files, "Remove all"));
  $("#all-files").hidden = files.length < 3;
  say($("#left-out"), note);
  showKind();
  return refreshPreview();
}

/** A file takes the place of one with the same name, which is how a newer save is chosen. */
function add({ single = [], inFolders }) {
  const { kept = [], note } = inFolders ? sift(inFolders, fields.files.accept.split(",")) : {};
  const added = [...single, ...kept];
  const names = new Set(added.map(nameOf));
  const staying = takes() === "table" ? [] : files.filter((file) => !names.has(nameOf(file)));
  return choose([...staying, ...added], note);
}

async function fillIn({ text, files: chosen, values, note }) {
  fields.text.value = text ?? fields.text.value;
  await choose(chosen ?? files);
  setValues("[data-part]", values);
  countFolded(form);
  say($("#about-example"), note);
  $("#undo").hidden = !replaced.length;
}

async function tryExample({ file, values, note }) {
  const before = { text: fields.text.value, files, values: enteredValues("[data-part]") };
  const example = { values, note };
  if (file) {
    const data = await (await fetch(`/static/examples/${file}`)).blob();
    const isTyped = file.endsWith(".txt");
    example.files = isTyped ? [] : [new File([data], file)];
    if (isTyped) example.text = await data.text();
  }
  if ((file && (before.text || files.length)) || Object.keys(before.values).length) replaced.push(before);
  await fillIn(example);
}

async function startFrom(runId) {
  const { kind, values } = await api(`runs/${encodeURIComponent(runId)}/view/form`);
  fields.kind.value = kind;
  await fillIn({ values, note: "These are the earlier run’s entries. Its key was erased, so enter it again if the endpoint needs one." });
  unfoldChanged("[data-part]");
}

async function startRequest(kind, options) {
  const json = { kind, input: await changedValues("[data-part=input]"), options };
  const every = "repeatable" in chosenKind() && fields.every.value;
  return every ? api("schedules", { json: { ...json, every } }) : api("runs", { json });
}

async function start() {
  await previewed;
  const [kind, text, column] = [fields.kind.value, fields.text.value, pickedColumn()];
  const options = { ...(await changedValues("[data-part=options]")), ...(takes() !== "request" && layout()) };
  if (takes() === "request") return startRequest(kind, options);
  if (takes() === "table") {
    if (files.length !== 1) throw new Error("Choose one table first.");
    checkFiles();
    return api("runs", { form: await formWith(files, { kind, options: JSON.stringify(options) }) });
  }
  if (!files.length) {
    if (!text?.trim()) throw new Error("Paste some text or choose a file first.");
    return api("runs", { json: { kind, input: text, options } });
  }
  checkFiles();
  if (showsTable() && picksColumn() && !column) throw new Error("Pick the column that holds the text.");
  const isBatch = files.length > 1 || showsTable() || TABLE.test(files[0].name);
  const body = await formWith(files, { options: JSON.stringify(options), ...(column && { column }) });
  return api(isBatch ? "batch/upload" : "analyze/upload/start", { query: { input_type: kind }, form: body });
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = $("#submit");
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  await attempt(async () => {
    const { schedule_id, run_id, job_id } = await start();
    location.assign(schedule_id ? `/schedules/${schedule_id}` : `/runs/${run_id ?? job_id}`);
    await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  });
  button.ariaBusy = null;
  $("#problem").scrollIntoView({ block: "nearest" });
});
on(form, "change", "[name=kind]", () => {
  replaced = [];
  $("#undo").hidden = $("#about-example").hidden = true;
  choose(files);
});
form.addEventListener("change", () => countFolded(form));
on(form, "change", "#layout select", refreshPreview);
on(form, "click", "[data-example]", (button) => attempt(() => tryExample(JSON.parse(button.dataset.example))));
$("#undo").addEventListener("click", () => {
  $(".examples:not([hidden]) button").focus();
  attempt(() => fillIn(replaced.pop()));
});
on(form, "change", ".drop input", (input) => {
  const chosen = [...input.files];
  input.value = "";
  attempt(() => add(input.webkitdirectory ? { inFolders: chosen } : { single: chosen }));
});

// Files and folders may be dropped anywhere on the page.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    if (takes() === "request" && event.target.matches("[type=file]")) return;
    event.preventDefault();
    $(".drop").classList.toggle("over", type === "dragover");
    if (type === "drop" && takes() !== "request") attempt(async () => add(await dropped(event.dataTransfer)));
  });
}
addEventListener("pageshow", showKind);
showKind();
const earlier = new URLSearchParams(location.search).get("from");
if (earlier) attempt(() => startFrom(earlier));
