/**
 * Draw a contest's scoreboard: a playbill for each company, charts by round, and what each has written down.
 *
 * @import { State } from "theater/reports/data.js"
 * @typedef {{round: number, take: string, scenes: string, points: number, fidelity: number | null, ad_libs: number,
 *   missed_cues: number, tokens: number, cost: number | null, memory: number}} Round
 * @typedef {{role: string, kind: string, name: string, version: number, text: string, rival: string | null,
 *   changes: {round: number, version: number, diff: string}[]}} Written
 * @typedef {{name: string, directive: string, merged: boolean, points: number, scenes: number, skills: number,
 *   versions: number, votes: number, rounds: Round[], written: Written[], skill_uses: {role: string, skill: string,
 *   rival: string | null}[],
 *   plan: {leader: string, round: number, scene: string, notes: Record<string, string>} | null}} Company
 * @typedef {{play: string, rounds: number, completed: number, companies: Company[], points: Record<string, number>,
 *   now: {round: number, company: string, doing: string, take: string | null} | null,
 *   leaders: string[], milestones: {round: number, company: string, text: string}[]}} Contest
 */
import { byId, make } from "theater/page/dom.js";
import { counted } from "theater/page/wording.js";
import { chart } from "theater/reports/chart.js";
import { packed } from "theater/reports/data.js";
import { card, faint, headline, table, ticket, tinted, titled } from "theater/reports/parts.js";
import { canWatch, posterOf, watch } from "theater/reports/takes.js";
import { voteControls } from "theater/reports/votes.js";

const HUES = ["red", "teal", "ochre", "violet", "green"];
const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;

/**
 * For each chart: its title, the figure that it plots, how a value is written, and the least height of its axis.
 * @type {[string, Exclude<keyof Round, "take" | "scenes">, (value: number) => string, number][]}
 */
const CHARTS = [
  ["Points", "points", String, 3],
  ["Fidelity", "fidelity", (value) => `${Math.round(value * 100)}%`, 1],
  ["Ad-libs", "ad_libs", String, 3],
  ["Missed cues", "missed_cues", String, 3],
  ["Memory (letters)", "memory", compact, 3],
  ["Tokens", "tokens", compact, 3],
  ["Cost", "cost", (value) => `$${Number(value.toPrecision(2))}`, 0.003],
];

/** Fill the page with a contest's scoreboard. Whatever was unfolded or focused stays so. @param {State} state */
export function drawContest(state) {
  const contest = /** @type {Contest} */ (state.figures);
  const { companies, milestones } = contest;
  const rivals = companies.filter(({ merged }) => !merged);
  /** @param {string} name */
  const hueOf = (name) => HUES[companies.findIndex((company) => company.name === name) % HUES.length];
  /** @param {string} name */
  const named = (name) => tinted(hueOf(name), make("span", "named", titled(name)));
  /** @type {(round: number, name: string) => string} */
  const roundOf = (round, name) => rivals.some((rival) => rival.name === name) ? String(round) : "merger";
  const takes = companies.flatMap(({ name, rounds }) => rounds.map((round) => ({ name, ...round })));
  const opened = new Set([...document.querySelectorAll("details[open]")].map(({ id }) => id));
  const focused = document.activeElement?.id;

  headline(rivals.map(({ name }) => titled(name)).join(" against "), `${contest.play} · ${whatIsOn(contest)}`);
  const listed = takes.toSorted((a, b) => a.round - b.round).map(({ round, name, scenes, take }) => [
    roundOf(round, name),
    named(name),
    scenes,
    canWatch(take) ? ticket("Watch", () => watch(take, `${titled(name)}, round ${round}`)) : "",
  ]);
  const passed = milestones.toSorted((a, b) => a.round - b.round)
    .map(({ round, company, text }) => [roundOf(round, company), named(company), text]);
  byId("sheet").replaceChildren(
    make("div", "columns", ...companies.map((each) => tinted(hueOf(each.name), playbill(each, contest, state)))),
    ...takes.length
      ? [
        card("Round by round", charts(contest, hueOf)),
        make("div", "columns", ...companies.map((each) => tinted(hueOf(each.name), learning(each, opened)))),
        make(
          "div",
          "columns",
          card("Milestones", table(["Round", "Company", ""], passed)),
          card("The takes", table(["Round", "Company", "Scenes", ">"], listed)),
        ),
      ]
      : [],
  );
  if (focused) document.getElementById(focused)?.focus();
}

/** Say how far the contest has got, and whether it has ended in a tie. @param {Contest} contest */
function whatIsOn({ now, rounds, completed, leaders }) {
  if (now) {
    const when = now.round > rounds ? "The merger" : `Round ${now.round} of ${rounds}`;
    return `${when}: ${titled(now.company)} ${now.doing}`;
  }
  if (completed < rounds) return `${completed} of ${counted(rounds, "round")} played`;
  return `${leaders.length > 1 ? "A tie after" : "After"} ${counted(completed, "round")}`;
}

/**
 * Make one company's playbill: its latest poster, its points and its votes.
 * @param {Company} company
 * @param {Contest} contest
 * @param {State} state
 */
function playbill(company, { leaders, points, now, completed, rounds: planned }, state) {
  const { name, merged, directive, rounds, votes } = company;
  const last = rounds.at(-1);
  const alone = completed < planned ? "leads" : "wins";
  const standing = leaders.includes(name) ? [make("span", "tag", leaders.length > 1 ? "tied" : alone)] : [];
  const title = make("div", "", titled(name), ...standing);
  const borrowed = company.skill_uses.filter(({ rival }) => rival).length;
  const brought = new Set(company.written.filter(({ kind }) => kind === "skill").map((skill) => skill.name)).size;
  const counts = merged
    ? [[company.scenes, "scenes completed"], [brought, "distinct skills"], [borrowed, "rival skills used"]]
    : [
      [`${company.scenes} × ${points.scenes} pts`, "scenes completed"],
      [`${company.skills} × ${points.skills} pts`, "distinct skills"],
      [`${company.versions} × ${points.versions} pts`, "skill versions"],
    ];
  const tally = counts.map(([count, words]) =>
    make("div", "", make("b", "", String(count)), make("span", "faint", String(words)))
  );
  const live = now?.company === name && now.take;
  const footer = [
    make("p", "", merged ? "The merged company" : counted(votes, "vote")),
    ...live ? [Object.assign(ticket("▸ On stage now", () => watch(live, name)), { className: "ticket live" })] : [],
    ...packed || merged || state.closed ? [] : voteControls(name, state, drawContest),
  ];
  return make(
    "section",
    "bill rival",
    posterOf(last?.take ?? "", `${titled(name)}, round ${last?.round}`, state.posters[last?.take ?? ""]),
    make("h2", "", title, make("span", "points", merged ? "\u200b" : String(company.points))),
    make("div", "tally", ...tally),
    make(
      "p",
      "",
      merged ? "Its seats are shared among the rivals, and it has the highest version of each skill." : directive,
    ),
    make("footer", "", ...footer),
  );
}

/** @param {Contest} contest @param {(name: string) => string} hueOf */
function charts({ companies, rounds }, hueOf) {
  const last = Math.max(rounds, ...companies.flatMap((company) => company.rounds.map(({ round }) => round)));
  const drawn = CHARTS.map(([title, key, spell, least]) => {
    const series = companies.filter(({ merged }) => !merged || key !== "points").map(({ name, rounds }) => ({
      name: titled(name),
      hue: hueOf(name),
      points: rounds.filter((each) => each[key] !== null)
        .map((each) => /** @type {[number, number]} */ ([each.round, each[key]])),
    }));
    if (series.some(({ points }) => points.length)) return chart(title, series, last, spell, least);
    return make("figure", "", make("h3", "", title), faint("It is not known."));
  });
  const key = companies.map(({ name }) => tinted(hueOf(name), make("p", "", `● ${titled(name)}`)));
  const caution = faint("Each leader chooses the scene, so one round's may be longer than another's.");
  return make("div", "charts", make("div", "legend", ...key, caution), ...drawn);
}

/**
 * Make the card of a company's skills, memories and notes. `opened` has the ids of the entries to unfold.
 * @param {Company} company
 * @param {Set<string>} opened
 */
function learning({ name, written, skill_uses, plan }, opened) {
  /** @param {Written} each */
  function entry({ role, kind, name: skill, version, text, rival, changes }) {
    const uses = skill_uses.filter((use) => use.role === role && use.skill === skill).length;
    const about = kind === "skill" ? `${titled(role)} · ${counted(uses, "use")}` : counted(text.length, "letter");
    const tags = [`v${version}`, ...rival ? [`from ${titled(rival)}`] : []].map((tag) => make("span", "tag", tag));
    const summary = make("summary", "", kind === "skill" ? skill : titled(role), ...tags, make("span", "faint", about));
    const history = changes.toReversed().flatMap((change) => [
      faint(change.round ? `Version ${change.version}, after round ${change.round}` : "As it came in"),
      diff(change.diff),
    ]);
    const id = `${name}/${role}/${kind}/${skill}`;
    const whole = changes.length === 1 && version === 1 ? [] : [make("div", "diff", text)];
    return Object.assign(make("details", "written", summary, ...whole, ...history), { id, open: opened.has(id) });
  }
  /** @type {(title: string, kind: string) => HTMLElement[]} */
  const part = (title, kind) => {
    const entries = written.filter((each) => each.kind === kind).map(entry);
    return [make("h3", "", title), ...entries.length ? entries : [faint("None yet.")]];
  };
  const notes = Object.entries(plan?.notes ?? {}).map(([role, note]) =>
    make("p", "", make("span", "named", `${titled(role)}: `), note)
  );
  const given = plan
    ? [make("h3", "", `${titled(plan.leader)}'s notes, round ${plan.round}`), ...notes, faint(`Next: ${plan.scene}`)]
    : [];
  return card(`What ${titled(name)} has learnt`, ...part("Skills", "skill"), ...part("Memory", "memory"), ...given);
}

/** Make an element that shows a unified diff. @param {string} text */
function diff(text) {
  /** @type {Record<string, string>} */
  const tags = { "+": "ins", "-": "del", " ": "span" };
  return make(
    "div",
    "diff",
    ...text.split("\n").map((line) => make(tags[line[0]] ?? "span", "", line[0] === "@" ? "" : line.slice(1))).slice(1),
  );
}
