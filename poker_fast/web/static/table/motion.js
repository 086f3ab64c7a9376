// Moves cards and chips between one drawing of a felt and the next.
//
// An element with `data-move` is the same thing as the one that had that key before. A new one
// comes from the `data-anchor` that its `data-from` names, and one that is gone leaves for that of
// its `data-to`.

const GLIDE = { duration: 320, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };
const DEAL_MILLISECONDS = 260;

/** @param {HTMLElement} root */
function survey(root) {
  const pieces = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-move]"));
  return new Map(
    [...pieces].map((piece) => [piece.dataset.move, { piece, box: piece.getBoundingClientRect() }]),
  );
}

/**
 * Returns the translation from the centre of one box to that of another.
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function shift(from, to) {
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return Math.hypot(x, y) < 1 ? "" : `translate(${x}px, ${y}px)`;
}

/**
 * Sends a copy of a piece that is gone across the felt.
 * @param {HTMLElement} root
 * @param {HTMLElement} piece
 * @param {DOMRect} box where it was
 * @param {DOMRect} target
 */
function sendAway(root, piece, box, target) {
  const ghost = /** @type {HTMLElement} */ (piece.cloneNode(true));
  const origin = root.getBoundingClientRect();
  delete ghost.dataset.move;
  ghost.classList.add("ghost");
  ghost.setAttribute("aria-hidden", "true");
  ghost.style.setProperty("left", `${box.x - origin.x}px`);
  ghost.style.setProperty("top", `${box.y - origin.y}px`);
  ghost.style.setProperty("--card", `${box.width}px`);
  root.append(ghost);
  const path = { transform: ["none", shift(box, target) || "none"], opacity: [1, 1, 0] };
  const flight = ghost.animate(path, { ...GLIDE, duration: 420 });
  flight.onfinish = flight.oncancel = () => ghost.remove();
}

/**
 * Redraws a felt, and moves its pieces from where they were.
 * @param {HTMLElement} root
 * @param {() => void} redraw
 */
export function withMotion(root, redraw) {
  const before = survey(root);
  redraw();
  const after = survey(root);
  const anchor = (/** @type {string | undefined} */ name) =>
    name ? root.querySelector(`[data-anchor="${name}"]`)?.getBoundingClientRect() : undefined;
  const arrivals = [...after].filter(([key]) => !before.has(key)).map(([, one]) => one);

  for (const [at, { piece, box }] of arrivals.entries()) {
    const source = anchor(piece.dataset.from);
    const start = `${source ? shift(box, source) : ""} scale(0.6)`;
    const delay = at * Math.min(60, DEAL_MILLISECONDS / arrivals.length);
    const path = { transform: [start, "none"], opacity: [0, 1, 1] };
    piece.animate(path, { ...GLIDE, delay, fill: "backwards" });
  }
  for (const [key, old] of before) {
    const now = after.get(key);
    const target = !now && anchor(old.piece.dataset.to);
    if (target) sendAway(root, old.piece, old.box, target);
    if (!now || now.piece === old.piece) continue;
    const isTurned = now.piece.dataset.card !== old.piece.dataset.card;
    const start = `${shift(now.box, old.box)}${isTurned ? " scaleX(0)" : ""}`;
    if (start) now.piece.animate({ transform: [start, "none"] }, GLIDE);
  }
}
