// Draws a result again from the server, without disturbing what the reader is working in.

import { fill } from "./api.js";
import { $, $$, make } from "./dom.js";

export const runPath = `runs/${encodeURIComponent($("#run").dataset.id)}`;

/** What the server says about the result in `scope`, which is the page's or an open row's. */
export const factsOf = (scope) => $(":scope > [data-facts]", scope)?.dataset ?? {};

/** A child stays as it is if the new drawing has one with the same `data-keep`, and no `data-fresh`. */
export async function redraw(scope, path, how) {
  const drawn = make("div");
  await fill(drawn, path, how);
  const focused = scope.contains(document.activeElement) && document.activeElement.id;
  const old = new Map($$(":scope > [data-keep]", scope).map((each) => [each.dataset.keep, each]));
  const children = [...drawn.children].map((each) => (!("fresh" in each.dataset) && old.get(each.dataset.keep)) || each);
  for (const each of [...scope.children]) if (!children.includes(each)) each.remove();
  // Moving an element would take its focus and its scroll position.
  children.forEach((each, index) => scope.children[index] === each || scope.insertBefore(each, scope.children[index] ?? null));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
