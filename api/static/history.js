// The list of runs, with those that wait for review on top.

import { api } from "./api.js";
import { $, attempt, capitalised, counted, filled, kindName, latest, make, number, onFilter, statusOf, when } from "./dom.js";

const REFRESH_SECONDS = 5;
const form = $("#filters");
let shown = new Map();
let nextOffset = null;
let timer;

function outcome({ kind, status, tally, error }) {
  if (status === "failed") return error;
  if (!tally || status === "running" || status === "cancelled") return "";
  if (tally.outcome === "not checked") return tally.reason;
  if (tally.reason) return `${capitalised(tally.outcome)}. ${tally.reason}`;
  const isCounted = [null, "findings", "partial", "dismissed", "not analysed"].includes(tally.outcome);
  const said = isCounted ? [] : [capitalised(tally.outcome)];
  if (tally.findings) said.push(counted(tally.findings, "finding"));
  if (tally.dismissed) said.push(`${number(tally.dismissed)} dismissed`);
  if (tally.partial) said.push(kind === "batch" ? `${number(tally.partial)} partial` : "partial result");
  if (tally.failed) said.push(kind === "batch" ? `${number(tally.failed)} not analysed` : "not analysed");
  return capitalised(said.join(", ") || "no findings");
}

function rowOf(run) {
  const [status, tone] = statusOf(run);
  const link = make("a", { href: `/runs/${run.run_id}`, dir: "auto" }, run.title);
  return make(
    "tr",
    {},
    make("th", { scope: "row" }, link, make("small", {}, kindName(run.kind))),
    make("td", {}, make("span", { className: `badge ${tone}` }, status)),
    make("td", {}, make("p", {}, outcome(run))),
    make("td", { className: "hint" }, when(run.created_at)),
  );
}

function draw(filters) {
  const runs = [...shown.values()];
  const focused = document.activeElement.closest("tbody a")?.href;
  for (const [section, waiting] of [[$("#waiting"), true], [$("#others"), false]]) {
    const rows = runs.filter((run) => (run.status === "waiting_review") === waiting).map(rowOf);
    $("tbody", section).replaceChildren(...rows);
    section.hidden = !rows.length;
    rows.map((row) => $("a", row)).find((link) => link.href === focused)?.focus();
  }
  const filtered = Object.keys(filters).length > 0;
  $("#no-match").hidden = runs.length > 0 || !filtered;
  $("#no-runs").hidden = runs.length > 0 || filtered;
  $("#more").hidden = nextOffset === null;
}

const load = latest(async (signal, offset = 0) => {
  clearTimeout(timer);
  const filters = filled(form);
  const page = (query) => api("runs", { query: { ...filters, ...query }, signal });
  const [waiting, found] = await Promise.all([
    filters.status || offset ? { runs: [] } : page({ status: "waiting_review", limit: 1000 }),
    page({ offset }),
  ]);
  if (!offset) shown = new Map();
  for (const run of [...waiting.runs, ...found.runs]) shown.set(run.run_id, run);
  nextOffset = found.next_offset;
  draw(filters);
  history.replaceState(null, "", `${location.pathname}?${new URLSearchParams(filters)}`.replace(/\?$/, ""));
  if (!offset && found.runs.some((run) => run.status === "running")) {
    timer = setTimeout(attempt, REFRESH_SECONDS * 1000, load);
  }
});

for (const [name, value] of new URLSearchParams(location.search)) {
  const field = form.elements.namedItem(name);
  if (field) field.value = value;
}
onFilter(form, () => attempt(load));
$("#more").addEventListener("click", () => attempt(() => load(nextOffset)));
attempt(load);
