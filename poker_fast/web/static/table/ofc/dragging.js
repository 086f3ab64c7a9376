// Drags a card with a finger or a mouse.

const LEAST_PIXELS = 8;

/**
 * Lets each element with `data-drag` be dragged onto one with `data-drop`.
 * @param {HTMLElement} felt
 * @param {(name: string, target: string) => void} onDrop
 */
export function allowDragging(felt, onDrop) {
  felt.addEventListener("pointerdown", (down) => {
    const source = /** @type {Element} */ (down.target).closest("[data-drag]");
    if (!(source instanceof HTMLElement) || !down.isPrimary || down.button) return;
    const name = source.dataset.drag ?? "";
    const listening = new AbortController();
    const { signal } = listening;
    /** @type {HTMLElement | undefined} */
    let target;
    let isDragged = false;

    /** @param {PointerEvent} event */
    function move({ clientX, clientY, pointerId }) {
      if (pointerId !== down.pointerId) return;
      const [x, y] = [clientX - down.clientX, clientY - down.clientY];
      isDragged ||= Math.hypot(x, y) > LEAST_PIXELS;
      if (!isDragged || !(source instanceof HTMLElement)) return;
      source.classList.add("dragged");
      source.style.setProperty("translate", `${x}px ${y}px`);
      target?.classList.remove("target");
      const under = /** @type {HTMLElement[]} */ (document.elementsFromPoint(clientX, clientY));
      target = under.find((element) => element.dataset.drop);
      target?.classList.add("target");
    }

    /** @param {PointerEvent} event */
    function end({ type, pointerId }) {
      if (pointerId !== down.pointerId) return;
      listening.abort();
      if (!isDragged || !(source instanceof HTMLElement)) return;
      // The click that follows a drag must not count as a tap.
      const swallow = (/** @type {Event} */ click) => click.stopPropagation();
      felt.addEventListener("click", swallow, true);
      setTimeout(() => felt.removeEventListener("click", swallow, true));
      target?.classList.remove("target");
      if (type === "pointerup" && target?.dataset.drop) onDrop(name, target.dataset.drop);
      source.classList.remove("dragged");
      source.style.removeProperty("translate");
    }

    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", end, { signal });
    addEventListener("pointercancel", end, { signal });
  });
}
