// Showing somebody else's code, and asking whether it may run.

/** Source as Python will read it: every line break breaks the line, and nothing is invisible or turns the text round. */
function legible(source) {
  const spelt = (character) => `⟨U+${character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}⟩`;
  return source.replace(/\r\n?/g, "\n").trimEnd().replace(/(?![\n\t ])[\p{C}\p{Z}]/gu, spelt);
}

/** "run", "leave", or null if the reader closes the question. A link has to open one way or the other. */
function askConsent(parent, { code, can_run }, holder) {
  const risk = typeof SITE === "undefined"
    ? "it runs on this computer, where it can do all that a notebook can: read and change your files, and use the network."
    : "it runs in your browser, where it can do what a script on this site can: change what the page shows, and use the network.";
  return new Promise((resolve) => {
    const answer = (label, value, more = {}) => button(label, () => dialog.close(value), more);
    const title = `This ${holder} holds somebody’s own code`;
    const dialog = h("dialog", { class: "sackson sk-consent", "aria-label": title, "data-lm-suppress-shortcuts": "true" },
      h("h2", { tabindex: -1, autofocus: true }, title),
      h("p", {}, can_run ? `None of it has run. If you agree, ${risk} Read it first.` : "This page runs nobody’s code."),
      code.map(({ about, source }) => [h("h3", {}, about), h("pre", {}, legible(source))]),
      h("p", { class: "sk-answers" },
        answer("Open without the code", "leave"),
        can_run && answer("Run this code", "run", { class: "sk-main" }),
        holder === "file" && answer("Cancel", "")));
    const closing = new AbortController();
    listen(dialog, closing.signal);
    dialog.addEventListener("close", () => {
      closing.abort();
      dialog.remove();
      resolve(dialog.returnValue || (holder === "link" ? "leave" : null));
    });
    parent.append(dialog);
    dialog.showModal();
  });
}

/** Only the view whose reader chose the file, or pasted the link, asks him. */
async function askAboutFile(ui) {
  const text = ui.opening;
  ui.opening = null;
  const consent = await askConsent(ui.root.parentNode, ui.state.stranger, /^\s*\{/.test(text) ? "file" : "link");
  if (consent) ui.send({ do: "open", text, consent });
}
