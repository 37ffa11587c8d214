// Stepping through a match: the controls, the sentence for this step, and the move list.

const MAX_RECORD_BYTES = 5_000_000;

function stepsPane(ui) {
  const { at, last, move, moves, can_step, playing, strides, long_stride, comments } = ui.state.steps;
  const next = comments.find((frame) => frame > at);
  const control = (name, label, message, off) => button(icon(name), () => ui.send(message), { off, "aria-label": label, title: label });
  return h("section", { class: "sk-steps", "data-id": "steps", "aria-label": "The steps of the match" },
    h("div", { class: "sk-transport" },
      h("span", { class: "sk-joined" },
        control("first", "First step", { do: "go", frame: 0 }, at === 0),
        control("back", "Step back", { do: "step", by: -1 }, at === 0),
        control("forward", "Step forward", { do: "step", by: 1 }, !can_step),
        control("last", "Last step", { do: "go", frame: last }, at === last)),
      button(playing ? "Pause" : "Auto-play", () => ui.send({ do: "auto", on: !playing }), { class: "sk-auto" }),
      comments.length > 0 && button("Next turning point", () => ui.send({ do: "go", frame: next }), { off: next === undefined, "data-id": "next" }),
      h("input", {
        type: "range", min: 0, max: last, value: at, "aria-label": "Step", "aria-valuetext": `Move ${move} of ${moves}`,
        oninput: (event) => ui.send({ do: "go", frame: Number(event.target.value) }),
      }),
      h("span", { class: "sk-count" }, `Move ${move} of ${moves}`),
      strides && menu("Size of a step", strides.map((name, index) => [index === 1, `by ${name}`]), long_stride,
        (long) => ui.send({ do: "stride", long }))),
    telling(ui),
    moveList(ui),
    matchTools(ui));
}

function telling(ui) {
  const { said, comment, playing } = ui.state.steps;
  const because = ({ words, question, clause }) => {
    const label = words ? h("q", {}, words) : question && "the page is silent";
    const rules = ui.state.rules.clauses;
    if (!question && !(clause && rules)) return label && h("span", { class: "sk-because" }, label);
    const open = () => (rules ? openDoor(ui, clause ? [clause] : [], question ? [question] : []) : showQuestion(ui, question));
    return button(label, open, { class: "sk-because sk-link", title: question ? "Go to the question" : "Go to the rule" });
  };
  return h("div", { class: "sk-telling sk-scroll", tabindex: 0, role: "group", "aria-label": "This step", "aria-live": playing ? "off" : "polite" },
    comment && h("p", { class: "sk-comment" }, comment),
    said.map((sentence) => h("p", { "data-lights": sentence.question }, sentence.text, " ", because(sentence))));
}

function moveList(ui) {
  const { list, at } = ui.state.steps;
  const item = ({ frame, number, text, commented }) =>
    h("li", { "data-id": frame },
      button([h("span", { class: "sk-number" }, number === null ? "·" : String(number)), h("span", {}, commented && "✎ ", text)],
        () => ui.send({ do: "go", frame }), { "aria-current": frame === at, tabindex: frame === at ? 0 : -1 }));
  return h("ol", { class: "sk-moves sk-scroll", "aria-label": "Moves" }, list.map(item));
}

function matchTools(ui) {
  const { steps, table, offers, link } = ui.state;
  const tool = (label, name, off, title) => button(label, () => ui.send({ do: name }), { off, title });
  const save = () => {
    ui.saving = true;
    ui.send({ do: "save" });
  };
  return h("div", { class: "sk-tools" },
    tool("New deal", "deal", false, "Start a new match under these rules"),
    tool("Undo", "undo", !steps.can_undo, "Take back the last move that a person made"),
    button("Hint", () => ui.send({ do: "lab", what: "hint" }), { off: !table.legal.length, title: "A good move, and exact values where they can be had" }),
    tool("Fork", "fork", false, "Play on from this step as a new line"),
    tool("Edit set-up", "edit_setup", !table.can_edit, "Change the starting position"),
    button("Save", save, { off: !table.open, title: "Download this match" }),
    button("Open…", () => ui.root.querySelector("input[type=file]").click(), { title: "Open a saved match" }),
    offers.link && tool("Link", "link", !table.open, "An address that opens this position"),
    h("input", { type: "file", accept: ".json", hidden: true, onchange: (event) => openRecord(ui, event.target) }),
    h("label", { class: "sk-lines" }, "Line ",
      menu("Line of play", steps.lines.map((name, index) => [index, `${index + 1}. ${name}`]), steps.line,
        (index) => ui.send({ do: "line", index }))),
    link && !link.own && h("label", { class: "sk-address" }, "Copy this link to the position:",
      h("input", { readonly: true, value: new URL(link.address, location.href).href })));
}

async function openRecord(ui, input) {
  const [file] = input.files;
  if (!file) return;
  if (file.size > MAX_RECORD_BYTES) {
    ui.set({ state: { ...ui.state, notice: { text: `${file.name} is larger than 5 MB, so it is not a match.`, error: true, about: null } } });
  } else {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
    ui.opening = new TextDecoder(encoding).decode(bytes);
    ui.send({ do: "open", text: ui.opening });
  }
  input.value = "";
}

function download({ name, text }) {
  const address = URL.createObjectURL(new Blob([text], { type: { csv: "text/csv", html: "text/html" }[name.split(".").pop()] ?? "application/json" }));
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 10_000);
}
