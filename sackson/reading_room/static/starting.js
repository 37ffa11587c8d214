// Starting a game of one's own from the open page.

function archiveStartButton(ui) {
  const open = () => {
    ui.set({ starting: { name: "", span: ui.span, sentAt: null } });
    ui.root.querySelector("[data-id=game-name]").focus();
  };
  return ui.state.can_start && button("Start a game…", open, {
    "data-id": "start-game", title: "Start a game to rewrite, with this entry. Select some words first, to quote them",
  });
}

function archiveStarter(ui) {
  const { starting, state: { started, revision } } = ui;
  if (!starting) return null;
  const close = () => ui.set({ starting: null });
  const busy = starting.sentAt === revision;
  if (starting.sentAt !== null && !busy && started) starting.outcome = started; // only one state carries it
  const { outcome } = starting;
  if (outcome?.notebook) {
    return archiveFootnote(["Your game is ready. Open ", h("code", {}, outcome.notebook), " to play it, and rewrite its rules in ",
      h("code", {}, outcome.rules), "."], close);
  }
  const start = () => {
    if (busy || !starting.name.trim()) return;
    ui.set({ starting: { ...starting, sentAt: revision, outcome: null } });
    ui.send({ do: "start_game", name: starting.name, span: starting.span });
  };
  const about = `${ui.state.starts_in_edition ? "This edition" : "A new folder"} gets this entry, a small game to rewrite and a notebook.${starting.span ? " The game quotes the words that you selected." : ""}`;
  return archiveFootnote(h("span", { class: "ar-starter" },
    h("span", { class: classes(outcome?.error && "sk-error") }, outcome?.error ?? about),
    h("input", {
      type: "text", "data-id": "game-name", "aria-label": "The name of your game", placeholder: "The name of your game",
      value: starting.name, autocomplete: "off", spellcheck: "false", maxlength: 60,
      oninput: (event) => ui.set({ starting: { ...starting, name: event.target.value } }),
      onkeydown: (event) => void ({ Enter: start, Escape: close }[event.key]?.()),
    }),
    button(busy ? "Making it…" : ui.state.starts_in_edition ? "Add the game" : "Make the folder", start, { class: "sk-main", off: busy || !starting.name.trim() })), close);
}
