// Stepping through a match: the controls, the sentence for this step, and the move list.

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
