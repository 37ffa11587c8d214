// One screen on a page. It answers from what was stored for as long as it can, and from then on asks Python.

const STAGE_STARTING = "Starting Python in your browser. The first time takes a few seconds.";
const STAGE_RESTARTING = "That code was stopped. Starting Python again; your lines of play are kept.";

class Stage {
  #stored;
  #view = null;
  #python = null;
  #live = false;
  #jobs;
  #queue = []; // the first is being handled
  #copy = null; // of the presenter, as it was before a message that has not yet been answered
  #state = null;
  #revision = 0; // the view's, which goes on rising when the source of the states changes

  /** `stored` has a `state`, an `opening` and `handle(message)`, as a Reel does. */
  constructor(stored) {
    this.#stored = stored;
    this.#jobs = new PythonJobs(stored?.results);
  }

  show(host, options, state = this.#stored.state) {
    host.replaceChildren();
    this.#view = mount(host, (message) => this.#send(message), options);
    this.#draw(state, true);
    this.#stored?.first?.forEach((message) => this.#send(message));
  }

  /** Start Python on an opening. The reply has its first state. */
  async open(opening) {
    const lacking = this.#stored?.lacking ?? Python.lacking;
    if (lacking) throw new PythonEnded(lacking);
    const reply = await this.#ask({ opening: { ...opening, links: siteAddress("play.html#") } });
    this.#live = true;
    return reply;
  }

  #draw(state, afresh = false) {
    if (afresh || state.revision !== this.#state.revision) this.#revision += 1;
    if (this.#state) this.#stored?.drawn?.(state);
    this.#state = state;
    this.#view.draw({ ...state, revision: this.#revision });
  }

  #send(message) {
    const last = this.#queue.at(-1);
    if (message.do === "warm") return this.#python || Python.warm();
    if (message.do === "tick") {
      if (message.revision !== this.#revision || (last && !this.#live)) return;
      message = { ...message, revision: this.#state.revision };
    }
    if (this.#stored?.leadsAway?.(message)) return;
    if (!this.#live && !last && this.#stored.handle(message)) return this.#draw(this.#stored.state);
    const waits = !this.#live || !this.#python?.started;
    const asked = (message.message ?? message).do; // a lesson wraps the messages of its boards
    const same = (other) => JSON.stringify(message) === JSON.stringify(other);
    if (asked === "poll" && this.#queue.some(same)) return;
    if (waits && asked !== "step" && same(last)) return; // a reader clicks twice when nothing seems to happen
    if (message.do === "go" && last?.do === "go" && this.#queue.length > 1) this.#queue.pop();
    if (this.#queue.push(message) === 1) this.#work();
  }

  async #work() {
    let afresh = !this.#live;
    try {
      const opening = afresh && this.open(this.#stored.opening);
      if (this.#queue[0].do === "lab" && afresh) Python.warm(); // for the work itself
      await opening;
      if (afresh && this.#stored.results) Python.warm(); // for a lesson's studies, while the student reads
      while (this.#queue.length) {
        const reply = await this.#ask({ message: this.#queue[0] });
        reply.orders.forEach((order) => this.#jobs.obey(order));
        this.#draw(this.#stored?.amended?.(reply.state) ?? reply.state, afresh);
        afresh = false;
        this.#queue.shift();
      }
    } catch (error) {
      this.#giveUp(error);
    }
  }

  /** Nothing is lost while there is a worker or a copy. With neither, go back to what was stored. */
  #giveUp(error) {
    this.#queue = [];
    const lost = this.#live && this.#python.ended && !this.#copy;
    if (lost) this.#jobs.clear();
    if (lost && this.#stored) this.#live = false;
    const state = this.#live ? this.#state : this.#stored.state;
    this.#draw({ ...state, tick: null, ...(state.lab && { lab: { ...state.lab, running: {} } }) }, true); // nothing asks again by itself
    siteSays(this, lost ? `Python has stopped${state.table ? ", and the match with it" : ""}. ${error.message}` : error.message, { error: true });
  }

  /** A request's reply, after replacing any worker that a reader's code hangs. */
  async #ask(request) {
    const stopped = {};
    for (;;) {
      let running = 0;
      const python = await this.#ready(Object.keys(stopped).length ? STAGE_RESTARTING : STAGE_STARTING);
      const { news: jobs, last: last_job } = this.#jobs;
      const copy = this.#copy ?? undefined;
      const hear = (news) => {
        this.#copy = news.copy ?? this.#copy;
        if (!("running" in news)) return;
        running = news.running;
        if (running) python.watch(SITE_CLICK_SECONDS);
        else python.unwatch();
      };
      let reply;
      try {
        reply = await python.ask({ ...request, jobs, last_job, stopped, copy }, hear);
        this.#copy = null;
      } catch (error) {
        if (!running) throw error;
        stopped[running] = error.message;
        continue;
      } finally {
        siteSays(this, null);
      }
      if (reply.error) throw new Error(reply.error);
      if (!reply.unseen) return reply;
      request = { ...request, consent: await askConsent(document.body, { code: reply.unseen, can_run: true }, "link") };
    }
  }

  /** A worker that holds the screen is replaced only when there is a copy to go on from. */
  async #ready(news) {
    if (!this.#python || (this.#python.ended && (this.#copy || !this.#live))) this.#python = Python.take();
    if (!this.#python.started || !this.#live) siteSays(this, news);
    await this.#python.ready;
    return this.#python;
  }
}
