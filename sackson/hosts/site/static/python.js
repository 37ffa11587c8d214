// Python in web workers: starting them, keeping one warm, and ending one whose work hangs.

const SITE_WATCH_MS = 250;
const SITE_CALL_SECONDS = 3; // for one call of a reader's code
const SITE_CLICK_SECONDS = 20; // for all that one click asks of it
const SITE_KEPT = "sackson-studies";
const SITE_KEPT_CHARACTERS = 500_000; // a tenth of what a browser allows, which the students' answers share

/** The worker is gone, and `message` says why, in words for the reader. */
class PythonEnded extends Error {}

class Python {
  static #spare = null;
  #worker;
  #waiting = null;
  #watch = null;
  #silent = 0;

  /** Why Python cannot run on this page, if it cannot. */
  static get lacking() {
    if (!SITE.runtime) return "That needs Python, and this copy of the site was made without it.";
    if (location.protocol === "file:") {
      return "That needs Python, which a browser does not start for a page that is opened as a file. " +
        "Put this folder on a web server, or run “python -m http.server” in it.";
    }
    return globalThis.WebAssembly && globalThis.Worker ? null : "That needs Python, which this browser cannot run.";
  }

  static warm() {
    if (!Python.lacking && (Python.#spare?.ended ?? true)) Python.#spare = new Python();
  }

  /** A worker that is the caller's until he gives it back or ends it. Wait for its `ready` first. */
  static take() {
    Python.warm();
    const taken = Python.#spare;
    Python.#spare = null;
    return taken;
  }

  constructor() {
    this.ended = false;
    this.#worker = new Worker(siteAddress(SITE.worker), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#hear({ died: event.message ?? `${SITE.worker} did not load` });
    };
    this.ready = this.ask({ runtime: siteAddress(SITE.runtime), bundle: siteAddress(SITE.bundle) });
    this.ready.then(() => (this.started = true), () => {});
  }

  giveBack() {
    if (Python.#spare && !Python.#spare.ended) this.end();
    else Python.#spare = this;
  }

  /** The reply to a request. `listener` hears what the worker says meanwhile. */
  ask(request, listener = () => {}) {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(new PythonEnded("Python has stopped."));
      this.#waiting = { resolve, reject, listener };
      this.#worker.postMessage(JSON.stringify(request));
    });
  }

  /** End the worker if its beats cease, or if it takes longer than `limit` seconds. Time asleep is not counted. */
  watch(limit = Infinity) {
    this.unwatch();
    let spent = (this.#silent = 0);
    const late = (seconds) => this.end(`It did not return within ${seconds} seconds, and was stopped.`);
    this.#watch = setInterval(() => {
      spent += SITE_WATCH_MS / 1000;
      this.#silent += SITE_WATCH_MS / 1000;
      if (this.#silent > SITE_CALL_SECONDS) late(SITE_CALL_SECONDS);
      else if (spent > limit) late(limit);
      else if (this.#silent > 1 && limit < Infinity) Python.warm(); // its successor
    }, SITE_WATCH_MS);
  }

  unwatch() {
    clearInterval(this.#watch);
  }

  end(why = "It was stopped.") {
    this.ended = true;
    this.unwatch();
    this.#worker.terminate();
    this.#waiting?.reject(new PythonEnded(why));
  }

  #hear(news) {
    if (this.ended) return;
    this.#silent = 0;
    if ("died" in news) {
      const cause = news.died.trim().split("\n").pop().replace(/\.$/, "");
      this.end(this.started ? "It ended the Python that it ran in." : `Python could not be started: ${cause}. Try again.`);
    } else if ("reply" in news) {
      this.unwatch();
      this.#waiting.resolve(news.reply);
    } else this.#waiting.listener(news);
  }
}

/** One screen's long work, each piece in a worker of its own. `news` goes to the presenter with every message. */
class PythonJobs {
  news = {};
  last = 0;
  #workers = new Map();
  #kept;

  /** With `kept`, a KeptResults, no piece is done twice. */
  constructor(kept = null) {
    this.#kept = kept;
  }

  /** An order with a parcel starts a job, and one without forgets it. */
  obey({ job, parcel }) {
    this.last = Math.max(this.last, job);
    if (parcel) return void this.#run(job, parcel);
    const python = this.#workers.get(job);
    this.#workers.delete(job);
    delete this.news[job];
    if (python?.started) python.end();
    else python?.giveBack();
  }

  clear() {
    Object.keys(this.news).forEach((job) => this.obey({ job: Number(job) }));
  }

  async #run(job, parcel) {
    const known = this.#kept?.get(parcel);
    if (known) return void (this.news[job] = { result: known });
    const python = Python.take();
    this.#workers.set(job, python);
    this.news[job] = { done: 0 };
    let outcome;
    try {
      await python.ready;
      if (!this.#workers.has(job)) return;
      python.watch();
      outcome = await python.ask({ parcel }, (news) => "done" in news && (this.news[job] = { ...this.news[job], ...news }));
      python.giveBack();
      if (outcome.result) this.#kept?.put(parcel, outcome.result);
    } catch (error) {
      outcome = { error: error.message };
    }
    if (this.#workers.delete(job)) this.news[job] = outcome;
  }
}

/** The latest results of work that always comes out the same. Those of another export, or damaged ones, are dropped. */
class KeptResults {
  get(parcel) {
    return this.#pairs().find(([asked]) => asked === parcel)?.[1];
  }

  put(parcel, result) {
    if (parcel.length + result.length > SITE_KEPT_CHARACTERS / 4) return; // it would push out many others
    const pairs = [...this.#pairs(), [parcel, result]];
    while (JSON.stringify(pairs).length > SITE_KEPT_CHARACTERS) pairs.shift();
    try {
      localStorage.setItem(SITE_KEPT, JSON.stringify({ bundle: SITE.bundle, pairs }));
    } catch {} // the work will be done again
  }

  #pairs() {
    try {
      const { bundle, pairs } = JSON.parse(localStorage.getItem(SITE_KEPT));
      return bundle === SITE.bundle ? pairs.filter(Array.isArray) : [];
    } catch {
      return [];
    }
  }
}

function siteAddress(path) {
  return new URL(path, SITE_ROOT).href;
}
