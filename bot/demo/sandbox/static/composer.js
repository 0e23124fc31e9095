import { byId, element } from "./dom.js";

const input = byId("text");
const sent = [];
let recalled = 0;
let offers = [];
let highlighted = -1;
let latestQuestion = 0;
let attached = null;
let nameTheFile = false;
let server;

export function showNotice(html) {
  Object.assign(byId("notice"), { innerHTML: html, hidden: !html });
}

function closeSuggestions() {
  latestQuestion += 1;
  offers = [];
  highlight(-1);
  byId("suggestions").hidden = true;
  input.ariaExpanded = "false";
}

/** What one person began to type is not another's to send. */
export function clearComposer() {
  closeSuggestions();
  input.value = "";
  attach(null);
}

function highlight(index) {
  highlighted = index;
  [...byId("offers").children].forEach((item, at) => (item.ariaSelected = String(at === index)));
  input.setAttribute("aria-activedescendant", index < 0 ? "" : `offer-${index}`);
  byId("offers").children[index]?.scrollIntoView({ block: "nearest" });
}

async function suggest() {
  const text = input.value.slice(0, input.selectionStart);
  if (!text.trim()) return closeSuggestions();
  const question = ++latestQuestion;
  highlight(-1);
  offers = [];
  await new Promise((resolve) => setTimeout(resolve, 40)); // one question for a burst of keys
  if (question !== latestQuestion) return;
  const answer = await server.suggest(text).catch(() => null);
  if (question !== latestQuestion || !answer) return;
  const rest = input.value.slice(text.length);
  const after = text.endsWith(" ") ? rest && ` ${rest}` : rest.replace(/^\S*/, ""); // an offer replaces its whole word
  offers = answer.offers.map((offer) => ({ ...offer, after }));
  const items = offers.map((offer, index) =>
    element(
      "li",
      { id: `offer-${index}`, role: "option", onclick: () => take(offer) },
      element("strong", {}, offer.label),
      element("span", {}, offer.detail),
    ),
  );
  byId("heading").textContent = answer.heading;
  byId("offers").replaceChildren(...items);
  byId("offers").scrollTop = 0;
  byId("suggestions").hidden = false;
  input.ariaExpanded = "true";
}

export function fill(text, after = "") {
  input.value = text + after;
  input.focus();
  input.setSelectionRange(text.length, text.length);
  if (!after) input.scrollLeft = input.scrollWidth;
  showNotice("");
  suggest();
}

function take({ text, after, wants_file }) {
  fill(text, after);
  if (wants_file) chooseFile(true);
}

function chooseFile(named) {
  nameTheFile = named;
  byId("file").click();
}

function attach(file) {
  attached = file;
  byId("file").value = "";
  Object.assign(byId("attached"), { textContent: `${file?.name} ✕`, hidden: !file });
}

function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve([file.name, reader.result.split(",")[1] ?? ""]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

async function submit(event) {
  event.preventDefault();
  const text = input.value;
  if (!text.trim()) return;
  closeSuggestions();
  input.value = "";
  if (await server.send(async () => ({ text, file: attached && (await encoded(attached)) }))) {
    recalled = sent.push(text);
    attach(null);
  } else {
    input.value ||= text;
  }
}

function onKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (step && offers.length) {
    highlight((Math.max(highlighted, -Math.max(step, 0)) + step + offers.length) % offers.length);
  } else if (step && input.value === (sent[recalled] ?? "")) {
    recalled = Math.min(Math.max(recalled + step, 0), sent.length);
    input.value = sent[recalled] ?? "";
  } else if (event.key === "Tab" && !event.shiftKey && offers.length) {
    take(offers[Math.max(highlighted, 0)]);
  } else if (event.key === "Enter" && highlighted >= 0) {
    take(offers[highlighted]);
  } else if (event.key === "Escape") {
    closeSuggestions();
  } else {
    return;
  }
  event.preventDefault();
}

export function startComposer(connection) {
  server = connection;
  byId("composer").onsubmit = submit;
  input.onkeydown = onKey;
  input.onblur = closeSuggestions;
  input.onclick = suggest;
  input.oninput = () => {
    showNotice("");
    suggest();
  };
  byId("suggestions").onmousedown = (event) => event.preventDefault(); // the box keeps the focus
  byId("attach").onclick = () => chooseFile(false);
  byId("attached").onclick = () => attach(null);
  byId("file").onchange = ({ target: { files: [file] } }) => {
    attach(file);
    if (nameTheFile && file) fill(`${input.value}${file.name} `);
    else input.focus();
  };
}
