// The open questions, their readings, and the editor for a reading of one's own.

function questionsPane(ui) {
  const { questions, numbers, changed } = ui.state.rules;
  const anyStar = questions.some((question) => question.star);
  const folded = questions.filter((question) => anyStar && !question.star);
  const fold = (name, label, members, content) => {
    const altered = members.filter((member) => changed.includes(member.name)).length;
    const open = ui.open.has(name);
    return members.length > 0 && h("div", { "data-id": name },
      button([label, altered > 0 && h("span", { class: "sk-aside" }, ` · ${altered} changed`)], () => ui.toggle(name),
        { class: "sk-fold", "aria-expanded": open }),
      open && content());
  };
  return h("section", { class: "sk-questions", "data-id": "questions", "aria-label": "The open questions" },
    h("header", {},
      h("h3", {}, ui.state.rules.heading),
      button("Reset", () => ui.send({ do: "defaults" }), { class: "sk-link", off: !changed.length, title: "Go back to the default readings" })),
    h("div", { class: "sk-scroll" },
      questions.filter((question) => !folded.includes(question)).map((question) => questionCard(ui, question)),
      fold("more", `${folded.length} more question${folded.length === 1 ? "" : "s"}`, folded, () => folded.map((question) => questionCard(ui, question))),
      fold("numbers", "Numbers", numbers, () => numbers.map((number) => numberRow(ui, number))),
      fold("paper", "On paper", [{}], () => paperRow(ui)),
      h("p", { class: "sk-credit" }, ui.state.rules.credit)));
}

function questionCard(ui, question) {
  const { name, wording, star, words, note, readings, chosen, own, affects } = question;
  const showCode = ui.open.has(`code-${name}`);
  const editing = ui.editing === name;
  const radio = (value, checked, onchange) => h("input", { type: "radio", name: `${ui.id}-${name}`, value, checked, onchange });
  const choose = (value) => {
    ui.editing = null;
    ui.send({ do: "rule", name, value });
  };
  const option = (reading) => [
    h("label", { class: "sk-option", "data-lights": `${name}:${reading.name}` },
      radio(reading.name, reading.name === chosen, () => choose(reading.name)),
      h("span", {}, reading.sentence, " ",
        h("span", { class: `sk-evidence sk-${reading.evidence}`, title: ui.state.rules.evidence[reading.evidence] }, reading.evidence))),
    showCode && h("pre", {}, `# ${name}="${reading.name}"\n`, reading.source.trimEnd()),
  ];
  return h("fieldset", { class: "sk-question", "data-id": name, "data-lights": name, "data-lit-by": name },
    h("legend", {}, star && h("span", { class: "sk-star", "aria-hidden": true }, "★ "), wording),
    h("p", { class: "sk-aside" }, words.length ? words.map((text) => h("q", {}, text)) : "The page is silent.", affects === "setup" && " Set-up only."),
    readings.map(option),
    own !== null && h("label", { class: "sk-option" }, radio("own", true), h("span", {}, "My own.")),
    own !== null && showCode && !editing && h("pre", {}, own.trimEnd()),
    h("div", { class: "sk-links" },
      button(affects === "play" ? "Where it matters" : "What it changes", () => ui.send({ do: "lab", what: "where", about: name }), { class: "sk-link", "data-id": "where" }),
      button("How much?", () => experiment(ui, "how_much", name), { class: "sk-link" }),
      ui.state.rules.own_code && button(own === null ? "My own…" : "Edit my own…", () => openEditor(ui, editing ? null : name), { class: "sk-link", "aria-expanded": editing }),
      ui.state.offers.own_elsewhere && button("My own…", () => ui.send({ do: "link", own: name }), { class: "sk-link" }),
      button(showCode ? "Hide Python" : "Python", () => ui.toggle(`code-${name}`), { class: "sk-link", "aria-expanded": showCode })),
    ui.state.lab.running.match?.about === name && progressOf(ui, "match", "Looking…"),
    ui.state.link?.own === name && h("p", { class: "sk-notice", role: "status" }, "This page runs nobody’s code, but another can, in your own browser. ",
      h("a", { href: ui.state.link.address, target: "_blank", rel: "noopener" }, "Open this position there")),
    editing ? editor(ui, question) : noticeAbout(ui, name),
    note && h("p", { class: "sk-aside" }, note));
}

function openEditor(ui, name) {
  if (name) ui.send({ do: "warm" });
  ui.set({ editing: name });
  reveal(ui.root.querySelector(".sk-questions .sk-scroll"), ui.root.querySelector(".sk-editor")?.closest("fieldset"), 4);
  ui.root.querySelector(".sk-editor textarea")?.focus({ preventScroll: true });
}

function editor(ui, { name, wording, readings, chosen, own, arguments: given, returns }) {
  const inForce = own ?? readings.find((reading) => reading.name === chosen).source;
  const source = ui.drafts.get(name) ?? inForce;
  const apply = () => {
    ui.drafts.set(name, ui.drafts.get(name) ?? inForce);
    ui.send({ do: "own", name, source: ui.drafts.get(name) });
    ui.set({ applying: true });
  };
  const startAgain = () => {
    ui.drafts.delete(name);
    ui.set({});
  };
  return h("div", { class: "sk-editor", "data-id": "editor" },
    h("textarea", {
      "aria-label": `Python for: ${wording}`, rows: Math.min(14, Math.max(5, source.split("\n").length + 2)),
      spellcheck: "false", autocapitalize: "off", autocomplete: "off",
      oninput: (event) => void ui.drafts.set(name, event.target.value),
      onkeydown: (event) => editorKey(event, apply),
    }, source),
    h("div", { class: "sk-links" },
      button(ui.applying ? "Trying it…" : "Apply", apply, { class: "sk-main", title: "Ctrl+Enter" }),
      button("Start again", startAgain, { title: "Go back to the code that is in force" }),
      button("Close", () => openEditor(ui, null))),
    noticeAbout(ui, name),
    h("dl", {}, given.map(([argument, meaning]) => [h("dt", {}, argument), h("dd", {}, meaning)]), h("dt", {}, "return"), h("dd", {}, returns)));
}

/** Enter keeps the indent. Tab is left alone, so that the keyboard is never trapped. */
function editorKey(event, apply) {
  if (event.key !== "Enter") return true;
  event.preventDefault();
  const area = event.target;
  if (event.ctrlKey || event.metaKey || event.shiftKey) return !apply();
  const line = area.value.slice(0, area.selectionStart).split("\n").pop();
  const indent = line.match(/^ */)[0] + (line.trimEnd().endsWith(":") ? "    " : "");
  document.execCommand("insertText", false, `\n${indent}`); // the only way to type that the browser can undo
  return true;
}

function numberRow(ui, { name, wording, value, low, high, step }) {
  const onchange = (event) => ui.send({ do: "rule", name, value: event.target.value === "" ? null : Number(event.target.value) });
  return h("div", { "data-id": name },
    h("label", { class: "sk-figure", "data-lights": name }, wording, h("input", { type: "number", min: low, max: high, step, value, onchange })),
    noticeAbout(ui, name));
}

/** Each is a page to open and print, for the rules in force. */
function paperRow(ui) {
  const size = ui.paperSize ?? "A4";
  const get = (what) => () => {
    ui.saving = true;
    ui.send({ do: "print", what, size });
  };
  return h("div", { class: "sk-tools sk-paper" }, button("Rule sheet", get("rules")), button("Kit to cut out", get("kit")),
    menu("Paper size", [["A4", "A4"], ["Letter", "Letter"]], size, (paperSize) => ui.set({ paperSize })));
}

function unfold(ui, name) {
  const { questions, numbers } = ui.state.rules;
  if (questions.some((question) => question.name === name && !question.star)) ui.open.add("more");
  if (numbers.some((number) => number.name === name)) ui.open.add("numbers");
}

function showQuestion(ui, name) {
  unfold(ui, name);
  ui.set({});
  const card = [...ui.root.querySelectorAll(".sk-question")].find((found) => found.dataset.id === name);
  reveal(card.closest(".sk-scroll"), card, 4);
  card.querySelector("input:checked").focus();
}
