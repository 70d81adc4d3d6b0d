/**
 * Draw an audition's report: who came first, a dot for every run, and each run's breakdown.
 *
 * @import { Trace } from "theater/shared.js"
 * @import { State } from "theater/reports/data.js"
 * @typedef {{name: string, kind: string, about: string}} Trial
 * @typedef {{tool_calls: number, acts: number, optimum: number, spirals: number, repeats: number,
 *   asked: boolean | null, evidence: boolean | null, business_done: number, business: number, completed: boolean,
 *   seconds: number, words: number}} Signature
 * @typedef {{trial: string, repeat: number, score: number, take: string, breakdown: Record<string, number>,
 *   signature: Signature, why_incomplete: string[], traces: Trace[]}} Run
 * @typedef {{name: string, model: string, rank: number | null, mean: number | null, runs_left: number,
 *   runs: Run[], parts: Record<string, string>, usage: {cost: number | null}}} Variant
 * @typedef {{variants: string[], verdict: string}} Comparison
 * @typedef {{role: string, cause: string, variants: Variant[], trials: Trial[], comparisons: Comparison[],
 *   posters: string[]}} Audition
 */
import { button, byId, make } from "theater/page/dom.js";
import { counted } from "theater/page/wording.js";
import { card, faint, headline, money, signed, table, ticket, ticks, titled } from "theater/reports/parts.js";
import { canWatch, closeUp, posterOf, watch } from "theater/reports/takes.js";

const KEY =
  "Red is a run with a spiral: three calls of one kind running that achieve nothing. Ochre was not completed: open it to see why.";
/** The size of a dot, and `TALLEST_PILE` the most height for a pile of them, in pixels. */
const DOT = 18;
const TALLEST_PILE = 230;
/** The share of the axis within which dots go in one pile. */
const PILE_WIDTH = 0.016;

/** Fill the page with an audition's report. @param {State} state */
export function drawAudition({ figures, posters }) {
  const { role, cause, variants, trials, comparisons, posters: [best] } = /** @type {Audition} */ (figures);
  const runs = variants.flatMap((variant) => variant.runs.map((run) => ({ variant, run })));
  const costs = variants.map(({ usage }) => usage.cost);
  const cost = costs.includes(null) ? null : costs.reduce((sum, each) => Number(sum) + Number(each));
  const facts = [counted(trials.length, "trial"), counted(runs.length, "run"), money(cost)];
  headline(`An audition for ${titled(role)}`, [...facts, ...cause === "finished" ? [] : ["stopped early"]].join(" · "));
  const shown = runs.find(({ run }) => run.take === best);
  const caption = shown ? nameOf(shown.variant, shown.run) : "";
  const ranked = variants.toSorted((a, b) => (a.rank ?? variants.length + 1) - (b.rank ?? variants.length + 1));
  byId("sheet").replaceChildren(
    make(
      "div",
      "columns",
      make("div", "bill best-run", posterOf(best, caption, posters[best]), make("p", "", `The best run: ${caption}`)),
      card("The result", ranking(ranked), ...verdicts(comparisons, ranked)),
    ),
    card("Every run", dotPlot(ranked, trials)),
    card("Trial by trial", byTrial(ranked, trials), faint(KEY)),
  );
}

/** @param {Variant} variant @param {Run} run */
const nameOf = (variant, run) => `${variant.name}, ${run.trial}, run ${run.repeat}`;

/** Make the table of the variants' results. One with runs left to play has no rank. @param {Variant[]} variants */
function ranking(variants) {
  /** @param {Variant} variant */
  function standing({ rank, runs_left }) {
    if (rank === null) return [make("span", "tag", `unfinished: ${counted(runs_left, "run")} left`)];
    return variants.filter((other) => other.rank === rank).length > 1 ? [make("span", "tag", "tied")] : [];
  }
  const rows = variants.map((variant) => {
    const { name, model, parts: { soul, skills }, rank, mean, runs } = variant;
    const about = [model, soul && `soul ${soul}`, skills && `skills ${skills}`].filter(Boolean).join(" · ");
    return [
      make("span", "rank", String(rank ?? "")),
      make("span", "faint", make("b", "", name, " ", ...standing(variant)), about),
      `${runs.filter(({ signature }) => signature.completed).length} of ${runs.length}`,
      String(runs.reduce((sum, { signature }) => sum + signature.spirals, 0)),
      make("span", rank === null ? "faint" : "mean", mean?.toFixed(1) ?? ""),
    ];
  });
  return make("div", "ranking", table(["", "Variant", ">Completed", ">Spirals", ">Mean"], rows));
}

/**
 * Make a paragraph for the verdict on each pair of finished variants, the leaders' first, and one note for any that are
 * unfinished.
 * @param {Comparison[]} comparisons
 * @param {Variant[]} variants In order of rank.
 */
function verdicts(comparisons, variants) {
  const unfinished = variants.filter(({ rank }) => rank === null).map(({ name }) => name);
  const decided = comparisons.filter((each) => !each.variants.some((name) => unfinished.includes(name)));
  /** @param {Comparison} comparison */
  const places = (comparison) => comparison.variants.map((name) => variants.findIndex((each) => each.name === name));
  /** @param {Comparison} comparison */
  const order = (comparison) => Math.min(...places(comparison)) * variants.length + Math.max(...places(comparison));
  decided.sort((a, b) => order(a) - order(b));
  const note = unfinished.length ? [faint("A variant is ranked and compared once it has played all its runs.")] : [];
  return [...decided.map(({ verdict }) => make("p", "verdict", verdict)), ...note];
}

/**
 * Make the plot that has a band for each variant, and a dot at each run's score.
 * @param {Variant[]} variants
 * @param {Trial[]} trials
 */
function dotPlot(variants, trials) {
  const scores = variants.flatMap(({ runs }) => runs.map(({ score }) => score));
  const margin = Math.max((Math.max(...scores) - Math.min(...scores)) / 20, 10);
  const [low, high] = [Math.min(100, ...scores) - margin, Math.max(100, ...scores) + margin];
  const marks = ticks(low, high, innerWidth < 600 ? 4 : 12).filter((mark) => mark >= low && mark <= high);
  /** @param {number} score */
  const across = (score) => (score - low) / (high - low);
  /** @param {number} score @param {HTMLElement} element */
  const at = (score, element) => (element.style.left = `${across(score) * 100}%`, element);
  const kinds = Object.fromEntries(trials.map(({ name, kind }) => [name, kind]));

  /** @param {Variant} variant */
  function band(variant) {
    /** @type {Run[][]} */
    const piles = [];
    const order = Object.keys(kinds);
    const runs = variant.runs.toSorted((a, b) => a.score - b.score || order.indexOf(a.trial) - order.indexOf(b.trial));
    for (const run of runs) {
      const pile = piles.at(-1);
      if (pile && across(run.score) - across(pile[0].score) < PILE_WIDTH) pile.push(run);
      else piles.push([run]);
    }
    const tallest = Math.max(2, ...piles.map((pile) => pile.length));
    const rise = Math.min(DOT - 1, TALLEST_PILE / tallest);
    const dots = piles.flatMap((pile) =>
      pile.map((run, place) => {
        const dot = button("", `${nameOf(variant, run)}: ${run.score}`, () => openRun(variant, run, trials));
        Object.assign(dot, { className: `dot ${kinds[run.trial]}` }).style.bottom = `${3 + place * rise}px`;
        return at(run.score, dot);
      })
    );
    const { mean } = variant;
    const label = make("span", "", `mean ${mean?.toFixed(1)}`);
    const line = mean === null ? [] : [at(mean, make("div", "mean-line", label))];
    const lane = make("div", "lane", ...marks.map((mark) => at(mark, make("div", "gridline"))), ...line, ...dots);
    lane.style.height = `${(tallest - 1) * rise + DOT + 46}px`;
    return make("div", "band", make("b", "", variant.name), lane);
  }

  const axis = make("div", "axis", ...marks.map((mark) => at(mark, make("span", "", String(mark)))));
  const key = [...new Set(Object.values(kinds))].map((kind) => make("span", "", make("i", `dot ${kind}`), ` ${kind}`));
  return make(
    "div",
    "",
    make("p", "key faint", "Each opens to its breakdown and its replay.", ...key),
    ...variants.map(band),
    make("div", "band", make("b", ""), axis),
  );
}

/** Choose the CSS class that colours a run's score. @param {Signature} signature */
function outcomeClass({ spirals, completed }) {
  if (spirals) return "spiralled";
  return completed ? "" : "unfinished";
}

/** Make the table of every run's score, by trial and variant. @param {Variant[]} variants @param {Trial[]} trials */
function byTrial(variants, trials) {
  /** @param {Variant} variant @param {Run} run */
  function chip(variant, run) {
    const title = [`${nameOf(variant, run)}: ${run.score}`, run.why_incomplete.join(" ")].filter(Boolean).join(". ");
    const made = button(String(run.score), title, () => openRun(variant, run, trials));
    return Object.assign(made, { className: `score ${outcomeClass(run.signature)}` });
  }
  const rows = trials.map(({ name, kind, about }) => [
    make("div", "", titled(name), make("span", "faint", ` · ${kind}`), make("div", "faint about-trial", about)),
    ...variants.map((each) =>
      make("div", "", ...each.runs.filter((run) => run.trial === name).map((run) => chip(each, run)))
    ),
  ]);
  return table(["Trial", ...variants.map(({ name }) => name)], rows);
}

/**
 * Show one run's score, figures and transcript in the dialog.
 * @param {Variant} variant
 * @param {Run} run
 * @param {Trial[]} trials
 */
function openRun(variant, run, trials) {
  const { signature, breakdown, take } = run;
  /** @type {Record<string, string>} */
  const reasons = {
    start: "To start with",
    spirals: counted(signature.spirals, "spiral"),
    calls: `${counted(signature.acts, "act")}, where ${signature.optimum} would do`,
    repeats: counted(signature.repeats, "repeated call"),
    capped: "Faults cost 100 at most",
    incomplete: "Not completed, so it keeps none of those points",
    completed: "Completed",
    asked: "Asked what was meant",
    evidence: "Used what it had observed",
  };
  const points = Object.entries(breakdown).map(([why, n]) => [reasons[why], why === "start" ? String(n) : signed(n)]);
  /** @param {boolean | null} so */
  const yesOrNo = (so) => {
    if (so === null) return "not called for";
    return so ? "yes" : "no";
  };
  const facts = [
    ["Tool calls", String(signature.tool_calls)],
    ["Business done", `${signature.business_done} of ${signature.business}`],
    ["Asked", yesOrNo(signature.asked)],
    ["Used what it had observed", yesOrNo(signature.evidence)],
    ["Words", String(signature.words)],
    ["Seconds", String(signature.seconds)],
  ];
  const traces = run.traces.map(({ kind, tool, text }) =>
    make("li", kind, make("span", "", kind), make("span", "", kind === "call" ? `${tool} ${text}` : text))
  );
  const replay = canWatch(take) ? [ticket("Watch the replay", () => watch(take, nameOf(variant, run)))] : [];
  closeUp(
    nameOf(variant, run),
    make("p", "", `${trials.find(({ name }) => name === run.trial)?.about}.  `, ...replay),
    ...signature.completed
      ? []
      : [make("p", "shortfall", make("b", "", "Not completed. "), run.why_incomplete.join(" "))],
    make(
      "div",
      "columns",
      make(
        "div",
        "breakdown",
        make("h3", "", "The score"),
        table(["", ">"], [...points, ["Score", String(run.score)]]),
      ),
      make("div", "", make("h3", "", "What it did"), table(["", ">"], facts)),
    ),
    make("h3", "", "The transcript"),
    traces.length ? make("ol", "traces", ...traces) : faint("Nothing is on record here."),
  );
}
