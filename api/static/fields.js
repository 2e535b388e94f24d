// Reads and fills the fields that the server makes from a kind's request and options.

import { $, $$, make } from "./dom.js";
import { checkUnchanged } from "./files.js";

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

const split = (text, separator) => text.split(separator).map((each) => each.trim()).filter(Boolean);

const dataUrlOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result), onerror: () => reject(reader.error) });
    reader.readAsDataURL(file);
  });

async function valueOf(field) {
  const { type } = field.dataset;
  if (field.matches("fieldset") || field.type === "checkbox") return entered(field);
  if (type === "boolean") return field.value ? field.value === "true" : null;
  if (field.type === "file") await checkUnchanged(field.files);
  if (field.dataset.format === "table") return dataUrlOf(field.files[0]);
  if (field.type === "file") return field.files[0].text();
  if (type === "array") return split(field.value, ",");
  if (type !== "object") return field.value || null;
  const pairs = split(field.value, ";").map((pair) => /^([^=]*)=?(.*)$/s.exec(pair));
  return Object.fromEntries(pairs.map(([, name, value]) => [name.trim(), parsed(value.trim())]));
}

const defaultOf = (field) => field.defaultValue ?? $("[selected]", field)?.value ?? "";

function isChanged(field) {
  if (field.matches("fieldset")) return $(":checked", field);
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  return field.value !== defaultOf(field);
}

const fieldsIn = (selector) => $$(`${selector} [data-type]:enabled`).filter((field) => field.name);

/** The values that the user has changed. Sending the others would redo a whole batch. */
export async function changedValues(selector) {
  const fields = fieldsIn(selector).filter(isChanged);
  return Object.fromEntries(await Promise.all(fields.map(async (field) => [field.name, await valueOf(field)])));
}

function entered(field) {
  if (field.matches("fieldset")) return $$(":checked", field).map((box) => box.value);
  return { checkbox: field.checked, file: field.files?.[0] }[field.type] ?? field.value;
}

/** What has been changed, as it was entered, for `setValues` to put back. */
export const enteredValues = (selector) =>
  Object.fromEntries(fieldsIn(selector).filter(isChanged).map((field) => [field.name, entered(field)]));

function setValue(field, value) {
  if (field.matches("fieldset")) {
    for (const box of $$("input", field)) box.checked = Boolean(value?.includes(box.value));
  } else if (field.type === "checkbox") {
    field.checked = value ?? field.defaultChecked;
  } else if (field.type === "file") {
    const chosen = new DataTransfer();
    if (value) chosen.items.add(value instanceof File ? value : new File([value], `${field.name}.csv`));
    field.files = chosen.files;
  } else {
    field.value = Array.isArray(value) ? value.join(", ") : (value ?? defaultOf(field));
  }
}

/** Fields that are given no value go back to their defaults. */
export function setValues(selector, values) {
  for (const field of fieldsIn(selector)) setValue(field, values[field.name]);
}

/** Say how many fields are set under each "More options", so that none acts unseen. */
export function countFolded(form) {
  for (const folded of $$("details", form)) {
    const count = $$("[data-type]:enabled", folded).filter(isChanged).length;
    $("summary small", folded).textContent = count ? `${count} set` : "";
  }
}

/** Open "More options" if any of them has been set. */
export function unfoldChanged(selector) {
  for (const field of fieldsIn(selector).filter(isChanged)) field.closest("details")?.setAttribute("open", "");
}

/** Offer a table's columns in place of the text boxes that ask for their names. */
export function offerColumns(columns) {
  for (const picker of $$(".picker")) picker.remove();
  for (const box of $$("input[data-format=column]")) {
    const label = box.closest("label");
    box.disabled = label.hidden = columns.length > 0;
    if (!columns.length) continue;
    const [title, hint] = [$("span", label).textContent, $("small", label)?.cloneNode(true) ?? ""];
    const choices = columns.map((value) => make("label", { className: "check" }, make("input", { type: "checkbox", value }), value));
    const isList = box.dataset.type === "array";
    const field = isList
      ? make("fieldset", { className: "picker wide" }, make("legend", {}, title), make("div", { className: "picks" }, ...choices), hint)
      : make("select", { required: box.required }, ...["", ...columns].map((value) => make("option", { value }, value)));
    field.name = box.name;
    field.dataset.type = box.dataset.type;
    label.after(isList ? field : make("label", { className: "picker field" }, title, field, hint));
  }
}
