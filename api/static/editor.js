// The corrected text: editing it beside the cards, checking it again, and copying it.

import { api } from "./api.js";
import { choicesSent, scopeOf } from "./choices.js";
import { $, $$, counted, latest, on } from "./dom.js";
import { factsOf, runPath } from "./drawing.js";
import { merge } from "./merging.js";

/** By row: what has been typed and not yet checked, with the server's text that it began from. */
const drafts = new Map();
const corrected = new Map();
let isChecking = false;
let sendEdit;

/** `listener({ text, row })` resolves once the edit has been checked, and throws if it was not. */
export const onRecheck = (listener) => (sendEdit = listener);

const rowOf = (scope) => Number(factsOf(scope).row) || null;
const tell = (scope, words) => $$("[data-told]", scope).forEach((each) => (each.textContent = words));
const explain = (scope) => (error) => error.name === "AbortError" || tell(scope, error.message);
// A text box turns every line end into a line feed.
const asTyped = (text) => text.replace(/\r\n?/g, "\n");

const fetchCorrected = latest(async (signal, scope, row) => {
  const { text, replaced, left } = await api(`${runPath}/rewrite`, { json: { row }, signal });
  if (row !== rowOf(scope)) return;
  corrected.set(row, text);
  const said = [replaced && `${counted(replaced, "change")} made.`, left && `${counted(left, "finding")} left for you to reword.`];
  const draft = drafts.get(row);
  if (draft) {
    const [merged, isWhole] = merge(draft.text, draft.base, asTyped(text));
    setDraft(row, merged);
    if (!isWhole) said.splice(0, 2, "Where you had typed over a finding, your words were kept.");
  }
  tell(scope, said.filter(Boolean).join(" "));
  showText(scope);
});

function setDraft(row, text) {
  const base = asTyped(corrected.get(row));
  if (text === base) drafts.delete(row);
  else drafts.set(row, { base, text });
}

const textOf = (scope) => drafts.get(rowOf(scope))?.text ?? corrected.get(rowOf(scope));

/** A text box lays out all that it holds, so it is filled only while it is shown. */
function showText(scope) {
  const isEditing = scope.classList.contains("editing");
  for (const button of $$("[data-mode]", scope)) button.ariaPressed = isEditing === (button.dataset.mode === "edit");
  const box = $(".editor textarea", scope);
  const text = textOf(scope);
  if (!box || text === undefined) return;
  if (isEditing && box.value !== asTyped(text)) box.value = text;
  box.disabled = false;
  $("[data-discard]", scope).hidden = !drafts.has(rowOf(scope));
}

/** Bring the corrected text in line with a result that has just been drawn. */
export async function showEditor(scope) {
  if (!$(".editor", scope)) scope.classList.remove("editing");
  if (!$("[data-copy]", scope)) return;
  showText(scope);
  if (!isChecking) await fetchCorrected(scope, rowOf(scope)).catch(explain(scope));
}

async function upToDate(scope) {
  await choicesSent();
  await fetchCorrected(scope, rowOf(scope));
}

async function check(scope) {
  if (isChecking) return;
  await upToDate(scope);
  const [row, text, button] = [rowOf(scope), textOf(scope), $("[data-check]", scope)];
  isChecking = true;
  button.ariaBusy = "true";
  try {
    await sendEdit({ text, row });
    // Only what was typed during the check is still a draft.
    if (drafts.has(row)) drafts.get(row).base = asTyped(text);
  } finally {
    isChecking = false;
    button.ariaBusy = null;
  }
  await showEditor(scope);
  // The notice may be far above the text box, out of sight.
  tell(scope, [$(".cured strong", scope), $("[data-told]", scope)].map((each) => each?.textContent ?? "").join(" "));
}

/** A file is made from what has been checked, so typed edits are checked before it is fetched. */
export async function saveEdits(scope) {
  await choicesSent();
  if (drafts.has(rowOf(scope))) await check(scope);
}

async function copy(scope) {
  const text = upToDate(scope).then(() => textOf(scope));
  if (navigator.clipboard) {
    // Safari allows a write only during the click, so it is handed the text as a promise.
    const blob = text.then((each) => new Blob([each], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } else {
    // Browsers offer the clipboard's API only over HTTPS and on localhost.
    const copied = await text;
    const write = (event) => (event.clipboardData.setData("text/plain", copied), event.preventDefault());
    document.addEventListener("copy", write, { once: true });
    document.execCommand("copy");
  }
  tell(scope, "Copied.");
}

/** Select a card's words, or their replacement, where they stand nearest to their old place. */
function select(box, button) {
  const at = Number(button.dataset.find);
  const text = box.value.toLowerCase();
  const spans = $$("q, ins", button.closest(".card")).flatMap(({ textContent }) => {
    const words = textContent.toLowerCase();
    const starts = [text.indexOf(words, at), text.lastIndexOf(words, at)];
    return starts.filter((start) => start >= 0).map((start) => [start, start + words.length]);
  });
  const [start, end] = spans.sort(([a], [b]) => Math.abs(a - at) - Math.abs(b - at))[0] ?? [at, at];
  // A browser scrolls to the caret when the box takes the focus, but not to a selection.
  box.setSelectionRange(start, start);
  box.focus();
  box.setSelectionRange(start, end);
}

const act = (action) => (control) => action(scopeOf(control)).catch(explain(scopeOf(control)));

on(document, "click", "[data-mode]", (button) => {
  const scope = scopeOf(button);
  scope.classList.toggle("editing", button.dataset.mode === "edit");
  showText(scope);
});
on(document, "input", ".editor textarea", (box) => {
  setDraft(rowOf(scopeOf(box)), box.value);
  showText(scopeOf(box));
});
on(document, "keydown", ".editor textarea", (box, { key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) act(check)(box);
});
on(document, "click", "[data-discard]", (button) => {
  const scope = scopeOf(button);
  drafts.delete(rowOf(scope));
  showText(scope);
  $(".editor textarea", scope).focus();
});
on(document, "click", "[data-find]", (button) => select($(".editor textarea", scopeOf(button)), button));
on(document, "click", "[data-check]", act(check));
on(document, "click", "[data-copy]", act(copy));
addEventListener("beforeunload", (event) => drafts.size && $("#run") && event.preventDefault());

export const forgetDrafts = () => drafts.clear();
