import { byId, element, option } from "./dom.js";
import { written } from "./times.js";

const BUTTON = 2;
const BUTTON_STYLES = { 1: "primary", 3: "success", 4: "danger" };

function prose(html, className = "prose") {
  const block = element("div", { className, innerHTML: html });
  for (const code of block.querySelectorAll("code")) {
    if (!/^\/[a-z]/.test(code.textContent)) continue;
    code.classList.add("command");
    Object.assign(code, { role: "button", tabIndex: 0 });
  }
  return block;
}

function picture({ url, alt, pixels: [width, height] }) {
  const onclick = () => {
    const viewer = byId("viewer");
    Object.assign(viewer.firstElementChild, { src: url, alt }).onload = () => {
      viewer.scrollLeft = (viewer.scrollWidth - viewer.clientWidth) / 2;
    };
    viewer.showModal();
  };
  const image = element("img", { src: url, alt, width, height, loading: "lazy" });
  const frame = element("button", { className: "picture", title: "Enlarge", onclick }, image);
  frame.style.setProperty("--aspect", width / height);
  return frame;
}

function download({ name, url, bytes }) {
  const size = element("small", {}, bytes < 1024 ? `${bytes} bytes` : `${Math.round(bytes / 1024)} KB`);
  return element("a", { className: "file", href: url, download: name }, name, size);
}

function embed({ title, html, colour, footer }, pictures) {
  const parts = [title && prose(title, "title"), prose(html), ...pictures, footer && element("small", {}, footer)];
  const card = element("div", { className: "embed" }, ...parts);
  card.style.borderColor = colour;
  return card;
}

function control(item, press) {
  const { custom_id, disabled } = item;
  if (item.type === BUTTON) {
    const className = BUTTON_STYLES[item.style] ?? "";
    return element("button", { className, disabled, onclick: () => press({ custom_id }) }, item.label);
  }
  const options = item.options.map(option);
  const onchange = ({ target }) => {
    press({ custom_id, value: target.value });
    target.value = "";
  };
  const { placeholder } = item;
  return element("select", { ariaLabel: placeholder, disabled, onchange }, new Option(placeholder, ""), ...options);
}

function article(message, press) {
  const pictures = message.files.filter((file) => file.pixels).map(picture);
  const pressHere = (pressed) => press({ message: message.id, ...pressed });
  const made = element(
    "article",
    { className: message.ephemeral ? "ephemeral" : "", id: `message-${message.id}` },
    message.typed && element("p", { className: "typed" }, message.typed),
    element(
      "p",
      { className: "author" },
      element("img", { src: "icon.svg", alt: "" }),
      element("strong", {}, "Bogey"),
      element("small", {}, written(message.at, "clock"), message.ephemeral && " · Only you can see this"),
    ),
    message.html && prose(message.html),
    ...message.embeds.map((card) => embed(card, pictures.splice(0))),
    ...pictures,
    ...message.files.filter((file) => !file.pixels).map(download),
    ...message.rows.map((row) => element("div", { className: "row" }, ...row.map((item) => control(item, pressHere)))),
  );
  made.dataset.version = message.version;
  return made;
}

/** Messages that are shown already stay as they are, so that a replay plays on and a menu stays open. */
export function showMessages(messages, press) {
  const list = byId("messages");
  const versions = new Set(messages.map((message) => message.version));
  for (const old of [...list.children]) if (!versions.has(old.dataset.version)) old.remove();
  messages.forEach((message, index) => {
    const there = list.children[index] ?? null;
    if (there?.dataset.version !== message.version) list.insertBefore(article(message, press), there);
  });
}
