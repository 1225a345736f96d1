// Scrolls a box automatically, until the user scrolls it by hand.

export class AutoScroller {
  /** The position after the last automatic scroll. @type {number | null} */
  #lastScrollTop = null;
  #box;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.#box = box;
  }

  /** Resume automatic scrolling, for new content. */
  reset() {
    this.#lastScrollTop = null;
  }

  /** @param {() => void} redraw @param {() => void} scroll */
  update(redraw, scroll) {
    const { scrollTop, scrollHeight, clientHeight } = this.#box;
    const expected = Math.min(this.#lastScrollTop ?? scrollTop, scrollHeight - clientHeight);
    redraw();
    if (Math.abs(scrollTop - expected) > 1) {
      this.#box.scrollTop = scrollTop;
    } else {
      scroll();
      this.#lastScrollTop = this.#box.scrollTop;
    }
  }
}

/** Pixels from the box's upper edge down to the element. @param {Element} element @param {Element} box */
export const offsetWithin = (element, box) =>
  element.getBoundingClientRect().top - box.getBoundingClientRect().top;
