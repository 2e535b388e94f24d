// A run's page: it follows the run until it settles, shows the result, and steers it.

import { api, ApiError, download, events, fill } from "./api.js";
import { showBatch } from "./batch.js";
import { dismissed, forgetChoices, markedQuery, restoreChoices } from "./choices.js";
import { $, attempt, filled, kindName, latest, on, sleep, statusOf, when } from "./dom.js";
import { changedValues } from "./fields.js";
import { showProvisional } from "./provisional.js";
import { addEvent, SETTLING, showProgress } from "./timeline.js";

const RETRY_SECONDS = 1;
const POLL_SECONDS = 3;
const path = `runs/${encodeURIComponent($("#run").dataset.id)}`;
const result = $("#result");
let run;
let shownTurn;
let lastEvent = 0;
let lastSettled = 0;
let following = false;
let steering = false;

const fetchRun = () => api(path, { query: { result: false } });

function showRun() {
  const { status, kind, tally } = run;
  const [words, tone] = statusOf(run);
  const running = status === "running";
  // A single run that never finished has only its error to show.
  const hasResult = !running && (kind === "batch" || run.iterations.length > 0 || !run.error);
  document.title = `${run.title} · FairSense`;
  $("#run").hidden = false;
  $("#title").textContent = run.title;
  $("#about").textContent = `${kindName(kind)} · ${when(run.created_at)}`;
  Object.assign($("#status"), { textContent: words, className: `badge ${tone}` });
  Object.assign($("#temporal"), { hidden: !run.temporal_url, href: run.temporal_url ?? "" });
  $("#failure").hidden = !run.error;
  $("#failure p").textContent = run.error;
  $("#cancel").hidden = !running && status !== "waiting_review";
  $("#retry").hidden = !(run.error || (status === "completed" && kind === "batch" && tally?.retryable));
  $("#retry").textContent = run.error ? "Retry" : "Retry failed rows";
  $("#retry").classList.toggle("primary", Boolean(run.error));
  $("#downloads").hidden = result.hidden = !hasResult;
  $("#review").hidden = status !== "waiting_review";
  $("#meter").hidden = !running;
  showProvisional(run, path);
  if (running) {
    $("#unsaved").hidden = true;
    showProgress(run.progress);
  }
}

const compare = latest((signal) => fill($("#comparison"), `${path}/view/comparison`, { query: filled($("#compare")), signal }));

async function showResult() {
  if (result.hidden) return;
  await fill(result, `${path}/view`);
  shownTurn = Number($("[data-turn]", result).dataset.turn);
  $("[data-format=marked]").hidden = !$("[data-markable]", result);
  restoreChoices(result, run.turn);
  await Promise.all([$("#rows") && showBatch(), $("#compare") && compare()]);
}

/** Add events to the timeline, up to the one that ends the latest turn. */
async function catchUp() {
  if (lastSettled >= run.turn) return;
  for await (const event of events(`${path}/events`, { after: lastEvent, results: false })) {
    lastEvent = event.id;
    addEvent(event);
    if (SETTLING.includes(event.event)) lastSettled = event.context.turn ?? run.turn;
    if (lastSettled >= run.turn) return;
  }
  if (run.status === "running") await sleep(RETRY_SECONDS);
}

async function follow() {
  if (following) return;
  following = true;
  try {
    while (!(await followOnce()));
  } finally {
    following = false;
  }
}

/** True once the run has settled and its result is shown. */
async function followOnce() {
  try {
    run = await fetchRun();
    $("#offline").hidden = true;
    showRun();
    const settled = run.status !== "running";
    const { turn } = run;
    await Promise.all([catchUp(), showResult()]);
    return settled && turn === run.turn;
  } catch (error) {
    if (error.status === 404) {
      $("#run").hidden = true;
      $("#missing").hidden = false;
      return true;
    }
    if (error.name === "AbortError") return true;
    if (!error.isPassing) {
      $("#run").hidden = false; // it holds the place for the message
      throw error;
    }
    $("#offline").hidden = false;
    await sleep(RETRY_SECONDS);
    return false;
  }
}

async function steer(action, json = {}) {
  if (steering) return;
  steering = true;
  await attempt(async () => {
    try {
      run = { ...run, ...(await api(`${path}/${action}`, { json })), iterations: run.iterations };
      scrollTo(0, 0);
      $("#main").focus({ preventScroll: true });
    } catch (error) {
      if (error.status === 409) await follow(); // someone else has steered it, so show what is there now
      throw error;
    } finally {
      steering = false;
    }
    await follow();
  });
}

function refine(request) {
  const body = { dismiss: dismissed(), ...request };
  return run.status === "waiting_review" ? steer("review", { decision: "refine", turn: shownTurn, ...body }) : steer("refine", body);
}

on(result, "submit", "#refine", async (form, event) => {
  event.preventDefault();
  const options = await changedValues("#refine");
  refine({ feedback: filled(form).feedback, options: Object.keys(options).length ? options : null });
});
on(document, "submit", "[data-answers]", (form, event) => {
  event.preventDefault();
  $("#row").close();
  refine({ options: { [form.dataset.answers]: filled(form) } });
});
on(document, "click", "[data-restore]", (button) => {
  $("#row").close();
  refine({ restore: [button.dataset.restore] });
});
on(result, "change", "#compare", () => attempt(compare));
on($("#downloads"), "click", "[data-format]", async ({ dataset: { format } }) => {
  const menu = $("#downloads");
  menu.open = false;
  $("summary", menu).focus();
  $("summary", menu).ariaBusy = "true";
  const query = format === "marked" ? markedQuery($("[data-rewrite='']", result)) : { format };
  await attempt(() => download(`${path}/report`, query));
  $("summary", menu).ariaBusy = null;
});
document.addEventListener("click", ({ target }) => target.closest("#downloads") || ($("#downloads").open = false));
document.addEventListener("keydown", ({ key }) => key === "Escape" && ($("#downloads").open = false));

$("#cancel").addEventListener("click", () => steer("cancel"));
$("#retry").addEventListener("click", () => steer("retry"));
$("#approve").addEventListener("click", () => steer("review", { decision: "accept", turn: shownTurn, dismiss: dismissed() }));
$("#send-back").addEventListener("click", () => $("#refine :is(textarea, select, input, button)")?.focus());
$("#unsaved button").addEventListener("click", () => refine({}));
$("#delete").addEventListener("click", () => $("#confirm").showModal());
$("#confirm [value=delete]").addEventListener("click", () =>
  attempt(async () => {
    await api(path, { method: "DELETE" });
    forgetChoices();
    location.replace("/runs");
  }),
);

// Events say nothing while a run is held up; only the run itself says why.
setInterval(async () => {
  if (run?.status !== "running" || document.hidden) return;
  try {
    showProgress((await fetchRun()).progress);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error; // the event stream reports a lost service
  }
}, POLL_SECONDS * 1000);

attempt(follow);
