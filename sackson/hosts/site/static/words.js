// What the site itself says to the reader: that Python is starting or has failed, and that there is code to read first.

const siteToast = h("div", { class: "si-toast", role: "status" });
let siteSpeaker = null;

/** Show a message at the foot of the window. With null, a speaker takes his own away. */
function siteSays(speaker, text, { error = false } = {}) {
  if (text === null && speaker !== siteSpeaker) return;
  siteSpeaker = speaker;
  const close = error && button("Close", () => siteSays(speaker, null), { class: "fr-button" });
  const content = text && h("p", { class: classes("fr-notice", error && "fr-error") },
    !error && h("span", { class: "si-spinner", "aria-hidden": true }), h("span", {}, text), close);
  siteToast.replaceChildren(...(content ? [content] : []));
}

/** Source as Python will read it: every line break breaks the line, and nothing is invisible or turns the text round. */
function siteLegible(source) {
  const spelt = (character) => `⟨U+${character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}⟩`;
  return source.replace(/\r\n?/g, "\n").trimEnd().replace(/(?![\n\t ])[\p{C}\p{Z}]/gu, spelt);
}

/** "run", "leave", or null if the reader closes the question. A link has to open one way or the other. */
function siteConsent(code, holder) {
  return new Promise((resolve) => {
    const answer = (label, value, more = {}) => button(label, () => dialog.close(value), { class: "fr-button", ...more });
    const dialog = h("dialog", { class: "si-consent", "aria-labelledby": "si-consent-title" },
      h("h2", { id: "si-consent-title", tabindex: -1, autofocus: true }, `This ${holder} holds somebody’s own code`),
      h("p", {}, "None of it has run. If you agree, it runs in your browser, where it can do what a script on this site can: " +
        "change what the page shows, and use the network. Read it first."),
      code.map(({ about, source }) => [h("h3", {}, about), h("pre", {}, siteLegible(source))]),
      h("p", { class: "si-answers" },
        answer("Open without the code", "leave"),
        answer("Run this code", "run", { class: "fr-button fr-primary" }),
        holder === "file" && answer("Cancel", "")));
    const closing = new AbortController();
    listen(dialog, closing.signal);
    dialog.addEventListener("close", () => {
      closing.abort();
      dialog.remove();
      resolve(dialog.returnValue || (holder === "link" ? "leave" : null));
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}
