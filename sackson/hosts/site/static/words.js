// What the site itself says to the reader: that Python is starting, or has failed.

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
