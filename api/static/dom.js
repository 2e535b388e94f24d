// Small helpers that every page uses.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

/** An element. Children that are strings become text, never markup. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Put text in an element, or hide the element if there is none. */
export function say(element, text) {
  element.textContent = text ?? "";
  element.hidden = !text;
}

/** Listen for an event on any descendant that matches, present or future. */
export function on(within, type, selector, listener) {
  within.addEventListener(type, (event) => {
    const target = event.target.closest(selector);
    if (target) listener(target, event);
  });
}

/** Run something that the user asked for, and show why if it fails. */
export async function attempt(action) {
  say($("#problem"), "");
  try {
    await action();
  } catch (error) {
    if (error.name !== "AbortError") say($("#problem"), error.message);
  }
}

/** Wrap an action so that starting it aborts the call before, whose answer is now stale. */
export function latest(action) {
  let controller;
  return (...given) => {
    controller?.abort();
    controller = new AbortController();
    return action(controller.signal, ...given);
  };
}

export const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

/** Call back when a form's filters change, once typing has paused. */
export function onFilter(form, listener) {
  let timer;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", (event) => {
    clearTimeout(timer);
    timer = setTimeout(listener, event.target.type === "search" ? 200 : 0);
  });
}

/** A form's fields that are not empty. */
export const filled = (form) => Object.fromEntries([...new FormData(form)].filter(([, value]) => value));

export const capitalised = (words) => words[0].toUpperCase() + words.slice(1);
export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export function kindName(kind) {
  return JSON.parse($("[data-kinds]").dataset.kinds)[kind] ?? kind;
}

/** A run's status in words, and the class that colours it. */
export function statusOf({ status, tally }) {
  if (status === "completed" && tally?.outcome === "not checked") return ["Not checked", "bad"];
  if (status === "completed" && (tally?.failed || tally?.partial)) return ["Completed in part", "caution"];
  return {
    running: ["Running", "calm"],
    waiting_review: ["Waiting for review", "caution"],
    completed: ["Completed", "plain"],
    failed: ["Failed", "bad"],
    cancelled: ["Cancelled", "caution"],
  }[status];
}
