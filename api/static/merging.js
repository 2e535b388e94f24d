// Brings a change that the server made to a text into a copy that the reader has typed in.

const CONTEXT = [40, 15, 5, 0];

/** `typed` with the change from `before` to `after`, or null if the reader has typed over its place. */
function mergeOne(typed, before, after) {
  let start = 0;
  let tail = 0;
  const most = Math.min(before.length, after.length);
  while (start < most && before[start] === after[start]) start++;
  while (tail < most - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  for (const context of CONTEXT) {
    // Whole words are looked for, so that a changed ending is never found inside another word.
    const from = before.slice(0, Math.max(start - context, 0)).search(/\S*$/);
    const rest = before.slice(before.length - tail + context).replace(/^\S*/, "").length;
    const [old, fresh] = [before, after].map((text) => text.slice(from, text.length - rest));
    const pieces = old ? typed.split(old) : [];
    if (pieces.length === 2) return pieces.join(fresh);
  }
  return null;
}

/** The merged text, and whether every change found its place. */
export function merge(typed, before, after) {
  const [old, fresh] = [before, after].map((text) => text.split(/(?<=[.!?] |\n)/));
  const changes = old.length === fresh.length ? old.map((each, index) => [each, fresh[index]]) : [[before, after]];
  let isWhole = true;
  for (const [from, to] of changes.filter(([from, to]) => from !== to)) {
    const merged = mergeOne(typed, from, to);
    isWhole &&= merged !== null;
    typed = merged ?? typed;
  }
  return [typed, isWhole];
}
