// Lists what a run has found so far, until its result replaces the list.

import { api, ApiError } from "./api.js";
import { $, $$, make, sleep } from "./dom.js";

const FIRST_PAUSE = 0.05;
const LONGEST_PAUSE = 1;
const PAUSE_GROWTH = 1.15;
const MOST_SHOWN = 200;
const panel = $("#provisional");
let watching = false;
let running = false;

function item({ part, quote, reason, advice, severity, where }) {
  const badge = make("span", { className: `badge severity-${severity}` }, severity);
  const words = make("p", { dir: "auto" }, badge, " ", make("strong", {}, `“${quote}”`), where && ` (${where})`);
  const entry = make("li", {}, words, make("p", { className: "hint", dir: "auto" }, `${reason} ${advice}`));
  entry.dataset.part = part;
  return entry;
}

async function watch(path) {
  const list = $("ul", panel);
  let shown = "";
  for (let part = 0, pause = FIRST_PAUSE; running && part !== null; pause = Math.min(PAUSE_GROWTH * pause, LONGEST_PAUSE)) {
    const kept = $$("li", list).filter((entry) => Number(entry.dataset.part) < part);
    if (kept.length >= MOST_SHOWN) return;
    const { findings, next_part } = await api(`${path}/provisional`, { query: { first_part: part } });
    // The last answer of a run that has just ended is empty, and an unchanged list keeps its selection.
    if ((findings.length || next_part !== null) && shown !== (shown = JSON.stringify(findings))) {
      list.replaceChildren(...kept, ...findings.slice(0, MOST_SHOWN - kept.length).map(item));
    }
    panel.hidden = !running || !list.children.length;
    part = next_part;
    await sleep(pause);
  }
}

/** Call this whenever the run's state is shown. */
export async function showProvisional(run, path) {
  running = run.status === "running" && !run.iterations.length;
  if (!running) {
    panel.hidden = true;
    $("ul", panel).replaceChildren();
  }
  if (!running || watching) return;
  watching = true;
  try {
    await watch(path);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error; // the event stream reports a lost service
  } finally {
    watching = false;
  }
}
