// A run's steps, its progress bar and its log, all drawn from its events.

import { $, capitalised, counted, make, number } from "./dom.js";

const { words: STAGES, events: STARTED_BY } = JSON.parse($("#steps").dataset.stages);
export const SETTLING = ["analysis_complete", "analysis_error", "review_waiting"];
let taken = [];
let ending = null;

function inWords({ event, context }) {
  // The page gives the cause, worded for a browser.
  if (event === "analysis_error") return "The run stopped.";
  if (context.message) return context.message;
  if (event === "verify_probe") return `Probe ${context.probe}: ${context.status}`;
  const name = STAGES[STARTED_BY[event]]?.step ?? event.replace(/^orchestrator_|_start$/g, "");
  // These judge the analysis itself, but would read as marks for the user's text.
  const shown = Object.entries(context).filter(([key]) => !["score", "passed"].includes(key));
  const facts = shown.map(([key, value]) => `${key} ${value}`);
  return capitalised([name, facts.join(", ")].filter(Boolean).join(": ").replaceAll("_", " "));
}

function drawSteps() {
  const usual = ["plan", "preflight", "execute", "evaluate", "finalize"];
  const last = taken.at(-1) === "refine" ? "preflight" : taken.at(-1);
  const ahead = ending ? [] : usual.slice(usual.indexOf(last) + 1);
  const stateOfLast = !ending ? "now" : ending === "analysis_error" ? "stopped" : "done";
  const items = [...taken, ...ahead].map((step, index) => {
    const state = index >= taken.length ? "ahead" : index < taken.length - 1 ? "done" : stateOfLast;
    return make("li", { className: state }, STAGES[step].step, make("span", { className: "unseen" }, ` (${state})`));
  });
  $("#steps").replaceChildren(...items);
}

function duration(seconds) {
  if (seconds < 90) return counted(Math.ceil(seconds), "second");
  return seconds < 5400 ? counted(Math.round(seconds / 60), "minute") : counted(Math.round(seconds / 3600), "hour");
}

export function showProgress({ stage, done, total, per_second, seconds_left, note }) {
  const bar = $("#meter progress");
  const counting = total > 1;
  if (counting) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
  $("#doing").textContent = [
    (STAGES[stage] ?? STAGES.running).doing,
    counting && `${number(done)} of ${number(total)}`,
    per_second && `${number(Number(per_second.toPrecision(2)))} a second`,
    seconds_left && `about ${duration(seconds_left)} left`,
    note,
  ].filter(Boolean).join(" · ");
}

export function addEvent(event) {
  if (event.event === "progress") return showProgress(event.context);
  const step = STARTED_BY[event.event];
  if (step === "plan") taken = [];
  if (step) taken.push(step);
  ending = SETTLING.includes(event.event) ? event.event : null;
  drawSteps();
  const time = new Date(event.timestamp * 1000).toLocaleTimeString();
  $("#log").append(make("li", {}, make("time", {}, time), inWords(event)));
}

drawSteps();
