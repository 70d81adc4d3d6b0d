// Measurements that the picture's tests make inside the page. Evaluating this file gives an object of them.
({
  painted: () =>
    [...document.getElementById("stage").children]
      .map((e) => [e.dataset.key, e.style.transform, e.style.opacity, e.innerHTML].join()).join("\n"),

  /** Times at which playing through, frame by frame, and then seeking in a scrambled order, paint differently. */
  seekMismatches() {
    const { playhead, timeline } = theater;
    const played = [];
    playhead.seek(0);
    playhead.playing = true;
    for (let frame = 0; playhead.t < timeline.end; frame++) {
      playhead.advance(1 / 12, true);
      theater.draw();
      if (frame % 3 === 0) played.push([playhead.t, this.painted()]);
    }
    playhead.playing = false;
    played.sort(([a], [b]) => a * 7919 % 1 - b * 7919 % 1);
    const wrong = played.filter(([t, picture]) => {
      playhead.seek(t);
      theater.draw();
      return this.painted() !== picture;
    });
    return { checked: played.length, wrong: wrong.map(([t]) => t) };
  },

  /** Events after which the frames that may be shown differ from those of the whole take. */
  async prefixMismatches() {
    const [{ Timeline }, { scene }] = await Promise.all(
      [import("theater/timeline.js"), import("theater/stage/scene.js")],
    );
    const messages = [];
    const socket = new WebSocket(`ws://${location.host}/ws`);
    socket.onmessage = ({ data }) => messages.push(JSON.parse(data));
    await new Promise((resolve) => socket.onclose = resolve);
    const growing = new Timeline(messages[0].house);
    const frame = (timeline, t) =>
      JSON.stringify(scene(timeline, t, theater.art).map(({ picture: _, ...item }) => item));
    let from = 0;
    const wrong = messages.filter((message) => {
      growing.add(message);
      const times = [0, 0.5, 0.999].map((u) => from + (growing.firm - from) * u).filter((t) => t < growing.firm);
      from = growing.firm;
      return times.some((t) => frame(growing, t) !== frame(theater.timeline, t));
    });
    return { checked: messages.length, wrong: wrong.map(({ event }) => event.event_id) };
  },

  /** Every tenth of a second: does the bubble leave the frame, cover a face, or meet another? */
  async bubbleFaults() {
    const [{ through }, { scene }] = await Promise.all([import("theater/maths.js"), import("theater/stage/scene.js")]);
    const ruler = document.createElement("canvas").getContext("2d");
    const grid = ({ x, y, width, height }) =>
      Array.from({ length: 36 }, (_, i) => [x + width * (i % 6) / 5, y + height * Math.floor(i / 6) / 5]);
    const covers = ({ shape, matrix: [zoom, , , , dx, dy], clip = Infinity }, [x, y]) => {
      const [u, v] = [(x - dx) / zoom, (y - dy) / zoom];
      const { box } = shape;
      if (v > clip || v < box.y || v > box.y + box.height || u < box.x || u > box.x + box.width) return false;
      return shape.strokes.some(({ path, width }) => {
        ruler.lineWidth = width;
        return ruler.isPointInPath(new Path2D(path), u, v) || ruler.isPointInStroke(new Path2D(path), u, v);
      });
    };
    const faults = new Set();
    let [bubbles, faces] = [0, 0];
    for (let t = 0; t < theater.timeline.end; t += 0.1) {
      const items = scene(theater.timeline, t, theater.art);
      const parts = items.filter(({ key }) => key === "bubble/balloon" || key === "bubble/label");
      if (!parts.length) continue;
      bubbles++;
      const at = `at ${Math.floor(t)} s`;
      if (parts.length > 2) faults.add(`two bubbles ${at}`);
      for (const part of parts) {
        const { x, y, width, height } = part.shape.box;
        const edges = grid({ x, y, width, height }).map((point) => through(part.matrix, point))
          .map(([x, y]) =>
            x < 0 || x > 1920 ? [x < 0 ? 0 : 1920, y] : y < 0 || y > 1080 ? [x, y < 0 ? 0 : 1080] : null
          );
        if (edges.some((edge) => edge && covers(part, edge))) faults.add(`out of frame ${at}`);
        for (const { key, face, matrix } of items.filter((item) => item.face)) {
          faces++;
          if (grid(face).some((point) => covers(part, through(matrix, point)))) faults.add(`covers ${key} ${at}`);
        }
        const plate = items.find(({ key }) => key === "plate");
        if (grid(plate.shape.box).some((point) => covers(part, point))) faults.add(`covers the court's plate ${at}`);
      }
    }
    return { bubbles, faces, faults: [...faults] };
  },

  /** The scrub bar's width, and each control that is small, off screen, or over another or over any bubble's words. */
  layoutFaults() {
    const meet = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
    const boxes = (selector) =>
      [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility())
        .map((element) => [element.id || element.dataset.key, element.getBoundingClientRect()]);
    const faults = new Set();
    const controls = boxes("#controls > *, #offers > *");
    for (const [id, box] of controls) {
      if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight) faults.add(`${id} is off`);
      if (id !== "clock" && id !== "scene" && id !== "volume" && Math.min(box.width, box.height) < 40) {
        faults.add(`${id} is small`);
      }
    }
    document.getElementById("notice").textContent = "The stage is out of reach. Trying again …";
    const over = [...controls, ...boxes("#notice")];
    for (const [id, box] of over) {
      for (const [other, its] of over) if (id < other && meet(box, its)) faults.add(`${id} meets ${other}`);
    }
    const { playhead, timeline } = theater;
    const was = playhead.t;
    let bubbles = 0;
    for (const words of timeline.track("words")) {
      playhead.seek(words.t + words.dur - 0.01);
      theater.draw();
      for (const [key, text] of boxes('[data-key="bubble/text"], [data-key="bubble/name"]')) {
        bubbles++;
        for (const [id, box] of over) if (meet(box, text)) faults.add(`${id} covers ${key}`);
      }
    }
    playhead.seek(was);
    const bar = document.getElementById("scrub").getBoundingClientRect().width;
    return { bar, bubbles, controls: controls.map(([id]) => id), faults: [...faults] };
  },

  /** How far the backstage cards are scrolled for each bubble, and the times at which its words are out of view. */
  cardScrolls(backwards) {
    const pages = theater.timeline.track("words");
    const [scrolls, hidden] = [{}, []];
    for (const { t } of backwards ? pages.toReversed() : pages) {
      theater.backstage.draw(t + 0.1);
      scrolls[t] = ["written", "said"].map((id) => {
        const card = document.getElementById(id);
        const box = card.getBoundingClientRect();
        const words = card.querySelector(".current").getBoundingClientRect();
        if (words.top < box.top - 1 || (words.height < box.height - 8 && words.bottom > box.bottom + 1)) hidden.push(t);
        return card.scrollTop;
      });
    }
    return { scrolls, hidden };
  },

  /** Each page, as the DOM has it when fully typed, and whether any letter moved while it was being typed. */
  pages() {
    const text = () => document.querySelector('[data-key="bubble/text"]');
    const extent = () =>
      [...text().children].map((row) => {
        const range = document.createRange();
        range.selectNodeContents(row);
        return range.getBoundingClientRect();
      });
    const show = (t) => {
      theater.playhead.seek(t);
      theater.draw();
    };
    return theater.timeline.track("words").map((words) => {
      show(words.t + Math.max(words.times.at(-1) / 2, 0.2));
      const [halfway, typed] = [extent(), text().innerText];
      show(words.t + words.dur - 0.01);
      const [rows, box] = [extent(), text().getBoundingClientRect()];
      return {
        role: words.role,
        page: words.page,
        text: [...text().children].map((row) => row.firstChild.textContent).join(""),
        halfway: typed,
        size: parseFloat(getComputedStyle(text()).fontSize),
        direction: getComputedStyle(text()).direction,
        moved: Math.max(
          ...rows.map((row, i) => Math.abs(row.left - halfway[i].left) + Math.abs(row.right - halfway[i].right)),
        ),
        spill: Math.max(...rows.map((row) => Math.max(box.left - row.left, row.right - box.right))),
      };
    });
  },
});
