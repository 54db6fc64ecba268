// An emulated Quest 3 whose frames come only when a script asks, so that no result depends on the machine's speed.

/** Runs in the page, ahead of its own scripts. */
export function wearHeadset() {
  const { XRDevice, XRPose, metaQuest3 } = window.IWER;
  const device = new XRDevice(metaQuest3, { stereoEnabled: true });
  device.installRuntime({ forceInstall: true });

  const realNow = performance.now.bind(performance);
  let now = 5000;
  /** @type {FrameRequestCallback[]} */
  let callbacks = [];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => callbacks.push(callback);

  const headset = {
    device,
    realNow,
    rate: 120,
    /** The time and the right controller's place in each frame that the page was given. @type {number[][]} */
    seen: [],
    /** The places and sizes of what the last frame drew. @type {{position: number[], size: number}[]} */
    drawn: [],
    /** The words that have been painted on the board. @type {string[]} */
    painted: [],
    /** @type {WebSocket | undefined} */
    socket: undefined,
    /** The number of the last frame that heft has confirmed. */
    saved: 0,
    /** Milliseconds, for a script that times the page. */
    spent: 0,
    /** While this is set, what the page sends is lost on the way. */
    isCut: false,
    /** Drawing in software is slow, so each call draws one triangle until a script wants them all. */
    drawsWhole: false,
    /** What the emulator has no way to report. */
    emulatedPosition: false,
    /** @type {DOMPointInit | undefined} */
    velocity: undefined,

    /**
     * @param {number} frames
     * @param {(frame: number) => void} [before] each
     */
    step(frames, before) {
      for (let frame = 1; frame <= frames; frame++) {
        before?.(frame);
        now += 1000 / headset.rate;
        headset.drawn = [];
        const due = callbacks;
        callbacks = [];
        for (const callback of due) callback(now);
      }
    },

    /**
     * Waits without any frame passing, or with one more each time if it is to keep drawing.
     * @param {() => unknown} condition
     */
    async until(condition, keepDrawing = false) {
      for (const deadline = realNow() + 60_000; !condition(); ) {
        if (realNow() > deadline) throw new Error(`never came true: ${condition}`);
        await new Promise((resolve) => setTimeout(resolve, 20));
        if (keepDrawing) headset.step(1);
      }
    },

    async enter() {
      await headset.until(() => document.getElementById("start")?.textContent?.startsWith("Resume") && device.activeSession);
      const session = device.activeSession;
      const space = await session.requestReferenceSpace("local-floor");
      /** @type {XRFrameRequestCallback} */
      const witness = (time, frame) => {
        session.requestAnimationFrame(witness);
        const place = frame.getPose(device.controllers.right.inputSource.gripSpace, space)?.transform.position;
        headset.seen.push([time / 1000, place?.x ?? 0, place?.y ?? 0, place?.z ?? 0]);
      };
      session.requestAnimationFrame(witness);
      headset.step(1);
      headset.resize(16);
    },

    /** @param {number} width of the two eyes' pictures together */
    resize(width) {
      Object.assign(device.activeSession.renderState.baseLayer.context.canvas, { width, height: width / 2 });
    },

    /** Starts to note what the page draws. */
    async watchDrawing() {
      const { Renderer } = await import(`${location.origin}/renderer.js`);
      const { add } = Renderer.prototype;
      Renderer.prototype.add = function (/** @type {any[]} */ ...args) {
        headset.drawn.push({ position: args[1].slice(0, 3), size: args[2][0] });
        add.apply(this, args);
      };
    },
  };

  Object.defineProperties(XRPose.prototype, {
    emulatedPosition: { get: () => headset.emulatedPosition },
    linearVelocity: { get: () => headset.velocity ?? null },
  });
  const { drawElementsInstanced } = WebGL2RenderingContext.prototype;
  /** @param {Parameters<typeof drawElementsInstanced>} args */
  WebGL2RenderingContext.prototype.drawElementsInstanced = function (...args) {
    const [mode, count, type, offset, copies] = args;
    drawElementsInstanced.call(this, mode, headset.drawsWhole ? count : 3, type, offset, headset.drawsWhole ? copies : 1);
  };
  const { fillText } = OffscreenCanvasRenderingContext2D.prototype;
  /** @param {Parameters<typeof fillText>} args */
  OffscreenCanvasRenderingContext2D.prototype.fillText = function (...args) {
    headset.painted.push(args[0]);
    fillText.apply(this, args);
  };
  /** @param {MessageEvent<string>} event */
  const noteReceipt = ({ data }) => (headset.saved = Number(/"saved":(\d+)/.exec(data)?.[1] ?? headset.saved));
  const { send } = WebSocket.prototype;
  /** @param {string} message */
  WebSocket.prototype.send = function (message) {
    this.addEventListener("message", noteReceipt); // once, however often it is added
    headset.socket = this;
    if (!headset.isCut) send.call(this, message);
  };
  Object.assign(window, { headset });
  return headset;
}
