import { Notice, post } from "./api.js";
import { clearComposer, fill, showNotice, startComposer } from "./composer.js";
import { byId } from "./dom.js";
import { showForm } from "./form.js";
import { showMessages } from "./messages.js";
import { showNavigation } from "./navigation.js";
import { showTimes, written } from "./times.js";

const POLL_MS = 1500;
const beforeReload = JSON.parse(sessionStorage.getItem("seat"));
const lastChannel = beforeReload?.lastChannel ?? { referee: "public", red: "public", blue: "public" };
let person = beforeReload?.person ?? "blue";
let revision = null;
let queue = Promise.resolve();
let lastPressed = null; // the id of the message
let waiting = 0;
let passingNotice = false;

const seat = () => `/as/${person}/${lastChannel[person]}`;

/** Everything happens in the order in which it was asked for. Resolves to whether it worked. */
function inTurn(work) {
  queue = queue.then(work).then(
    () => true,
    (error) => {
      if (!(error instanceof Notice)) console.error(error);
      showNotice(error.html ?? "The page could not do that. If you attached a file, attach it again.");
      passingNotice = error.isPassing;
      return false;
    },
  );
  return queue;
}

async function act(work) {
  showNotice("");
  document.body.ariaBusy = String(++waiting > 0);
  const worked = await inTurn(async () => {
    await work();
    await refresh(true);
  });
  document.body.ariaBusy = String(--waiting > 0);
  return worked;
}

/** The bot may answer a command or a press with a form. */
async function interact(how, body) {
  const address = seat();
  lastPressed = body.message;
  const { form } = await post(`${address}/${how}`, body);
  if (form) showForm(form, (values) => act(() => post(`${address}/submit`, { values })));
}

async function look() {
  try {
    return await post(`${seat()}/look`, { revision });
  } catch (error) {
    if (error.status !== 404 || lastChannel[person] === "public") throw error;
    lastChannel[person] = "public"; // this person has lost the channel
    return look();
  }
}

async function refresh(followNews) {
  const view = await look();
  const scroller = byId("scroller");
  const wasAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 80;
  if (passingNotice) showNotice("");
  passingNotice = false;
  revision = view.revision;
  showNavigation(view.people, person, view.channel, go);
  byId("now").textContent = written(view.now, "clock");
  if (view.messages) {
    showMessages(view.messages, (pressed) => act(() => interact("press", pressed)));
    byId("empty").hidden = view.messages.length > 0 || !byId("welcome").hidden;
  }
  showTimes(view.now);
  if (view.messages && (followNews || wasAtEnd)) {
    // A long report is read from its top, and so is a panel that a press has just updated.
    const news = byId(`message-${view.first_unread}`) ?? byId(`message-${lastPressed}`);
    (news ?? byId("messages").lastElementChild)?.scrollIntoView();
  }
}

async function go(toPerson, channel) {
  clearComposer();
  await act(() => {
    person = toPerson;
    lastChannel[person] = channel ?? lastChannel[person];
    sessionStorage.setItem("seat", JSON.stringify({ person, lastChannel }));
    byId("messages").replaceChildren(); // a file's address names its reader
    revision = null;
  });
  if (matchMedia("(pointer: fine)").matches) byId("text").focus();
}

function onLink({ target }) {
  if (target.dataset.channel) go(person, target.dataset.channel);
  if (!target.matches(".command")) return;
  const command = target.textContent.replace(/@someone\S*$/, ""); // the list of people opens instead
  fill(command.endsWith(":") ? command : `${command} `);
}

async function poll() {
  if (!document.hidden) await inTurn(() => refresh(false));
  setTimeout(poll, POLL_MS);
}

startComposer({
  suggest: (text) => post(`${seat()}/suggest`, { text }),
  send: (read) => act(async () => interact("send", await read())),
});
byId("scroller").onclick = onLink;
byId("scroller").onkeydown = (event) => {
  if (event.key === "Enter" && event.target.matches(".command")) {
    event.preventDefault();
    onLink(event);
  }
};
byId("viewer").onclick = () => byId("viewer").close();
byId("skip").onchange = ({ target }) => {
  const seconds = Number(target.value);
  target.value = "";
  act(() => post("/skip", { seconds }));
};
await go(person);
poll();
