export const byId = (id) => document.getElementById(id);

/** Children that are strings become text, and those that are empty are left out. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** One of the options of a Discord menu. */
export function option({ label, value, description, default: chosen }) {
  return new Option(description ? `${label} · ${description}` : label, value, chosen, chosen);
}
