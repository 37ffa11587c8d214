// Picking a phrase of a page: tap its first word and then its last, drag across it, or use the arrows and Enter.
// A text is a list of blocks, each `{ gap }` or `{ first, words }`, where a word is `[text, ...styles]` and `first`
// is the number of the block's first word. `ui.picking` holds the phrase in hand, and `ui.cursor` the keyboard's word.

/**
 * `look(word)` gives more attributes for a word, and `after(word)` whatever should follow it.
 * `tap(word)` is asked first, and returns true if it has dealt with the tap. With `pick` off, nothing else happens.
 */
function markableText(ui, blocks, { label, pick = true, look = () => null, after = () => null, tap = () => false }) {
  const numbers = blocks.flatMap(({ first, words = [] }) => words.map((_, index) => first + index));
  const [low, high] = pickedSpan(ui) ?? [];
  const touch = (word) => {
    if (!(!ui.picking && tap(word)) && pick) ui.set({ picking: { from: ui.picking?.from ?? word, to: word } });
  };
  const onkeydown = (event) => {
    if (!event.target.matches(".mk-text") || event.ctrlKey || event.metaKey || event.altKey) return;
    const here = numbers.includes(ui.cursor) ? ui.cursor : numbers[0];
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10 }[event.key];
    if (by) {
      const cursor = Math.max(numbers[0], Math.min(here + by, numbers.at(-1)));
      ui.set({ cursor, picking: ui.picking && { ...ui.picking, to: cursor } });
      ui.root.querySelector(".mk-cursor")?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter" || event.key === " ") {
      if (ui.picking) ui.root.querySelector("[data-id=mark]")?.click();
      else touch((ui.cursor = here));
    } else if (event.key === "Escape") ui.set({ picking: null });
    else return;
    event.preventDefault();
  };
  const onclick = (event) => {
    const word = event.target.closest("[data-word]");
    if (word) touch(Number(word.dataset.word));
  };
  const drawWord = ([text, ...styles], word) => {
    const { class: more, ...attributes } = look(word) ?? {};
    const names = classes(more, word >= low && word <= high && "mk-picked", word === ui.cursor && "mk-cursor");
    const shown = styles.length ? [h("span", { class: classes(...styles.map((style) => `sk-${style}`)) }, text), " "] : `${text} `;
    return [h("span", { "data-word": word, class: names, ...attributes }, shown), after(word)];
  };
  return h("div", { class: "mk-text", tabindex: 0, role: "group", "aria-label": `${label}. The arrow keys move from word to word, and Enter picks one.`, onclick, onkeydown },
    blocks.map(({ gap, first, words }) => gap
      ? h("p", { class: "mk-gap" }, h("b", {}, "Gap. "), gap)
      : h("div", { class: "mk-block" }, words.map((word, index) => drawWord(word, first + index)))),
    h("span", { class: "mk-unseen", "aria-live": "polite" }, wordsBetween(blocks, ui.cursor, ui.cursor)));
}

/** The bar that offers to mark the phrase in hand. `onmark` is given the numbers of its first and last words. */
function pickingBar(ui, blocks, onmark, limit = Infinity) {
  if (!ui.picking) return null;
  const [first, last] = pickedSpan(ui);
  const tooLong = last - first >= limit;
  const shown = last - first > 8 ? `${wordsBetween(blocks, first, first + 3)} … ${wordsBetween(blocks, last - 3, last)}` : wordsBetween(blocks, first, last);
  const mark = () => {
    ui.set({ picking: null });
    onmark(first, last);
  };
  return h("div", { class: "mk-bar", "data-id": "picking" },
    h("p", { role: "status" }, h("q", {}, shown), " ",
      h("span", { class: "sk-aside" }, tooLong ? `That is more than ${limit} words.` : "Tap another word to end the phrase there.")),
    button(first === last ? "Mark this word" : "Mark this phrase", mark, { class: "sk-main", "data-id": "mark", off: tooLong }),
    button("Cancel", () => ui.set({ picking: null })));
}

/** Let a mouse drag across a phrase. A finger that drags scrolls the page. */
function watchDragging(ui, signal, allowed = () => true) {
  let from = null;
  const wordAt = (event) => event.pointerType === "mouse" && event.target.closest?.(".mk-text [data-word]");
  ui.root.addEventListener("pointerdown", (event) => (from = allowed() && wordAt(event)), { signal });
  ui.root.addEventListener("pointerover", (event) => {
    const to = event.buttons === 1 && from && wordAt(event);
    if (to) ui.set({ picking: { from: Number(from.dataset.word), to: Number(to.dataset.word) } });
  }, { signal });
}

function pickedSpan({ picking }) {
  return picking && [Math.min(picking.from, picking.to), Math.max(picking.from, picking.to)];
}

function wordsBetween(blocks, low, high) {
  return blocks.flatMap(({ first, words = [] }) => words.filter((_, index) => first + index >= low && first + index <= high)).map(([text]) => text).join(" ");
}
