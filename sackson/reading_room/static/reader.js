// The open page.

const ARCHIVE_VIEWS = { reading: "Reading", verbatim: "Verbatim", entry: "Whole entry", revisions: "Revisions" };
const ARCHIVE_FORMS = [["text", "Plain text"], ["json", "JSON"], ["tei", "TEI"]];

function archiveReader(ui) {
  const { page } = ui.state;
  const attributes = { class: "ar-reader", "data-id": "reader", "aria-label": "The page" };
  if (!page) return h("section", attributes, h("p", { class: "ar-empty sk-aside" }, "The pages that you import open here."));
  const turn = (to, way, picture) => button(icon(picture), () => ui.send({ do: "open", id: to.id }), {
    off: !to, "aria-label": `${way} page`, title: to?.heading,
  });
  const body = { entry: archiveEntries, revisions: archiveRevisions }[page.view] ?? archiveText;
  return h("section", attributes,
    h("header", {},
      h("div", {},
        h("h3", { "aria-live": "polite" }, page.heading),
        h("p", { class: "ar-about" }, [page.title, ...page.tags].map((words) => words && h("span", {}, words)),
          page.address && h("a", { href: page.address, target: "_blank", rel: "noopener noreferrer" }, "On the portal ↗"))),
      h("div", { class: "sk-joined" }, turn(page.previous, "Previous", "back"), turn(page.next, "Next", "forward"))),
    h("div", { class: "ar-tabs" }, page.views.map((view) =>
      button(ARCHIVE_VIEWS[view], () => ui.send({ do: "view", view }), { "aria-pressed": view === page.view }))),
    h("div", {
      class: `sk-scroll sk-text ar-text ${page.view === "verbatim" ? "sk-verbatim" : "sk-reading"}`,
      tabindex: 0, role: "group", "aria-label": "The text of the page",
    }, body(ui, page)),
    h("div", { "aria-live": "polite" }, ui.note && archiveFootnote(ui.note, () => ui.set({ note: null })), archiveCitation(ui, page), archiveStarter(ui)),
    archiveTools(ui, page));
}

/** The explorer's own drawing of a page, which has no questions to link to here. */
function archiveBlock(ui, runs) {
  return pageBlock({ state: { rules: { questions: [] } }, set: ui.set }, runs, new Set());
}

function archiveText(ui, page) {
  const names = (index, label) => page.names[index].length > 0 && h("p", { class: "ar-names" }, h("span", {}, label),
    page.names[index].map((name) => button(name, () => ui.send({ do: "name", index, name }), { class: "sk-link" })));
  return [
    page.version > 0 && h("p", { class: "sk-notice ar-other" }, `This is version ${page.versions[page.version]}. `,
      button("Show the best copy", () => ui.send({ do: "versions", version: 0, older: 1 }), { class: "sk-link" })),
    page.blocks.map((runs, index) => {
      const block = archiveBlock(ui, runs);
      if (runs.length && !runs[0].gap) block.dataset.start = page.starts[index];
      return block;
    }),
    h("div", { class: "ar-apparatus" }, names("games", "Games"), names("people", "People"),
      h("p", { class: "sk-credit" }, page.credit), h("p", { class: "sk-credit" }, ui.state.credit)),
  ];
}

function archiveEntries(ui, page) {
  const part = ({ missing, id, where, blocks }) => {
    if (missing) return h("p", { class: "sk-gap" }, h("b", {}, "Missing. "), missing);
    const label = id === page.id ? "On this page" : button(`On ${where}`, () => ui.send({ do: "open", id }), { class: "sk-link" });
    return h("div", { class: "ar-part" }, h("p", { class: "ar-where" }, label), blocks.map((runs) => archiveBlock(ui, runs)));
  };
  return page.entries.map(({ heading, parts }) => h("div", { class: "ar-entry" }, h("h4", {}, heading), parts.map(part)));
}

function archiveRevisions(ui, { versions, version, older, summary, changes }) {
  const options = versions.map((label, number) => [number, label]);
  const choose = (changed) => ui.send({ do: "versions", version, older, ...changed });
  const change = ({ kind, text, styles }) => [
    h({ same: "span", removed: "del", added: "ins" }[kind], {}, h("span", { class: classes(...styles.map((style) => `sk-${style}`)) }, text)),
    " ",
  ];
  return [
    h("div", { class: "ar-versions" },
      h("label", {}, h("del", {}, "From"), menu("The older version", options, older, (number) => choose({ older: number }))),
      h("label", {}, h("ins", {}, "To"), menu("The newer version", options, version, (number) => choose({ version: number }))),
      h("p", {}, summary)),
    h("p", {}, changes.map(change)),
  ];
}

function archiveFootnote(content, close, ...more) {
  return h("p", { class: "sk-footnote" }, h("span", {}, content), more, button("×", close, { "aria-label": "Close the note", class: "sk-quiet" }));
}

function archiveCitation(ui, { citation }) {
  if (!citation) return null;
  const copy = async () => {
    getSelection().selectAllChildren(ui.root.querySelector(".ar-citation")); // for a page that may not use the clipboard
    const copied = await navigator.clipboard?.writeText(citation).then(() => true, () => false);
    ui.set({ copied: copied || document.execCommand("copy") });
  };
  return archiveFootnote(h("span", { class: "ar-citation" }, citation), () => ui.send({ do: "cite", close: true }),
    button(ui.copied ? "Copied" : "Copy", copy));
}

function archiveTools(ui, page) {
  const listed = ui.state.finder.hits?.length > 0 && ui.state.finder.total;
  const choices = [["page", "This page"], listed && ["listed", `The ${archiveCount(listed, "page")} listed`], ["all", "All pages"]];
  const save = (event) => {
    const [what, form] = event.target.value.split(" ");
    event.target.selectedIndex = 0;
    ui.saving = true;
    if (form) ui.send({ do: "export", what, form });
  };
  return h("footer", { class: "ar-tools" },
    page.playable.map(([game, title]) => button(page.playable.length > 1 ? title : `Play ${title}`,
      () => ui.send({ do: "play", game }), { class: "ar-play", "aria-label": `Play ${title}`, title: "Open its board" })),
    h("span", { class: "ar-end" },
      archiveStartButton(ui),
      button(ui.span ? "Cite selection" : "Cite", () => ui.send({ do: "cite", span: ui.span }), {
        "data-id": "cite", title: "Select some words first, to cite a passage",
      }),
      h("select", { "aria-label": "Export", onchange: save }, h("option", { selected: true }, "Export…"),
        choices.filter(Boolean).map(([what, label]) => h("optgroup", { label },
          ARCHIVE_FORMS.map(([form, name]) => h("option", { value: `${what} ${form}` }, name)))))));
}

/** Keep the selected words as a span of the page's text. Pressing Cite must not lose them. */
function archiveWatchSelection(ui, signal) {
  const { root } = ui;
  root.addEventListener("mousedown", (event) => event.target.closest("[data-id=cite], [data-id=start-game]") && event.preventDefault(), { signal });
  document.addEventListener("selectionchange", () => {
    const selection = root.getRootNode().getSelection?.() ?? getSelection();
    const range = selection.rangeCount ? selection.getRangeAt(0) : null;
    const blocks = range && !range.collapsed
      ? [...root.querySelectorAll(".ar-text [data-start]")].filter((block) => range.intersectsNode(block))
      : [];
    const at = (block, node, offset, otherwise) => {
      const before = new Range();
      before.selectNodeContents(block);
      if (block.contains(node)) before.setEnd(node, offset);
      else if (otherwise === "start") before.collapse(true);
      return Number(block.dataset.start) + [...before.toString()].length;
    };
    const span = blocks.length
      ? [at(blocks[0], range.startContainer, range.startOffset, "start"), at(blocks.at(-1), range.endContainer, range.endOffset, "end")]
      : null;
    const changed = Boolean(span) !== Boolean(ui.span);
    ui.span = span;
    if (changed) ui.set({});
  }, { signal });
}
