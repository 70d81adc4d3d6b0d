// Measurements that the picture's tests make inside the page. Evaluating this file gives an object of them.
({
  SHAPES: { wide: [16, 9], square: [1, 1], upright: [9, 16] },

  /** The options of `scene` for a shape of frame and a camera. */
  async choices(shape, camera) {
    const [width, height] = this.SHAPES[shape];
    const { frameFor } = await import("theater/stage/frame.js");
    return { frame: frameFor({ width, height }), presentation: { camera, tags: true, title: "" } };
  },

  /** A display list as text, with each picture as the box that it fills. */
  described: (items) => JSON.stringify(items.map(({ picture, ...item }) => [item, picture?.x, picture?.y])),

  painted: () =>
    [...document.getElementById("stage").children]
      .map((e) => [e.dataset.key, e.style.transform, e.style.opacity, e.innerHTML].join()).join("\n"),

  /** Times at which playing through, frame by frame, and then seeking in a scrambled order, paint differently. */
  async seekMismatches() {
    const { playhead, timeline, art } = theater;
    const draw = async () => {
      await art.sharp(() => theater.frame());
      theater.draw();
    };
    const played = [];
    playhead.playing = false;
    for (let frame = 0; frame / 12 < timeline.end; frame++) {
      playhead.seek(frame / 12);
      await draw();
      if (frame % 3 === 0) played.push([playhead.t, this.painted()]);
    }
    played.sort(([a], [b]) => a * 7919 % 1 - b * 7919 % 1);
    const wrong = [];
    for (const [t, picture] of played) {
      playhead.seek(t);
      await draw();
      if (this.painted() !== picture) wrong.push(t);
    }
    return { checked: played.length, wrong };
  },

  /**
   * A take's messages, as new objects of which the page remembers nothing. It is the page's own take, unless it is one
   * that a test has put in `otherTakes`, to be drawn with the page's art.
   */
  async messages(take) {
    if (take) return globalThis.otherTakes[take].map((message) => JSON.parse(message));
    const messages = [];
    const socket = new WebSocket(`ws://${location.host}/ws`);
    socket.onmessage = ({ data }) => messages.push(JSON.parse(data));
    await new Promise((resolve) => socket.onclose = resolve);
    return messages;
  },

  /** A new timeline of the whole of such a take. */
  async timeline(take) {
    const [{ Timeline }, messages] = await Promise.all([import("theater/timeline.js"), this.messages(take)]);
    const timeline = new Timeline(messages[0].house);
    for (const message of messages) timeline.add(message);
    return timeline;
  },

  /** The page's art, with no near cutouts, so that no frame depends on what has been baked. */
  plainArt: () => ({ ...theater.art, near: theater.art }),

  /** Times at which the frames of one copy of the take, made in order, differ from another's, made in any order. */
  async orderMismatches(shape, take) {
    const { scene } = await import("theater/stage/scene.js");
    const [choices, art] = [await this.choices(shape, "auto"), this.plainArt()];
    const [one, other] = [await this.timeline(take), await this.timeline(take)];
    const framesAt = (timeline, times) =>
      new Map(times.map((t) => [t, this.described(scene(timeline, t, art, choices))]));
    const times = Array.from({ length: one.end / 0.37 }, (_, index) => index * 0.37);
    const played = framesAt(one, times);
    const sought = framesAt(other, times.toSorted((a, b) => a * 7919 % 1 - b * 7919 % 1));
    return { checked: times.length, wrong: times.filter((t) => played.get(t) !== sought.get(t)) };
  },

  /** Events after which the frames that may be shown differ from those of the whole take. */
  async prefixMismatches(shape, take) {
    const [{ Timeline }, { scene }] = await Promise.all(
      [import("theater/timeline.js"), import("theater/stage/scene.js")],
    );
    const [messages, choices, art] = [await this.messages(take), await this.choices(shape, "auto"), this.plainArt()];
    const [growing, whole] = [new Timeline(messages[0].house), await this.timeline(take)];
    const frame = (timeline, t) => this.described(scene(timeline, t, art, choices));
    let from = 0;
    const wrong = messages.filter((message) => {
      growing.add(message);
      const times = [0, 0.5, 0.999].map((u) => from + (growing.firm - from) * u).filter((t) => t < growing.firm);
      from = growing.firm;
      return times.some((t) => frame(growing, t) !== frame(whole, t));
    });
    return { checked: messages.length, wrong: wrong.map(({ event }) => event.event_id) };
  },

  /**
   * Every tenth of a second: does the bubble leave the frame or go under an app's buttons, cover a face, or meet
   * another? Is its speaker's face out of frame? Also gives the smallest letters, and how many zooms were seen.
   */
  async bubbleFaults(shape, camera, take) {
    const [choices, art, timeline] = [await this.choices(shape, camera), this.plainArt(), await this.timeline(take)];
    const { width: right, top, floor } = choices.frame;
    const [{ through }, { scene }] = await Promise.all([import("theater/maths.js"), import("theater/stage/scene.js")]);
    const [ruler, paths] = [document.createElement("canvas").getContext("2d"), new Map()];
    const grid = ({ x, y, width, height }) =>
      Array.from({ length: 36 }, (_, i) => [x + width * (i % 6) / 5, y + height * Math.floor(i / 6) / 5]);
    const covers = ({ shape, matrix: [zoom, , , , dx, dy], clip = Infinity }, [x, y]) => {
      const [u, v] = [(x - dx) / zoom, (y - dy) / zoom];
      const { box } = shape;
      if (v > clip || v < box.y || v > box.y + box.height || u < box.x || u > box.x + box.width) return false;
      return shape.strokes.some(({ path, width }) => {
        if (!paths.has(path)) paths.set(path, new Path2D(path));
        ruler.lineWidth = width;
        return ruler.isPointInPath(paths.get(path), u, v) || ruler.isPointInStroke(paths.get(path), u, v);
      });
    };
    const faults = new Set();
    const [zooms, sizes] = [new Set(), new Set()];
    const isInFrame = ([x, y]) => x >= 0 && x <= right && y >= top && y <= floor;
    let [bubbles, faces, speakers] = [0, 0, 0];
    for (let t = 0.0137; t < timeline.end; t += 0.1) {
      const items = scene(timeline, t, art, choices);
      const parts = items.filter(({ key }) => key === "bubble/balloon" || key === "bubble/label");
      if (!parts.length) continue;
      bubbles++;
      zooms.add(items[0].matrix[0].toFixed(1));
      sizes.add(parseFloat(items.find(({ key }) => key === "bubble/text").lettering.font));
      const at = `at ${Math.floor(t)} s`;
      if (parts.length > 2) faults.add(`two bubbles ${at}`);
      for (const part of parts) {
        const edges = grid(part.shape.box).map((point) => through(part.matrix, point)).filter((p) => !isInFrame(p))
          .map(([x, y]) => [Math.min(Math.max(x, 0), right), Math.min(Math.max(y, top), floor)]);
        if (edges.some((edge) => covers(part, edge))) faults.add(`out of frame ${at}`);
        for (const { key, face, matrix } of items.filter((item) => item.face)) {
          faces++;
          const seen = grid(face).map((point) => through(matrix, point)).filter(isInFrame);
          if (seen.some((point) => covers(part, point))) faults.add(`covers ${key} ${at}`);
        }
        const plate = items.find(({ key }) => key === "plate");
        if (plate && grid(plate.shape.box).some((point) => covers(part, point))) faults.add(`covers the plate ${at}`);
      }
      const words = timeline.at(t, "words");
      const body = timeline.at(t, "body", words.role);
      const isEntering = body && !body.start.on && t < body.t + body.dur;
      const mustShow = words.kind === "heckle" || (body?.end.on && !isEntering && timeline.at(t, "curtain")?.up);
      if (mustShow && t < words.t + words.dur) {
        speakers++;
        const puppets = [words.puppet, body?.start.puppet, body?.end.puppet];
        const head = items.find(({ key, face }) => face && puppets.includes(key.split("/")[0]));
        if (!head || !grid(head.face).every((point) => isInFrame(through(head.matrix, point)))) {
          faults.add(`${words.puppet}'s face is out of frame ${at}`);
        }
      }
    }
    return { bubbles, faces, speakers, zooms: zooms.size, smallest: Math.min(...sizes), faults: [...faults] };
  },

  /**
   * Of the time that someone speaks on stage in an upright frame, the share in which a puppet of the usual size has under
   * a third of its height. Also how often the camera cuts, and the times at which it does so within a second of the last.
   */
  async uprightFraming(take) {
    const [choices, art, timeline] = [
      await this.choices("upright", "auto"),
      this.plainArt(),
      await this.timeline(take),
    ];
    const [{ viewOf }, { shotAt }] = await Promise.all(
      ["camera", "lenses"].map((name) => import(`theater/stage/${name}.js`)),
    );
    const cuts = [];
    let [spoken, small, before] = [0, 0, undefined];
    for (let t = 0.0137; t < timeline.end; t += 0.1) {
      const moment = { timeline, art, ...choices, t, idle: t };
      const [words, view] = [timeline.at(t, "words"), viewOf(moment, shotAt(moment))];
      if (before && (Math.abs(view.left - before.left) > 150 || Math.abs(view.zoom / before.zoom - 1) > 0.1)) {
        cuts.push(t);
      }
      before = view;
      if (!words || t > words.t + words.dur || !timeline.at(t, "body", words.role)?.end.on) continue;
      spoken++;
      if (view.zoom * 410 < choices.frame.height / 3 - 1) small++;
    }
    return { small: small / spoken, cuts: cuts.length, hurried: cuts.filter((t, i) => t - cuts[i - 1] < 1) };
  },

  /**
   * For moments late in each stabbing and death, how near the puppet's hand or the top of its face comes to the side of
   * an upright frame, as a share of its width.
   */
  async deathMargins(take) {
    const [choices, timeline] = [await this.choices("upright", "auto"), await this.timeline(take)];
    const [{ viewOf }, { shotAt }, { stanceOf }, { figureOf }] = await Promise.all(
      ["camera", "lenses", "acting", "rig"].map((name) => import(`theater/stage/${name}.js`)),
    );
    return Object.keys(timeline.play.roles).flatMap((role) =>
      timeline.track("body", role).filter(({ kind }) => kind === "stab" || kind === "die").flatMap((clip) =>
        [0.5, 0.75, 0.99].flatMap((share) => {
          const t = clip.t + clip.dur * share;
          const moment = { timeline, art: this.plainArt(), ...choices, t, idle: t };
          if (shotAt(moment).role !== role) return [];
          const [{ left, zoom }, figure] = [viewOf(moment, shotAt(moment)), figureOf(moment, stanceOf(moment, role))];
          const across = [figure.hand, figure.head].map(([x]) => (x - left) * zoom / choices.frame.width);
          return Math.min(...across.flatMap((x) => [x, 1 - x]));
        })
      )
    );
  },

  /** How many faces have their middles in an upright frame, just before the last curtain falls. */
  async facesAtTheEnd(take) {
    const [choices, timeline] = [await this.choices("upright", "auto"), await this.timeline(take)];
    const [{ through }, { scene }] = await Promise.all([import("theater/maths.js"), import("theater/stage/scene.js")]);
    const cast = Object.entries(timeline.play.roles).flatMap(([role, { puppets }]) => role === "court" ? [] : puppets);
    return scene(timeline, timeline.track("curtain").at(-1).t - 0.1, this.plainArt(), choices)
      .filter(({ key, face }) => face && cast.includes(key.split("/")[0]))
      .map(({ matrix, face }) => through(matrix, [face.x + face.width / 2, face.y])[0])
      .filter((x) => x > 0 && x < choices.frame.width).length;
  },

  /** For each page that is spoken on foot with the sword in hand, the degrees by which it leans away from its holder. */
  async swordLeans(take) {
    const [choices, timeline] = [await this.choices("wide", "wide"), await this.timeline(take)];
    const { scene } = await import("theater/stage/scene.js");
    return timeline.track("words").flatMap(({ t: start, dur, role }) => {
      const t = start + dur / 2;
      const [sword, body] = [timeline.at(t, "prop", "sword"), timeline.at(t, "body", role)];
      if (sword?.end.holder !== role || body.end.dead || t < body.t + body.dur) return [];
      const { matrix } = scene(timeline, t, this.plainArt(), choices).find(({ key }) => key.startsWith("prop/sword"));
      return Math.atan2(-matrix[2], matrix[3]) * 180 / Math.PI * (body.end.facing === "R" ? 1 : -1);
    });
  },

  /** Each item of one frame: its key, how far across the frame it is from 0 to 1, and whether that is of a face. */
  async itemsAcross(shape, t) {
    const [{ scene }, choices] = [await import("theater/stage/scene.js"), await this.choices(shape, "auto")];
    return scene(theater.timeline, t, this.plainArt(), choices).map((
      { key, matrix: [a, , c, , x], face },
    ) => [key, (x + (face ? a * (face.x + face.width / 2) + c * face.y : 0)) / choices.frame.width, Boolean(face)]);
  },

  /** The highest that the house reaches, at rest and in each kind of reaction. */
  async houseTops() {
    const [{ through }, { houseAt }] = await Promise.all(
      [import("theater/maths.js"), import("theater/stage/house.js")],
    );
    const { timeline, art } = theater;
    const top = (t) =>
      Math.min(
        ...houseAt({ timeline, art, t, idle: t })
          .map(({ matrix, picture: { x, y, width } }) => through(matrix, [x + width / 2, y])[1]),
      );
    const tops = { rest: top(0) };
    for (const { kind, t, dur } of timeline.track("reaction")) tops[kind] ??= top(t + dur / 2);
    return tops;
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
    for (const { t, dur } of backwards ? pages.toReversed() : pages) {
      theater.backstage.draw(t + dur - 0.1);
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

  /** Each page, as the DOM has it when fully typed, and where the ink of its first row is, half typed and whole. */
  pages() {
    const text = () => document.querySelector('[data-key="bubble/text"]');
    const inked = (canvas) => {
      const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const columns = new Set();
      for (let pixel = 0; pixel < data.length / 4; pixel++) if (data[pixel * 4 + 3]) columns.add(pixel % width);
      const { left, width: shown } = canvas.getBoundingClientRect();
      const [first, last] = [Math.min(...columns), Math.max(...columns)].map((x) => left + x * shown / width);
      return { left: first, right: last, isClipped: columns.has(0) || columns.has(width - 1) };
    };
    const show = (t) => {
      theater.playhead.seek(t);
      theater.draw();
    };
    return theater.timeline.track("words").map((words) => {
      show(words.t + Math.max(words.times[Math.floor(words.rows[0].length / 2)], 0.2));
      const [halfway, typed] = [inked(text().children[0]), text().textContent];
      show(words.t + words.dur - 0.01);
      const [rows, box] = [[...text().children].map(inked), text().getBoundingClientRect()];
      return {
        role: words.role,
        text: text().textContent,
        halfway: typed,
        size: parseFloat(theater.frame().find(({ key }) => key === "bubble/text").lettering.font),
        starts: ["left", "right"].filter((side) => Math.abs(halfway[side] - rows[0][side]) <= 3),
        spill: Math.max(...rows.map((row) => Math.max(box.left - row.left, row.right - box.right))),
        isClipped: rows.some((row) => row.isClipped),
      };
    });
  },
});
