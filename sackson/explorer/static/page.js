// The diary page.

function pagePane(ui) {
  const { view, pages } = ui.state.page;
  if (!pages.length) return null;
  const linked = new Set();
  const tab = (name, label) => button(label, () => ui.send({ do: "page", view: name }), { "aria-pressed": view === name });
  return h("section", { class: "sk-page", "data-id": "page", "aria-label": "The page" },
    h("header", {}, h("h3", {}, pages[0].heading), pages[0].inferred && h("span", { class: "sk-aside" }, "date inferred")),
    h("div", { class: `sk-scroll sk-text sk-${view}`, tabindex: 0, role: "group", "aria-label": "The text of the page" },
      pages.map((page, index) => [
        index > 0 && h("h4", {}, page.heading),
        page.blocks.map((block) => pageBlock(ui, block, linked)),
        h("p", { class: "sk-credit" }, page.credit),
      ])),
    h("div", { "aria-live": "polite" }, ui.note && h("p", { class: "sk-footnote" },
      h("span", {}, ui.note),
      button("×", () => ui.set({ note: null }), { "aria-label": "Close the note", class: "sk-quiet" }))),
    h("footer", { class: "sk-tabs" }, tab("reading", "Reading"), tab("verbatim", "Verbatim")));
}

function pageBlock(ui, runs, linked) {
  if (runs[0]?.gap) return h("p", { class: "sk-gap" }, h("b", {}, "Gap. "), runs[0].gap);
  return h("p", {}, runs.map((run) => pageRun(ui, run, linked)));
}

/** A phrase can be cut into several runs. Only its first is a stop for the keyboard. */
function pageRun(ui, { text, styles = [], asks = [], refs = [], note }, linked) {
  if (!styles.length && !refs.length) return text;
  const opens = asks.find((name) => !linked.has(name));
  asks.forEach((name) => linked.add(name));
  const act = () => {
    if (note) ui.set({ note: styles.includes("gloss") ? `“${text}”: ${note}` : note });
    if (asks.length && !note) showQuestion(ui, opens ?? asks[0]);
  };
  const isStop = Boolean(opens || note);
  const wording = ui.state.rules.questions.find((question) => question.name === asks[0])?.wording;
  return h("span", {
    class: classes(...styles.map((style) => `sk-${style}`), asks.length && "sk-phrase"),
    "data-id": opens ? `phrase-${opens}` : note && `note-${text}`,
    "data-lit-by": refs.join(" ") || null,
    "data-lights": asks.join(" ") || null,
    title: note ?? wording,
    role: isStop && "button",
    tabindex: isStop && 0,
    onclick: act,
    onkeydown: (event) => isStop && pressed(event) && !act(),
  }, text);
}

function pressed(event) {
  const yes = !event.shiftKey && (event.key === "Enter" || event.key === " ");
  if (yes) event.preventDefault();
  return yes;
}
