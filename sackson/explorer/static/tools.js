// What can be done with a whole match: dealing, saving, opening, linking, and choosing a line.

const MAX_RECORD_BYTES = 5_000_000;

function matchTools(ui) {
  const { steps, table, offers, link } = ui.state;
  const tool = (label, name, off, title) => button(label, () => ui.send({ do: name }), { off, title });
  const save = () => {
    ui.saving = true;
    ui.send({ do: "save" });
  };
  return h("div", { class: "sk-tools" },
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
