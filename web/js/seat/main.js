/**
 * The page on which a person plays a role. It observes for them until a cue comes, and again when they have answered
 * it.
 *
 * @import { Play } from "theater/shared.js"
 * @import { Message } from "theater/timeline.js"
 * @import { Choice } from "theater/seat/choices.js"
 */
import { COURT, LINE_CHARACTERS } from "theater/shared.js";
import { button, byId, inputById, make, setText } from "theater/page/dom.js";
import { Feed } from "theater/page/feed.js";
import { business, manners, scripted } from "theater/seat/choices.js";
import { call, claimSeat, Refused } from "theater/seat/tools.js";

const LINES_KEPT = 60;
const NOT_YOU = "Not your cue. You may still butt in.";

/** Runs the page for one role: what has been said, the cue, and the form that answers it. */
class Seat {
  /** @type {Play | undefined} */
  #play;
  /** @type {number | undefined} The beat whose cue they hold. */
  #beat;
  /** @type {AbortController | undefined} */
  #listening;
  /**
   * Whether the next `observe` must start from the beginning. A page that is opened again must be told its cue again.
   */
  #fresh = true;
  /** Whether the stage has given its first cue, which it does once every seat is filled. */
  #begun = false;
  #over = false;
  #role;

  /** @param {string} role */
  constructor(role) {
    this.#role = role;
  }

  /**
   * List an event among what has been said, and observe again if the play has left the person's cue behind.
   * @param {Message} message
   */
  hear({ house, event, entry }) {
    if (house) this.#open(house.play);
    const heard = byId("heard");
    const { args } = event;
    const name = this.#play?.puppets[args.puppet_id ?? args.from]?.name;
    if (name && entry.line) {
      heard.append(
        Object.assign(make("li", args.text ? "" : "deed", make("b", "", `${name} `), entry.line), { dir: "auto" }),
      );
    }
    if (heard.childElementCount > LINES_KEPT) heard.firstChild?.remove();
    heard.scrollTop = heard.scrollHeight;
    // An event with an origin was played in the take that a retake goes on from.
    const begins = !this.#begun && event.tool === "cue" && !event.origin;
    this.#begun ||= begins;
    if (begins && !this.#beat && !this.#over) setText(byId("state"), NOT_YOU);
    const movedOn = event.tool === "cue" && Number(args.beat) > (this.#beat ?? Infinity);
    if (movedOn || (event.tool === "curtain" && args.cause && this.#beat)) this.#listen();
  }

  /** Fill in the form for this play, and start observing. @param {Play} play */
  #open(play) {
    this.#play = play;
    const ways = manners(play, this.#role);
    const words = inputById("words");
    const manner = /** @type {HTMLSelectElement} */ (byId("manner"));
    words.maxLength = LINE_CHARACTERS;
    setText(byId("part"), this.#role === COURT ? "The court" : play.puppets[play.roles[this.#role].puppets[0]].name);
    manner.replaceChildren(...ways.map(({ label }) => new Option(label)));
    const form = /** @type {HTMLFormElement} */ (byId("turn"));
    form.hidden = false;
    form.onsubmit = async (submission) => {
      submission.preventDefault();
      const { tool, args } = ways[manner.selectedIndex];
      const text = words.value;
      const puppet = this.#steps().find(({ args }) => args.text)?.puppet;
      if (!text.trim()) return words.focus();
      words.value = "";
      if (await this.#do({ label: "", tool, args: { ...puppet && { puppet_id: puppet }, ...args, text } })) {
        this.#listen();
      } else words.value = text;
    };
    words.onkeydown = (key) => {
      if (key.key !== "Enter" || key.shiftKey || key.isComposing) return;
      key.preventDefault();
      form.requestSubmit();
    };
    byId("pass").onclick = () => this.#listen();
    byId("scripted").onclick = async () => {
      const steps = this.#steps();
      byId("scripted").hidden = true;
      for (const step of steps) await this.#do(scripted(step));
      this.#listen();
    };
    this.#listen();
  }

  /** List the role's own steps in the beat whose cue it holds. */
  #steps() {
    return this.#play?.beats.find(({ number }) => number === this.#beat)?.steps.filter(({ role }) =>
      role === this.#role
    ) ?? [];
  }

  /** Make a call, show why if it is refused, and return whether it was done. @param {Choice} choice */
  async #do({ tool, args }) {
    const answer = await call(tool, args).catch(() => "The stage is out of reach. Try again.");
    setText(
      byId("refusal"),
      answer === "ok" ? "" : answer.replace(/^Not done: (.)/, (_, first) => first.toUpperCase()),
    );
    return answer === "ok";
  }

  /**
   * Show how things stand, with the script and the business of the beat if the person has its cue.
   * @param {string} state
   * @param {number} [beat]
   */
  #show(state, beat) {
    this.#beat = beat;
    const steps = this.#steps();
    const written = steps.flatMap(({ direction, args }) => [direction && `[${direction}]`, args.text]);
    setText(byId("state"), state);
    setText(byId("cue"), written.filter(Boolean).join("\n"));
    document.body.classList.toggle("cued", Boolean(beat));
    for (const id of ["pass", "scripted"]) byId(id).hidden = !beat;
    setText(byId("pass"), this.#role === COURT ? "Pass" : "Done");
    /** @type {(choice: Choice, className: string) => HTMLElement} */
    const offer = (choice, className) =>
      Object.assign(button(choice.label, "", () => this.#do(choice)), { type: "button", className });
    const wanted = steps.filter(({ args }) => !args.text).map((step) => offer(scripted(step), "wanted"));
    byId("business").replaceChildren(
      ...wanted,
      ...this.#play ? business(this.#play, this.#role).map((choice) => offer(choice, "")) : [],
    );
    byId("heard").scrollTop = byId("heard").scrollHeight;
  }

  /** Observe until a cue comes or the take ends, in place of any earlier observing. */
  async #listen() {
    this.#listening?.abort();
    const { signal } = this.#listening = new AbortController();
    const answered = this.#beat;
    if (!this.#over) this.#show(NOT_YOU);
    while (!signal.aborted && !this.#over) {
      const answer = await call("observe", this.#fresh ? { since: 0, timeout: 0 } : { timeout: 25 }, signal)
        .catch((error) => error instanceof Refused ? "Curtain:" : "");
      if (signal.aborted) return;
      this.#fresh = !answer;
      const cue = Number(answer.match(/^Your cue \((\d+)\):/m)?.[1]);
      if (answer.startsWith("Curtain:")) {
        this.#over = byId("turn").hidden = true;
        this.#show("The curtain is down. Thank you.");
      } else if (cue) {
        navigator.vibrate?.(navigator.userActivation?.hasBeenActive ? 120 : 0);
        const prompt = this.#role === COURT ? "Your cue: heckle, or pass" : "Your cue";
        return this.#show(cue === answered ? "Still you: go on, or press Done" : prompt, cue);
      } else if (!answer) {
        setText(byId("state"), "The stage is out of reach. Trying again …");
        await new Promise((resolve) => setTimeout(resolve, 1500));
      } else {
        setText(
          byId("state"),
          this.#begun ? NOT_YOU : "Waiting for the rest of the cast …",
        );
      }
    }
  }
}

addEventListener("hashchange", () => location.reload());
try {
  const { role, take } = await claimSeat();
  const seat = new Seat(role);
  new Feed(take, (message) => seat.hear(message));
} catch (error) {
  setText(byId("state"), error instanceof Refused ? error.message : "The stage is out of reach.");
}
