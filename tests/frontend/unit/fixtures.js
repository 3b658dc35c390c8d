/** Documents and fakes for the unit tests. */

/** Build `Points` from rows of [x, y, label, heldOut]. The last two default to 0. */
export function createPoints(...rows) {
  const getColumn = (index) => rows.map((row) => row[index] ?? 0);
  return { x: getColumn(0), y: getColumn(1), labels: getColumn(2), held_out: getColumn(3) };
}

export function createDocument(fields = {}) {
  return {
    version: 2,
    scene: "playground",
    points: createPoints([0, 0, 0], [1, 1, 0], [2, 2, 1]),
    classes: ["blue", "orange"],
    axes: ["x₁", "x₂"],
    common_unit: true,
    home: [-5, 5, -5, 5],
    view: [-5, 5, -5, 5],
    settings: { prior: 0.5 },
    source: { preset: null, file: null, label: "label", summary: null, table: null, copy_of: null },
    edited: false,
    activity: null,
    ...fields,
  };
}

export function createViewportState(fields = {}) {
  return { visible: [-5, 5, -5, 5], size: [600, 500], is_moving: false, hides_numbers: false, ...fields };
}

/** The Web Storage interface. As in a browser, `Object.keys` lists the stored keys. */
export class FakeStorage {
  #isFull = false;

  setFull(isFull) {
    this.#isFull = isFull;
  }

  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }

  setItem(key, value) {
    if (this.#isFull) throw new DOMException("The quota is exceeded.", "QuotaExceededError");
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

/** Mock `setTimeout` and `performance.now` for the test `context`. Returns a function that advances both. */
export function mockClock(context) {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"], now: 1000 });
  context.mock.method(performance, "now", () => Date.now());
  // Ticks of 1 ms, so that a timer set by another timer starts at the correct time.
  return (milliseconds) => {
    for (let i = 0; i < milliseconds; i++) context.mock.timers.tick(1);
  };
}

/** A transport that records each channel, with its listeners and the parsed messages that it has sent. */
export function createFakeTransport() {
  const channels = [];
  const openChannel = (listeners) => {
    const channel = { ...listeners, sent: [], isClosed: false };
    channel.receive = (message) => listeners.onMessage(JSON.stringify(message));
    channels.push(channel);
    return {
      send: (message) => channel.sent.push(JSON.parse(message)),
      close() {
        channel.isClosed = true;
      },
    };
  };
  return { transport: openChannel, channels };
}
