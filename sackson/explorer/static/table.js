// The table: the board, the seats, and two outcomes side by side.

const FEW_MOVES = 4; // more buttons than this get a tray of their own

function tablePane(ui) {
  const { table, title, credit } = ui.state;
  const { board, others } = liveBoard(ui);
  return h("section", { class: "sk-table", "data-id": "table", "aria-label": "The table" },
    h("header", {}, h("h3", {}, title), h("span", { class: "sk-aside" }, credit)),
    board,
    h("div", { class: "sk-prompt" }, table.editing ? setupPrompt(ui) : movePrompt(ui, others)),
    !table.editing && hintLine(ui),
    noticeAbout(ui, null),
    !table.editing && h("div", { class: "sk-seats", "data-seats": table.seats.length },
      table.seats.map((seat, index) => seatCard(ui, seat, index))));
}

function movePrompt(ui, others) {
  const { status, hand_over, labels, secrets, open, looking, seats, key, showing_key } = ui.state.table;
  const views = [...seats.map(({ name }, seat) => [seat, `As ${name} sees it`]), ["all", "Show all hands"]];
  if (looking === null) views.unshift([null, "As an onlooker sees it"]);
  const look = (seat) => ui.send({ do: "look", seat: seat === "all" ? null : seat });
  const words = others.filter((move) => !/\d/.test(move)); // such as "pass", which must not be lost among bids
  const main = [others, words, []].find((moves) => moves.length <= FEW_MOVES);
  const tray = others.filter((move) => !main.includes(move));
  const offer = (move) => button([labels[move] ?? move, valueOf(ui, move) && ` (${valueOf(ui, move)})`], () => ui.send({ do: "play", move }), { class: main.includes(move) && "sk-main", "data-id": `move-${move}` });
  return [
    h("span", { class: "sk-status", role: "status" }, status),
    hand_over && button(`I am ${hand_over}`, () => ui.send({ do: "take_screen" }), { class: "sk-main", "data-id": "take" }),
    main.map(offer),
    secrets && open && menu("Whose view is shown", views, looking, look),
    key && button(showing_key ? "Back to the table" : key, () => ui.send({ do: "key", on: !showing_key }), { "data-id": "key" }),
    tray.length > 0 && h("div", { class: "sk-offers", role: "group", "aria-label": "Moves" }, tray.map(offer)),
  ];
}

function setupPrompt(ui) {
  return [
    h("span", { class: "sk-status" }, ui.state.table.editing),
    button("Play this set-up", () => ui.send({ do: "apply_setup" }), { class: "sk-main" }),
    button("Cancel", () => ui.send({ do: "cancel_setup" })),
  ];
}

function seatCard(ui, { name, score, who, to_move, winner }, seat) {
  const choices = ui.state.table.choices.map((choice) => [choice, choice === "person" ? choice : `${choice} bot`]);
  return h("div", { class: classes("sk-seat", to_move && "sk-to-move", winner && "sk-winner") },
    h("span", { class: "sk-name" }, winner && "★ ", name),
    h("b", { class: "sk-score" }, String(score).replace("-", "−")),
    menu(`Who plays ${name}`, choices, who, (choice) => ui.send({ do: "seat", seat, who: choice })));
}

/** The message, if it belongs beside this question or number. With null, one that belongs to the table. */
function noticeAbout(ui, about) {
  const notice = ui.state.notice;
  if (!notice || notice.about !== about) return null;
  return h("p", { class: classes("sk-notice", notice.error && "sk-error"), role: notice.error ? "alert" : "status", "data-id": "notice" },
    notice.text,
    notice.offers_deal && [" ", button("Deal under it now", () => ui.send({ do: "deal" }))]);
}

function partingPane(ui) {
  const { headline, words, sides, lines, resume, witness } = ui.state.parting;
  const differing = (text) => sides.every(({ said }) => said.includes(text)) ? text : h("mark", {}, text);
  const side = (label, { rule, reading, svg, said, standing, outcome }, action) =>
    h("div", { class: "sk-side" },
      h("div", {}, h("h4", {}, label, " ", h("code", {}, rule)), h("p", { class: "sk-aside" }, reading)),
      stillBoard(svg),
      h("div", {},
        h("p", {}, said.map((text) => [differing(text), " "])),
        h("p", {}, h("b", {}, standing)),
        outcome && h("p", { class: "sk-outcome" }, outcome)),
      action);
  return h("section", { class: "sk-parting", "data-id": "parting", "aria-label": "The two outcomes" },
    h("header", {}, h("h3", { role: "status" }, headline), words.map((text) => h("q", { class: "sk-aside" }, text))),
    h("div", { class: "sk-sides" },
      side(witness ? "Under" : "Before", sides[0], button(witness ? "Go on with the first" : "Back to the old line", () => ui.send({ do: "line", index: lines[0], frame: resume[0] }))),
      side(witness ? "Under" : "Now", sides[1], button(witness ? "Go on with the second" : "Go on with this one", () => ui.send({ do: "line", index: lines[1], frame: resume[1] }), { class: !witness && "sk-main" }))),
    noticeAbout(ui, null));
}
