// Discord's timestamp styles, and one for the sandbox's own clock.
const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  clock: { weekday: "short", hour: "numeric", minute: "2-digit" },
};
const UNITS = Object.entries({ day: 86400, hour: 3600, minute: 60, second: 1 });
const formats = Object.fromEntries(
  Object.entries(STYLES).map(([style, options]) => [style, new Intl.DateTimeFormat(undefined, options)]),
);
const relative = new Intl.RelativeTimeFormat("en");

export const written = (at, style) => formats[style].format(at * 1000);

function fromNow(seconds) {
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size * 0.98) ?? UNITS.at(-1);
  return relative.format(Math.round(seconds / size), unit);
}

/** `now` is the sandbox's time, which is ahead of the browser's after a skip. */
export function showTimes(now) {
  for (const time of document.querySelectorAll("time[data-at]")) {
    const { at, style } = time.dataset;
    const text = style === "R" ? fromNow(at - now) : written(at, style);
    if (time.textContent !== text) time.textContent = text;
  }
}
