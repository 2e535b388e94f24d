// Calls to the HTTP API.

import { keyHeaders, signIn } from "./session.js";

export class ApiError extends Error {
  /** `status` is 0 when no answer came. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  get isPassing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

const unreachable = (error) => {
  throw error.name === "AbortError"
    ? error
    : new ApiError("The service cannot be reached. Check that it is running, and try again.", 0);
};

async function call(path, { method, query, json, form, signal } = {}) {
  const body = json ? JSON.stringify(json) : form;
  const url = `/v1/${path}${query ? `?${new URLSearchParams(query)}` : ""}`;
  for (;;) {
    const headers = { "FairSense-Page": "1", ...keyHeaders(), ...(json && { "Content-Type": "application/json" }) };
    const request = { method: method ?? (body ? "POST" : "GET"), headers, body, signal };
    const response = await fetch(url, request).catch(unreachable);
    if (response.ok) return response;
    if (response.status !== 401) {
      const problem = await response.json().catch(() => ({}));
      throw new ApiError(problem.detail ?? `The service answered ${response.status}.`, response.status);
    }
    await signIn();
  }
}

export async function api(path, how) {
  const response = await call(path, how);
  return response.status === 204 ? null : response.json().catch(unreachable);
}

/** Fill an element with HTML that the server has rendered, and so has escaped. */
export async function fill(element, path, how) {
  element.innerHTML = await (await call(path, how)).text().catch(unreachable);
}

/** A link cannot carry the key, so the file is fetched and then handed to the browser. */
export async function download(path, query) {
  const response = await call(path, { query });
  const link = document.createElement("a");
  const [, plain, encoded] = /filename="(.+)"(?:; filename\*=UTF-8''(.+))?/.exec(response.headers.get("Content-Disposition"));
  link.download = encoded ? decodeURIComponent(encoded) : plain;
  link.href = URL.createObjectURL(await response.blob().catch(unreachable));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Server-sent events, read with fetch because EventSource cannot send the key. */
export async function* events(path, query) {
  const reader = (await call(path, { query })).body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  try {
    for (;;) {
      const { value, done } = await reader.read().catch(unreachable);
      if (done) return;
      const lines = (rest + value).split("\n");
      rest = lines.pop();
      for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
    }
  } finally {
    reader.cancel().catch(() => {}); // a stream that has broken is closed already
  }
}
