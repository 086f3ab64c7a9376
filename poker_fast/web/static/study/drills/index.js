// The drills. #/drills has the scores, and #/drills/NAME asks one question after another.

import { cardWords } from "../../cards.js";
import { h, loadStyles, redraw } from "../../dom.js";
import { counted } from "../../format.js";
import { icon } from "../../icons.js";
import { badge, button, section, stats } from "../../layout.js";
import { explain, toastError } from "../../toasts.js";
import { ask, route } from "../api.js";
import { coloursOf, percent } from "../figures.js";
import { cardRow } from "../picker.js";
import { drawScene } from "../scene.js";
import { placeCards } from "./placing.js";
import { costText, drawValues, headline } from "./verdict.js";

/** @typedef {import("./types.js").Question} Question */
/** @typedef {import("./types.js").Score} Score */
/** @typedef {{question: Question | null, score: Score}} Deal */

/** @param {Score} score */
function problemOf({ problem }) {
  return problem && h("p", { class: "callout bad", role: "alert" }, problem);
}

/** @param {Score} score */
function mistakesText({ due, later }) {
  if (due) return `${counted(due, "mistake")} to try again.`;
  if (later) return `None is due now. ${counted(later, "mistake")} will come back later.`;
  return "What you miss here, or in your reviewed hands, comes back.";
}

/**
 * @param {string} name
 * @param {string} title
 * @param {string} words
 */
function drillLink(name, title, words) {
  const text = h("span", { class: "grow" }, h("b", {}, title), h("small", {}, words));
  return h("li", {}, h("a", { class: "row", href: route("drills", name) }, text, icon("next")));
}

/** @param {Score} score */
function drawMenu(score) {
  const { kinds } = score;
  const answered = kinds.reduce((sum, kind) => sum + kind.answered, 0);
  const right = kinds.reduce((sum, kind) => sum + kind.right, 0);
  const totals = stats([
    ["Answered", answered],
    ["Right", percent(answered ? right / answered : null)],
    ["Streak", score.streak],
    ["Best streak", score.best_streak],
  ]);
  totals.classList.add("wide");
  const links = (/** @type {HTMLElement[]} */ items) => h("ul", { class: "list drills" }, items);
  const games = [...new Set(kinds.map(({ game }) => game))].map((game) => {
    const items = kinds
      .filter((kind) => kind.game === game)
      .map((kind) => {
        const lost = kind.cost ? `, ${costText(kind.cost)} ${kind.unit} lost` : "";
        const tally = `${kind.right} of ${kind.answered} right${lost}`;
        return drillLink(kind.name, kind.title, kind.answered ? tally : "Not tried yet");
      });
    return section(game, links(items));
  });
  const general = links([
    drillLink("mistakes", "Your mistakes", mistakesText(score)),
    drillLink("mixed", "A bit of everything", "Decisions from all three games."),
  ]);
  return [
    problemOf(score),
    totals,
    h("div", { class: "two-up" }, section("All games", general), games),
  ];
}

/**
 * @param {import("./types.js").Answer[]} answers
 * @param {(action: string) => Promise<unknown>} answer
 */
function answerButtons(answers, answer) {
  const colours = coloursOf(answers.map(({ action }) => action));
  const buttons = answers.map(({ action, label, card }, at) =>
    button([label, card && cardRow([card])], () => answer(action), {
      class: card ? "large" : "action",
      style: { "--colour": colours[at] },
      "aria-label": card && `Discard the ${cardWords(card)}`,
    }),
  );
  return h("div", { class: "actions-row", role: "group", "aria-label": "Answers" }, buttons);
}

/**
 * @param {string} kind
 * @param {Score} score
 */
function drawHeading(kind, { kinds, streak }) {
  const { title, right, answered } = kinds.filter(({ name }) => name === kind)[0];
  const back = { class: "icon-button", href: route("drills"), "aria-label": "All drills" };
  return [
    h("a", back, icon("back")),
    h("h2", { class: "grow" }, title),
    answered > 0 && badge(`${right} of ${answered} right`),
    streak > 1 && badge(`Streak ${streak}`, "accent"),
  ];
}

/**
 * Asks a question in `place`, and then the next one.
 * @param {HTMLElement} place
 * @param {string} drill
 * @param {Deal} deal
 */
function askQuestion(place, drill, { question, score }) {
  if (!question) {
    const back = h("a", { class: "button primary", href: route("drills") }, "All drills");
    const words = h("p", { class: "empty" }, mistakesText(score));
    return redraw(place, problemOf(score), section("Your mistakes", [words, back]));
  }
  const { id, kind, scene, answers, origin } = question;
  const { unit } = score.kinds.filter(({ name }) => name === kind)[0];
  const heading = h("div", { class: "row" }, drawHeading(kind, score));
  const [problem, panel] = [h("div", {}, problemOf(score)), h("div", { class: "answering" })];

  async function answer(/** @type {string} */ action) {
    picture.inert = panel.inert = true;
    const reply = await ask("drills/answer", { question: id, action }).catch(toastError);
    [picture.inert, panel.inert] = [Boolean(reply) && !answers, false];
    if (!reply) return;
    // The next question is dealt while the player reads the verdict.
    const coming = ask("drills/deal", { drill }).then(
      (deal) => () => askQuestion(place, drill, deal),
      (error) => () =>
        redraw(place, h("p", { class: "callout bad", role: "alert" }, explain(error))),
    );
    const goOn = async () => {
      (await coming)();
      place.closest(".page-body")?.scrollTo(0, 0);
    };
    const next = button("Next", goOn, { class: "primary large next-question" });
    const verdict = headline(reply.verdict, unit);
    redraw(heading, drawHeading(kind, reply.score));
    redraw(problem, problemOf(reply.score));
    redraw(panel, verdict, drawValues(reply.verdict, unit), next);
    panel.classList.replace("answering", "graded");
    next.focus({ preventScroll: true });
    panel.scrollIntoView({ block: "nearest" });
  }

  const { picture, controls } =
    scene.game === "ofc"
      ? placeCards(id, scene, answer)
      : { picture: drawScene(scene), controls: answerButtons(answers ?? [], answer) };
  panel.append(controls);
  const note = origin && h("p", { class: "callout" }, origin);
  redraw(place, heading, problem, note, h("div", { class: "question" }, picture, panel));
}

/** @type {import("../main.js").Draw} */
export async function draw([drill]) {
  await loadStyles(new URL("drills.css", import.meta.url));
  if (!drill) return drawMenu(await ask("drills/score"));
  const place = h("div", { class: "drill stack tight" });
  askQuestion(place, drill, await ask("drills/deal", { drill }));
  return place;
}
