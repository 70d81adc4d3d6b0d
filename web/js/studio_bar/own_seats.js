/** The seats that the user has taken in a live take. Each is the seat's own page, shown in a frame beside the stage. */
import { button, make, setAttribute, setText } from "theater/page/dom.js";

/**
 * Make the buttons that open the seats, and the panel that holds the one that is open.
 * @param {() => void} onopen
 */
export function ownSeats(onopen) {
  const buttons = make("span", "own-seats");
  const panel = Object.assign(make("aside", "seat-panel"), { ariaLabel: "Your seat", hidden: true });
  /** @type {Map<string, {toggle: HTMLElement, frame: HTMLIFrameElement, token: string}>} */
  const seats = new Map();
  /** The role whose seat is open, or "". */
  let open = "";

  /** @param {string} role */
  function choose(role) {
    open = role;
    for (const [each, { toggle, frame, token }] of seats) {
      if (each === open && !frame.src) frame.src = `seat#${token}`;
      frame.hidden = each !== open;
      setAttribute(toggle, "aria-pressed", String(each === open));
    }
    panel.hidden = !open;
    document.body.classList.toggle("acting", Boolean(open));
    if (open) onopen();
  }

  /** @param {string} role @param {string} token */
  function add(role, token) {
    const frame = Object.assign(document.createElement("iframe"), { title: `Your seat: ${role}` });
    const toggle = button("", "", () => {
      choose(open === role ? "" : role);
      if (open) frame.focus();
    });
    seats.set(role, { toggle, frame, token });
    buttons.append(toggle);
    panel.append(frame);
  }

  return {
    buttons,
    panel,
    /**
     * @param {Record<string, string>} tokens By role. There are none once the take is over.
     * @param {string[]} missing The roles that the play is waiting for. Opening one's seat says that it may begin.
     */
    show(tokens, missing) {
      for (const [role, token] of Object.entries(tokens)) {
        if (seats.has(role)) continue;
        add(role, token);
        choose(open || (missing.includes(role) ? "" : role)); // after a reload, a seat that was taken opens again
      }
      for (const [role, { toggle }] of seats) {
        setText(toggle, `${missing.includes(role) ? "Take your" : "Your"} seat: ${role}`);
        toggle.classList.toggle("main", missing.includes(role));
      }
      buttons.hidden = !Object.keys(tokens).length;
      if (buttons.hidden && open) choose("");
    },
  };
}
