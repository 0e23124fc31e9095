import { byId, element } from "./dom.js";

const role = (key) => key[0].toUpperCase() + key.slice(1);
const AUDIENCES = {
  public: "Everyone reads this channel",
  side: "Private to this side and any referee",
  dm: "Direct messages with Bogey",
};
let shown = "";

const title = ({ kind, name }) => (kind === "dm" ? name : `#${name}`);

function tab(properties, isCurrent, unread, ...label) {
  const badge = unread && element("span", { className: "unread", title: `${unread} unread` }, `${unread}`);
  return element("button", { ariaCurrent: String(isCurrent), ...properties }, ...label, badge);
}

export function showNavigation(people, person, channelId, go) {
  // Rebuilding on every poll would swallow clicks and lose the focus.
  const wanted = JSON.stringify([people, person, channelId]);
  if (wanted === shown) return;
  shown = wanted;
  const personTabs = people.map(({ key, name, channels }) =>
    tab(
      { className: key, onclick: () => go(key) },
      key === person,
      channels.reduce((sum, { unread }) => sum + unread, 0),
      element("span", {}, role(key)),
      element("small", {}, `@${name}`),
    ),
  );
  const { channels } = people.find(({ key }) => key === person);
  const channelTabs = channels.map((channel) =>
    tab(
      { onclick: () => go(person, channel.id) },
      channel.id === channelId,
      channel.unread,
      element("span", {}, title(channel)),
    ),
  );
  byId("people").replaceChildren(...personTabs);
  byId("channels").replaceChildren(...channelTabs);
  byId("channels").querySelector("[aria-current=true]").scrollIntoView({ block: "nearest", inline: "nearest" });

  const here = channels.find(({ id }) => id === channelId);
  document.body.className = person;
  byId("place").textContent = title(here);
  byId("audience").textContent = AUDIENCES[here.kind];
  byId("welcome").hidden = here.kind !== "public";
  byId("text").placeholder = `Type / as ${role(person)}`;
}
