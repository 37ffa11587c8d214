// Keeping a reader's work from one visit to the next. keeping.py says what there is to keep.
// A notebook's kernel keeps its own lines and rulesets. All else is in the browser's storage.

const KEEP_MS = 200;
const KEPT_FORMAT = 1;

/** Texts under their keys, in one item of storage. Other tabs share it, so only our own changes are made there. */
class Shelf {
  #seen = new Set();
  #stored = {};

  constructor(name) {
    this.name = `sackson ${name}`;
  }

  read() {
    try {
      const found = JSON.parse(localStorage.getItem(this.name));
      return found?.items?.constructor === Object ? found : null;
    } catch {
      return null;
    }
  }

  /** Note what is held now, so that it goes from the shelf once it is held no longer. */
  see(items) {
    Object.keys(items).forEach((key) => this.#seen.add(key));
  }

  /** This throws if the browser refuses. */
  write(items, more = {}) {
    const gone = [...this.#seen].filter((key) => !(key in items));
    const changed = Object.entries(items).filter(([key, text]) => this.#stored[key] !== text);
    if (!gone.length && !changed.length && JSON.stringify(more) === (this.more ?? "{}")) return;
    const found = this.read();
    if (found?.format > KEPT_FORMAT) throw new Error("a newer sackson has kept work here");
    const all = { ...found?.items, ...Object.fromEntries(changed) };
    gone.forEach((key) => delete all[key]);
    localStorage.setItem(this.name, JSON.stringify({ format: KEPT_FORMAT, ...more, items: all }));
    [this.#seen, this.#stored, this.more] = [new Set(Object.keys(items)), { ...items }, JSON.stringify(more)];
  }

  clear() {
    [this.#seen, this.#stored, this.more] = [new Set(), {}, undefined];
    try {
      localStorage.removeItem(this.name);
    } catch {} // then nothing was kept
  }
}

class Keeper {
  #ui;
  #scope;
  #shelves = null;
  #timer = null;
  #touched = false;
  #fault = null;

  /** `scope` tells apart two boards on one page that open on the same match. */
  constructor(ui, { scope = "" }, signal) {
    [this.#ui, this.#scope] = [ui, scope];
    const flush = () => this.#timer && this.#store();
    addEventListener("pagehide", flush, { signal });
    document.addEventListener("visibilitychange", flush, { signal });
    signal.addEventListener("abort", flush);
  }

  /** Why the work is not being kept, if it is not. */
  get fault() {
    const { fault, unwritten } = this.#ui.state.kept ?? {};
    if (fault ?? this.#fault) return `Your work here is not being kept: ${fault ?? this.#fault}. Save what you need.`;
    return unwritten ? "A line whose function has no source cannot be kept. Give that rule as sackson.Code." : null;
  }

  drawn(before) {
    const { kept } = this.#ui.state;
    if (!kept) return;
    if (kept.board !== before?.kept?.board || kept.sitting !== before.kept.sitting) this.#open(kept, !before || kept.fresh);
    else this.#touched = true;
    this.#shelves.lines?.see(kept.lines);
    this.#shelves.rulesets?.see(kept.rulesets);
  }

  soon() {
    if (this.#shelves) this.#timer ??= setTimeout(() => this.#store(), KEEP_MS);
  }

  /** Ask for what has been kept, by this board before or by another meanwhile. */
  fetch(resume = false) {
    if (!this.#shelves) return;
    if (!this.#shelves.lines) return this.#ui.send({ do: "restore", resume });
    const [board, named] = [this.#shelves.lines.read(), this.#shelves.rulesets.read()];
    const format = Math.max(board?.format ?? 0, named?.format ?? 0);
    if (format) this.#ui.send({ do: "restore", resume, format, lines: board?.items ?? {}, place: board?.place ?? {}, rulesets: named?.items ?? {} });
  }

  afresh() {
    this.#shelves.lines?.clear();
    this.#shelves.edits.clear();
    this.#ui.drafts.clear();
    this.#ui.set({ editing: null, door: null });
    this.#ui.send({ do: "afresh" });
  }

  #open({ board, game, lines }, resume) {
    const home = (typeof SITE_ROOT === "undefined" ? new URL(".", location.href) : SITE_ROOT).pathname;
    const name = lines ? `${location.pathname}${location.search} ${board} ${this.#scope}` : board;
    const own = lines && { lines: new Shelf(`board ${name}`), rulesets: new Shelf(`rulesets ${home} ${game}`) };
    this.#shelves = { ...own, edits: new Shelf(`edits ${name}`) };
    this.fetch(resume && (!lines || !isNewlyFollowedLink()));
    this.#touched = !resume;
    if (resume) this.#reopenEditor(this.#shelves.edits.read());
  }

  #reopenEditor(found) {
    if (!found) return;
    const ui = this.#ui;
    const isRule = (name) => [...ui.state.rules.questions, ...ui.state.rules.clauses].some((rule) => rule.name === name);
    for (const [name, text] of Object.entries(found.items)) typeof text === "string" && ui.drafts.set(name, text);
    this.#shelves.edits.see(found.items);
    if (ui.editing || !isRule(found.editing) || !ui.state.rules.own_code) return;
    unfold(ui, found.editing);
    ui.set({ editing: found.editing, tab: "questions" });
  }

  #store() {
    this.#timer = clearTimeout(this.#timer) ?? null;
    const { state: { kept }, drafts, editing } = this.#ui;
    const { lines, rulesets, edits } = this.#shelves;
    let fault = null;
    try {
      if (this.#touched && kept?.lines) lines.write(kept.lines, { place: kept.place });
      if (this.#touched && kept?.rulesets) rulesets.write(kept.rulesets);
      edits.write(Object.fromEntries(drafts), editing && drafts.has(editing) ? { editing } : {});
    } catch (error) {
      fault = error.name === "Error" ? error.message : "this browser’s storage is full, or turned off";
    }
    if (fault === this.#fault) return;
    this.#fault = fault;
    this.#ui.set({});
  }
}

/** A link shows what its sender saw. Only a reload, or coming back, goes on from where this reader had got. */
function isNewlyFollowedLink() {
  if (!/m\d+\./.test(location.hash) || history.state?.followed) return false;
  history.replaceState({ ...history.state, followed: true }, "");
  return true;
}
