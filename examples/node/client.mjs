// A client of the JSON mode. For a browser, or Node 22, only the import has to go.
import { WebSocket } from "ws";

/** @typedef {{position: number[], rotation: number[], asleep: boolean, held_by: string[], shape: object, grabbable: boolean}} Body */
/** @typedef {{t: number, type: string, player?: string, body?: string, reason?: string, request?: number}} GameEvent */

export class Room {
  /** @type {Map<string, Body>} */
  bodies = new Map();
  /** @type {Record<string, object>} */
  players = {};
  /** @type {Map<number, (reason: string) => void>} */
  #waiting = new Map();
  #socket;
  #onEvent;
  #lastID = 0;
  player = "";

  /**
   * @param {string} url such as ws://127.0.0.1:7777/rooms/lobby?player=ada, or with ?token=…
   * @param {(event: GameEvent) => void} onEvent
   */
  constructor(url, onEvent) {
    this.#onEvent = onEvent;
    const socket = (this.#socket = new WebSocket(url, "heft.json.v1"));
    /** @type {Promise<void>} Resolves with the first state. */
    this.ready = new Promise((resolve, reject) => {
      const keepAlive = setInterval(() => this.send({}), 2000);
      socket.onmessage = ({ data }) => this.#receive(JSON.parse(String(data))) === "state" && resolve();
      socket.onerror = ({ message }) => reject(new Error(message));
      socket.onclose = ({ reason }) => {
        clearInterval(keepAlive);
        reject(new Error(reason));
        for (const answer of this.#waiting.values()) answer(`closed: ${reason}`);
      };
    });
  }

  /** @param {any} message @returns {string} its type */
  #receive(message) {
    if (message.type === "welcome") this.player = message.player;
    if (message.type === "state") this.players = message.players;
    if (message.type === "warning") console.warn(`heft: ${message.text}`);
    for (const name of message.removed ?? []) this.bodies.delete(name);
    for (const [name, body] of Object.entries(message.bodies ?? {})) {
      // These two come only the first time. Any other key that an update lacks, such as docked_to, no longer holds.
      const { shape, grabbable } = this.bodies.get(name) ?? body;
      this.bodies.set(name, { shape, grabbable, ...body });
    }
    for (const event of message.events ?? []) {
      if (event.type === "request_answered" && event.player === this.player) {
        this.#waiting.get(event.request)?.(event.reason ?? "");
        this.#waiting.delete(event.request);
      }
      this.#onEvent(event);
    }
    return message.type;
  }

  /** Sends a pose-log frame, or a control such as {do: "move", position}. @param {object} message */
  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @param {object} request such as {do: "grab", target: "ball"} @returns {Promise<string>} why it was refused, or "" */
  ask(request) {
    if (this.#socket.readyState !== WebSocket.OPEN) return Promise.resolve("closed");
    this.send({ ...request, id: ++this.#lastID });
    return new Promise((resolve) => this.#waiting.set(this.#lastID, resolve));
  }

  close() {
    this.#socket.close();
  }
}
