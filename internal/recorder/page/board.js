// Paints the board that stands in the scene: the take, the last throws, and any trouble.

/** @import {Board} from "./messages.js" */

const width = 800;
const height = 480;
const margin = 40;
const inks = { white: "#f2f5fa", grey: "#9aa6ba", gold: "#ffd24d", green: "#5fdd9d", red: "#ff6470" };

export class BoardPainter {
  /** @type {Board} */
  content = { title: "", warning: "" };
  trouble = "";
  /** @type {{content?: Board, trouble?: string}} */
  #painted = {};
  #pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));

  /** Returns the picture, if it has changed. */
  repaint() {
    const { content, trouble } = this;
    if (content === this.#painted.content && trouble === this.#painted.trouble) return undefined;
    this.#painted = { content, trouble };

    this.#pen.fillStyle = "#141a24";
    this.#pen.fillRect(0, 0, width, height);
    this.#write(trouble ? "○ Offline" : "● Recording", width - margin, 62, 30, inks.red, "right");
    this.#write(content.title, margin, 62, 30, inks.grey, "left", 500);

    const [last, ...earlier] = content.throws ?? [];
    if (last) {
      this.#write(last.speed, margin, 175, 76, inks.gold, "left", 390);
      this.#write(last.distance || "…", width - margin, 175, 76, inks.green, "right", 310);
      this.#write(last.manner, margin, 230, 36, inks.white);
    } else {
      this.#write("Squeeze or pinch to take.", margin, 160, 46, inks.white);
      this.#write("Let go to throw.", margin, 222, 46, inks.white);
    }
    if (trouble || content.warning) {
      this.#wrap(trouble || content.warning);
    } else {
      earlier.forEach((past, i) => {
        const y = 320 + 54 * i;
        this.#write(past.speed, margin, y, 34, inks.grey);
        this.#write(past.manner, width / 2, y, 34, inks.grey, "center");
        this.#write(past.distance, width - margin, y, 34, inks.grey, "right");
      });
    }
    return this.#pen.canvas;
  }

  /** Writes as much of a warning as fits. @param {string} text */
  #wrap(text) {
    const lines = text.replace(/\s+/g, " ").match(/\S.{0,45}(?= |$)|\S{46}/g) ?? [];
    lines.slice(0, 4).forEach((line, i) => this.#write(line, margin, 310 + 42 * i, 30, inks.red));
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {number} size
   * @param {string} ink
   * @param {CanvasTextAlign} align
   */
  #write(text, x, y, size, ink, align = "left", room = width - 2 * margin) {
    Object.assign(this.#pen, { font: `500 ${size}px system-ui, sans-serif`, fillStyle: ink, textAlign: align });
    this.#pen.fillText(text, x, y, room);
  }
}
