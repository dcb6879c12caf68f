// A canvas that fits a board into its room, and scrolls it when it is zoomed.

import { enable, make, onPress, part } from "./dom.js";
import { MARGIN } from "./edges.js";
import { darkness, drawScene, LEAST_DETAILED } from "./scene.js";
import { cornerOf, indexAt } from "./shape.js";

const LARGEST_SIDE = 88;
/** Zooming ends once squares are so large. */
const ROOMY_SIDE = 32;

export class Surface {
  canvas = make("canvas");
  #element;
  #spacer = make("div", {}, this.canvas);
  #zoomId;
  #onLayout;
  /** @type {import("./scene.js").Scene | undefined} */
  #scene;
  #zoom = 1;
  #side = 1;
  #isScheduled = false;

  /**
   * @param {string} id
   * @param {string} [zoomId] of a pair of buttons, whose own ids add "-in" and "-out"
   * @param {() => void} [onLayout] is called when the squares have changed their size or their colors
   */
  constructor(id, zoomId, onLayout) {
    this.#element = part(id);
    this.#zoomId = zoomId;
    this.#onLayout = onLayout;
    this.#element.append(this.#spacer);
    const redraw = () => this.#schedule();
    this.#element.addEventListener("scroll", redraw);
    addEventListener("resize", redraw);
    darkness.addEventListener("change", () => {
      redraw();
      onLayout?.();
    });
    if (zoomId) {
      onPress(`${zoomId}-in`, () => this.#zoomBy(2));
      onPress(`${zoomId}-out`, () => this.#zoomBy(0.5));
    }
  }

  get isDetailed() {
    return this.#side >= LEAST_DETAILED;
  }

  /** @param {import("./scene.js").Scene} scene */
  show(scene) {
    if (scene.board.shape !== this.#scene?.board.shape) this.#zoom = 1;
    this.#scene = scene;
    this.#schedule();
  }

  /**
   * The index of the square under a pointer, if there is one.
   * @param {MouseEvent} event
   */
  squareUnder({ clientX, clientY }) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const [across, down] = [clientX - left - MARGIN.left, clientY - top];
    const [x, y] = [(across + this.#element.scrollLeft) / this.#side, (down + this.#element.scrollTop) / this.#side];
    const isInView = across >= 0 && down >= 0 && across < width - MARGIN.left && down < height - MARGIN.bottom;
    return isInView && this.#scene ? indexAt(this.#scene.board.shape, x, y) : undefined;
  }

  /**
   * Scrolls a square into view.
   * @param {number} index
   */
  reveal(index) {
    const [element, side] = [this.#element, this.#side];
    const [x, y] =
      this.#scene && index < this.#scene.board.shape.area ? cornerOf(this.#scene.board.shape, index) : [0, 0];
    /** @type {(scroll: number, start: number, room: number) => number} */
    const nearest = (scroll, start, room) => Math.min(start, Math.max(scroll, start + side - room));
    element.scrollLeft = nearest(element.scrollLeft, x * side, element.clientWidth - MARGIN.left);
    element.scrollTop = nearest(element.scrollTop, y * side, element.clientHeight - MARGIN.bottom);
  }

  /**
   * The middle of the view stays.
   * @param {number} factor
   */
  #zoomBy(factor) {
    const element = this.#element;
    const middle = [element.scrollLeft + element.clientWidth / 2, element.scrollTop + element.clientHeight / 2];
    const [x, y] = middle.map((length) => length / this.#side);
    this.#zoom = Math.max(1, this.#zoom * factor);
    this.#draw();
    element.scrollTo(x * this.#side - element.clientWidth / 2, y * this.#side - element.clientHeight / 2);
  }

  #schedule() {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    requestAnimationFrame(() => {
      this.#isScheduled = false;
      this.#draw();
    });
  }

  #draw() {
    const [element, scene] = [this.#element, this.#scene];
    if (!scene || !element.offsetParent) return;
    const { height: rows, width: columns } = scene.board.shape;
    const room = [element.parentElement?.clientWidth ?? 0, Number.parseFloat(getComputedStyle(element).maxHeight)];
    const fitting =
      Math.min(LARGEST_SIDE, (room[0] - MARGIN.left) / columns, (room[1] - MARGIN.bottom) / rows) * this.#zoom;
    // Whole pixels leave no seams, but would waste much of the room where a square has only a few.
    const side = fitting < LEAST_DETAILED ? fitting : Math.floor(fitting * devicePixelRatio) / devicePixelRatio;
    const whole = [MARGIN.left + columns * side, MARGIN.bottom + rows * side].map((length) => Math.round(length));
    Object.assign(this.#spacer.style, { width: `${whole[0]}px`, height: `${whole[1]}px` });
    const isZoomed = this.#zoom > 1;
    Object.assign(element.style, { width: `${Math.min(whole[0], room[0])}px`, overflow: isZoomed ? "auto" : "hidden" });
    const [width, height] = [element.clientWidth, Math.min(whole[1], element.clientHeight)];
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    drawScene(this.canvas, scene, { side, width, height, x: element.scrollLeft, y: element.scrollTop });
    if (this.#zoomId) {
      part(this.#zoomId).hidden = !isZoomed && side >= ROOMY_SIDE;
      enable(`${this.#zoomId}-in`, side < ROOMY_SIDE);
      enable(`${this.#zoomId}-out`, isZoomed);
    }
    if (side !== this.#side) {
      this.#side = side;
      this.#onLayout?.();
    }
  }
}
