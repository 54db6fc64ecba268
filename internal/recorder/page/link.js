// The connection to heft. It keeps each frame until heft has written it, and comes back by itself.

import { protocolVersion } from "./messages.js";

/** @import {Frame, Mesh, Message, Update} from "./messages.js" */
/** @typedef {"connecting" | "open" | "lost" | "pair" | "ended"} State */

const mostWaiting = 120 * 60 * 10; // frames: ten minutes at 120 Hz
const mostBuffered = 64 * 1024; // bytes handed to the socket, so that a backlog does not stall a frame
const retryDelay = 500; // ms
const silence = 4000; // ms: heft sends a message twice a second

export class Link {
  /** @type {State} */
  state = "connecting";
  /** The frame rate that heft wants, in Hz. It is known once the link has been open. */
  frameRate = 0;
  #page = crypto.randomUUID();
  #code = "";
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** The frames that heft has not confirmed, oldest first. @type {string[]} */
  #waiting = [];
  #recorded = 0; // the number of the newest frame
  #sent = 0; // and of the newest that this socket has had
  #device;
  #onState;
  #onContent;

  /**
   * @param {string} device the headset's name
   * @param {(state: State, text: string) => void} onState
   * @param {(message: Mesh | Update) => void} onContent
   */
  constructor(device, onState, onContent) {
    this.#device = device;
    this.#onState = onState;
    this.#onContent = onContent;
    this.#connect();
  }

  get waiting() {
    return this.#waiting.length;
  }

  /** @param {string} code */
  pair(code) {
    this.#code = code;
    this.#connect();
  }

  /**
   * @param {Frame} frame
   * @param {number} rate the nominal one, or 0
   */
  record(frame, rate) {
    this.#waiting.push(JSON.stringify({ n: ++this.#recorded, rate, ...frame }));
    this.#forget(this.#recorded - mostWaiting);
    this.#send(mostBuffered);
  }

  #connect() {
    this.#hangUp();
    const socket = (this.#socket = new WebSocket(new URL("live", location.href).href.replace("http", "ws")));
    socket.onopen = () => {
      const key = sessionStorage.getItem("key") ?? "";
      socket.send(JSON.stringify({ version: protocolVersion, page: this.#page, device: this.#device, code: this.#code, key }));
      this.#code = ""; // a wrong one must not use up a second attempt
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lose();
    this.#restartTimeout();
  }

  // A socket can die without closing, as when the headset leaves the Wi-Fi's range.
  #restartTimeout() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), silence);
  }

  #lose() {
    this.#hangUp();
    this.#enter("lost");
    this.#timer = setTimeout(() => this.#connect(), retryDelay);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = undefined;
    }
  }

  /** @param {Message} message */
  #receive(message) {
    this.#restartTimeout();
    switch (message.type) {
      case "pair":
      case "bye":
        this.#send(Infinity);
        this.#hangUp();
        this.#enter(message.type === "pair" ? "pair" : "ended", message.text);
        return;
      case "welcome":
        sessionStorage.setItem("key", message.key ?? "");
        this.#sent = message.saved;
        this.frameRate = message.frameRate;
        this.#enter("open");
        break;
      default:
        this.#onContent(message);
    }
    if ("saved" in message) this.#forget(message.saved);
    this.#send(mostBuffered);
  }

  /** @param {State} state */
  #enter(state, text = "") {
    this.state = state;
    this.#onState(state, text);
  }

  /** @param {number} last the number of the last frame to forget */
  #forget(last) {
    const forgotten = this.#recorded - this.#waiting.length;
    if (last > forgotten) this.#waiting.splice(0, last - forgotten);
  }

  /** @param {number} limit of the socket's buffer, in bytes */
  #send(limit) {
    const socket = this.#socket;
    if (this.state !== "open" || socket?.readyState !== WebSocket.OPEN) return;
    const forgotten = this.#recorded - this.#waiting.length;
    this.#sent = Math.max(this.#sent, forgotten);
    while (this.#sent < this.#recorded && socket.bufferedAmount < limit) {
      socket.send(this.#waiting[this.#sent++ - forgotten]);
    }
  }
}
