// The API key: asked for when the service needs one, and kept for this tab unless told otherwise.

import { $, say } from "./dom.js";

const NAME = "fairsense-key";
const SIGNED_OUT = "fairsense-signed-out";
const dialog = $("#sign-in");
const form = $("form", dialog);
// A tab's own key holds only until the next sign-out in any tab, even if this one slept through it.
const ownName = () => `${NAME}-${localStorage.getItem(SIGNED_OUT)}`;
const storedKey = () => sessionStorage.getItem(ownName()) ?? localStorage.getItem(NAME);
const bearer = (key) => (key ? { Authorization: `Bearer ${key}` } : {});
let signedIn;

export const keyHeaders = () => bearer(storedKey());

function forgetKey() {
  sessionStorage.clear();
  localStorage.removeItem(NAME);
}

/** Resolves once a key that the service accepts has been stored. */
export function signIn() {
  if (!signedIn) {
    forgetKey();
    signedIn = Promise.withResolvers();
    dialog.showModal();
  }
  return signedIn.promise;
}

async function refusalOf(key) {
  const wrong = "That key was not accepted. Check it and try again.";
  if (/[^ -~]/.test(key)) return wrong;
  const response = await fetch("/v1/runs?limit=1", { headers: bearer(key) }).catch(() => null);
  if (response?.ok) return null;
  return response?.status === 401 ? wrong : "The service cannot answer just now. Try again soon.";
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const key = form.elements.key.value.trim();
  const refusal = await refusalOf(key);
  say($("[role=alert]", form), refusal);
  if (refusal) return;
  if (form.elements.remember.checked) localStorage.setItem(NAME, key);
  else sessionStorage.setItem(ownName(), key);
  form.reset();
  signedIn.resolve();
  signedIn = null;
  dialog.close();
  $("#sign-out").hidden = false;
});
dialog.addEventListener("close", () => signedIn && dialog.showModal());

function leave() {
  sessionStorage.clear();
  document.body.replaceChildren();
  location.assign("/");
}

$("#sign-out").addEventListener("click", () => {
  forgetKey();
  localStorage.setItem(SIGNED_OUT, Date.now());
  leave();
});
addEventListener("storage", ({ key }) => key === SIGNED_OUT && leave());

// Back can restore a page from memory, with what it showed to whoever was signed in then.
addEventListener("pageshow", (event) => {
  if (event.persisted && "required" in dialog.dataset) {
    document.body.replaceChildren();
    location.reload();
  }
});

if ("required" in dialog.dataset) {
  if (storedKey()) $("#sign-out").hidden = false;
  else signIn();
}
