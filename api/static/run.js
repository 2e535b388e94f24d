// A run's page: it follows the run until it settles, shows the result, and steers it.

import { api, ApiError, download, events, fill } from "./api.js";
import { showBatch, showRow } from "./batch.js";
import { choicesSent, onChoice, scopeOf } from "./choices.js";
import { $, attempt, filled, kindName, latest, on, sleep, statusOf, when } from "./dom.js";
import { factsOf, redraw, runPath as path } from "./drawing.js";
import { forgetDrafts, onRecheck, saveEdits, showEditor } from "./editor.js";
import { changedValues } from "./fields.js";
import { showProvisional } from "./provisional.js";
import { addEvent, SETTLING, showProgress } from "./timeline.js";

const RETRY_SECONDS = 1;
const QUICK_SECONDS = 1;
const POLL_SECONDS = 3;
const ENDPOINT_KINDS = ["verify", "counterfactual"];
const result = $("#result");
let run;
// The turn, and the revision of the choices, that the cards on the page show.
let shownTurn;
let shownRevision;
let lastEvent = 0;
let lastSettled = 0;
let following;
let steering = false;
let isRechecking = false;
let cardsAreStale = true;

const fetchRun = () => api(path, { query: { result: false } });

function showRun() {
  const { status, kind } = run;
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
  $("#retry").hidden = !run.can_retry;
  $("#retry").textContent = run.error ? "Retry" : "Retry failed rows";
  $("#retry").classList.toggle("primary", Boolean(run.error));
  const isEndpoint = ENDPOINT_KINDS.includes(kind);
  Object.assign($("#start-again"), {
    hidden: !run.error || run.can_retry || (hasResult && kind !== "batch" && !isEndpoint),
    href: isEndpoint ? `/?from=${run.run_id}` : "/",
    textContent: isEndpoint ? "Edit and run again" : "Start a new analysis",
  });
  // While an edit is checked, the text and its cards stay where they are.
  $("#downloads").hidden = !hasResult;
  result.hidden = !hasResult && !(running && isRechecking);
  if (result.hidden) $("#corrected").hidden = true;
  $("#review").hidden = status !== "waiting_review";
  $("#meter").hidden = !running;
  showProvisional(run, path);
  if (running) showProgress(run.progress);
}

function allowReview(isAllowed) {
  for (const button of [$("#send-back"), $("#approve")]) button.disabled = !isAllowed;
}

const compare = latest((signal) => fill($("#comparison"), `${path}/view/comparison`, { query: filled($("#compare")), signal }));

/** With `keepCards`, the cards already show the latest choice, and only the rest is drawn. */
const drawResult = latest(async (signal, keepCards) => {
  await redraw(result, `${path}/view`, { query: { cards: !keepCards }, signal });
  const { turn, revision, download: format, downloadLabel } = factsOf(result);
  if (!keepCards) [shownTurn, shownRevision, cardsAreStale] = [Number(turn), Number(revision), false];
  const button = Object.assign($("#corrected"), { hidden: !format, textContent: downloadLabel ?? "" });
  button.dataset.format = format ?? "";
  button.classList.toggle("primary", !run.error && run.status !== "waiting_review");
  if ($("#comparison:empty")) attempt(compare);
  await Promise.all([showEditor(result), $("#rows") && showBatch()]);
});

async function showResult(isPainted = false) {
  cardsAreStale ||= !isPainted;
  if ($("#downloads").hidden) return;
  await Promise.all([run.kind === "batch" && showRow(!cardsAreStale), drawResult(!cardsAreStale)]);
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

/** Resolves once the run has settled. A call during another one looks again after that has ended. */
function follow() {
  const again = async () => {
    while (!(await followOnce()));
  };
  const mine = (following ?? Promise.resolve()).then(again, again).finally(() => {
    if (following === mine) following = undefined;
  });
  return (following = mine);
}

/** True once the run has settled and its result is shown. */
async function followOnce() {
  try {
    run = await fetchRun();
    $("#offline").hidden = true;
    showRun();
    const settled = run.status !== "running";
    const { turn } = run;
    // Nobody can decide on a result that is not drawn yet.
    allowReview(false);
    await Promise.all([catchUp(), showResult().finally(() => allowReview(true))]);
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

/** What the reviewer saw, so that the server refuses a decision on anything else. */
async function review(decision, request) {
  await choicesSent();
  return steer("review", { decision, turn: shownTurn, revision: shownRevision, ...request });
}

const refine = (request) => (run.status === "waiting_review" ? review("refine", request) : steer("refine", request));

onChoice(async (scope, revision, isPainted) => {
  // A gap in the revisions is someone else's choice, which the cards do not show yet.
  const isNext = revision === shownRevision + 1;
  if (isNext) shownRevision = revision;
  const hadFocus = scope.contains(document.activeElement);
  try {
    await showResult(isPainted && isNext);
  } catch (error) {
    if (error.status !== 409) throw error;
    await follow(); // someone has set the run going again
  }
  if (hadFocus && !scope.contains(document.activeElement)) $("[data-undo], [data-choice]", scope)?.focus({ preventScroll: true });
});

onRecheck(async (edit) => {
  isRechecking = true;
  try {
    const asked = await api(`${path}/recheck`, { json: { ...edit, turn: shownTurn } });
    run = { ...run, ...asked, iterations: run.iterations };
    // A short text is done at once, and a bar that came and went would only shake the page.
    sleep(QUICK_SECONDS).then(() => isRechecking && showRun());
    if (!following) await (following = catchUp().catch(() => {})); // `follow` outlasts a lost service
  } finally {
    await follow().finally(() => (isRechecking = false));
  }
  if (run.error) throw new Error(run.error);
});

async function save(control, format) {
  const scope = scopeOf(control) ?? result;
  control.ariaBusy = "true";
  await attempt(async () => {
    await saveEdits(scope);
    const { row } = factsOf(scope);
    await download(`${path}/report`, { format, ...(row && { row }) });
  });
  control.ariaBusy = null;
  if (scope !== result && !$("#problem").hidden) $("[data-told]", scope).textContent = $("#problem").textContent;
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
on(document, "click", "[data-restore][data-analyse]", (button) => {
  $("#row").close();
  refine({ restore: [button.dataset.restore] });
});
on(result, "change", "#compare", () => attempt(compare));
on(document, "click", "button[data-format]", (button) => {
  const menu = button.closest("#downloads");
  if (menu) {
    menu.open = false;
    $("summary", menu).focus();
  }
  save(menu ? $("summary", menu) : button, button.dataset.format);
});
document.addEventListener("click", ({ target }) => target.closest("#downloads") || ($("#downloads").open = false));
document.addEventListener("keydown", ({ key }) => key === "Escape" && ($("#downloads").open = false));

$("#cancel").addEventListener("click", () => steer("cancel"));
$("#retry").addEventListener("click", () => steer("retry"));
$("#approve").addEventListener("click", () => review("accept"));
$("#send-back").addEventListener("click", () => $("#refine :is(textarea, select, input, button)")?.focus());
$("#delete").addEventListener("click", () => $("#confirm").showModal());
$("#confirm [value=delete]").addEventListener("click", () =>
  attempt(async () => {
    await api(path, { method: "DELETE" });
    forgetDrafts();
    location.replace("/runs");
  }),
);

/** Events say nothing of what holds a run up, nor of what others do to one that has settled. */
async function poll() {
  if (!run || document.hidden || $("#run").hidden) return;
  try {
    await choicesSent();
    const now = await fetchRun();
    if (run.status === "running" && now.status === "running") showProgress(now.progress);
    if (!following && (now.turn > run.turn || now.revision > shownRevision)) await follow();
  } catch (error) {
    if (error.status === 404) await follow();
    else if (!(error instanceof ApiError)) throw error; // a choice or the event stream reports a lost service
  }
}

setInterval(poll, POLL_SECONDS * 1000);
document.addEventListener("visibilitychange", poll);
attempt(follow);
