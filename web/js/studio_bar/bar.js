/** The bar at the top of the studio's pages: where to go, what is running, and what has been spent. */
import { link, make, setText } from "theater/page/dom.js";
import { keepTokenIn } from "theater/page/studio.js";
import { dollars } from "theater/page/wording.js";
import { status } from "theater/studio_bar/status.js";

/** Each link's words and address, and the pages on which it is the current one. @type {[string, string, string[]][]} */
const PLACES = [
  ["Plays", "plays", ["plays", "play"]],
  ["Record", "record", ["record"]],
  ["Lobby", "./", ["", "export"]],
];

/** Make the notice that shows while the studio cannot be reached, or does not know this page's token. */
export function connectionNotice() {
  const words = make("p", "");
  const input = Object.assign(document.createElement("input"), { ariaLabel: "The studio's address" });
  input.placeholder = "http://…?token=…";
  input.oninput = () => keepTokenIn(input.value) && status.refresh();
  const notice = Object.assign(make("div", "connection", words, input), { role: "alert", hidden: true });
  /** What had the focus before the box did, and gets it back when the box goes. @type {EventTarget | null} */
  let before = null;
  input.onfocus = ({ relatedTarget }) => before = relatedTarget ?? before;
  status.addEventListener("change", () => {
    const isLockedOut = status.refusal?.status === 401;
    if (!isLockedOut && document.activeElement === input && before instanceof HTMLElement) before.focus();
    notice.hidden = !status.refusal;
    input.hidden = !isLockedOut;
    const advice = "To change anything, open the address that the studio printed when it started, or paste it here.";
    setText(words, isLockedOut ? advice : status.refusal?.fault ?? "");
  });
  return notice;
}

/** Keep a link in `list` for each job that is running. @param {HTMLElement} list */
function listJobs(list) {
  const running = status.refusal ? [] : status.report?.jobs.filter(({ state }) => state === "running") ?? [];
  if (list.dataset.jobs !== running.map(({ id }) => id).join()) {
    list.dataset.jobs = running.map(({ id }) => id).join();
    list.replaceChildren(...running.map(() => make("a", "job")));
  }
  running.forEach(({ title, share, page }, index) => {
    list.children[index].setAttribute("href", page);
    setText(list.children[index], share === null ? `${title} …` : `${title}, ${Math.floor(share * 100)}%`);
  });
}

/** Put the bar at the top of the page, and start following the studio. */
export function addStudioBar() {
  const here = location.pathname.split("/").at(-1) ?? "";
  const links = PLACES.map(([words, href, pages]) =>
    Object.assign(link(words, href), { ariaCurrent: pages.includes(here) ? "page" : null })
  );
  const [jobs, money] = [make("span", "jobs"), make("span", "money")];
  const bar = Object.assign(make("nav", "studio-bar", ...links, jobs, money), { ariaLabel: "The studio" });
  document.body.prepend(bar, connectionNotice());
  status.addEventListener("change", () => {
    listJobs(jobs);
    const figures = status.report?.money;
    setText(money, figures ? `${dollars(figures.spent)} of ${dollars(figures.cap)} spent` : "");
  });
  status.refresh();
}
