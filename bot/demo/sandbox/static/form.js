import { byId, element, option } from "./dom.js";

function textarea({ custom_id, value, max_length }) {
  const properties = { name: custom_id, value: value ?? "", maxLength: max_length, rows: 9 };
  return element("textarea", { ...properties, autocapitalize: "off", spellcheck: false });
}

function box(field) {
  const { label, hint, custom_id, options } = field;
  const input = options ? element("select", { name: custom_id }, ...options.map(option)) : textarea(field);
  return element("label", {}, element("strong", {}, label), hint && element("small", {}, hint), input);
}

/** `submit` resolves to whether it worked. If not, the form opens again as it was left. */
export function showForm({ title, boxes }, submit) {
  const dialog = byId("form");
  byId("form-title").textContent = title;
  byId("boxes").replaceChildren(...boxes.map(box));
  byId("cancel").onclick = () => dialog.close();
  dialog.firstElementChild.onsubmit = async ({ target }) => {
    if (!(await submit(Object.fromEntries(new FormData(target))))) dialog.showModal();
  };
  dialog.showModal();
}
