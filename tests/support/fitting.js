// What of an explorer is out of sight or too small, measured inside the page. Gives `look`, `walk` and `part`.
(root) => {
  const all = (selector) => [...root.querySelectorAll(selector)].filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const parent = (node) => node.parentElement ?? node.getRootNode().host;

  /** Whether the window, and every box that scrolls or clips on the way up, shows all of an element. */
  function isWhole(element) {
    const box = element.getBoundingClientRect();
    const within = ({ top, bottom, left, right }) => box.top >= top - 1 && box.bottom <= bottom + 1 && box.left >= left - 1 && box.right <= right + 1;
    for (let node = parent(element); node && node !== document.body; node = parent(node)) {
      const style = getComputedStyle(node);
      if ((style.overflowY !== "visible" || /strict|paint/.test(style.contain)) && !within(node.getBoundingClientRect())) return false;
      if (node.popover) break;
    }
    return within({ top: 0, left: 0, bottom: innerHeight, right: innerWidth });
  }

  function look() {
    const boards = all(":is(.sk-board, .sk-still) > svg");
    const words = all(".sk-telling p, .sk-status, .sk-seat, .sk-parting h3, .sk-side :is(h4, p)");
    const buttons = all(".sk-steps button, .sk-prompt > button, .sk-parting button");
    const sizes = boards.flatMap((board) => [...board.querySelectorAll("text, tspan")].filter((text) => text.textContent).map((text) => {
      const { a, b } = text.getScreenCTM();
      return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
    }));
    return {
      boards: boards.length,
      width: Math.round(boards[0]?.getBoundingClientRect().width),
      smallest: Math.floor(10 * Math.min(...sizes)) / 10,
      cut: [...boards, ...words, ...buttons].filter((each) => !isWhole(each)).map((each) => each.ariaLabel ?? each.textContent),
      words: words.length,
      buttons: buttons.length,
    };
  }

  /** Do something, and wait until Python's answer is drawn. */
  function redrawn(action) {
    const drawn = new Promise((resolve) => new MutationObserver((_, watcher) => resolve(watcher.disconnect())).observe(root, { attributeFilter: ["data-revision"] }));
    action();
    return drawn;
  }

  /** A look at each of these steps. */
  async function walk(steps) {
    const looks = [];
    for (const step of steps) {
      const slider = root.querySelector(".sk-place input");
      if (slider.valueAsNumber !== step) await redrawn(() => Object.assign(slider, { value: step }).dispatchEvent(new Event("input", { bubbles: true })));
      looks.push({ at: step, ...look() });
    }
    return looks;
  }

  /** A look at the two outcomes, on each side, of up to so many readings. Each is switched from the first line of play. */
  async function part(most) {
    const looks = [];
    const lines = () => root.querySelector(".sk-lines select");
    const others = () => root.querySelectorAll(".sk-option input:not(:checked)");
    for (let index = 0, found = 0; found < most && index < others().length; index++) {
      const at = others()[index].value;
      await redrawn(() => others()[index].click());
      if (root.querySelector(".sk-parting")) {
        found++;
        looks.push({ at, ...look() });
        root.querySelector(".sk-flip button")?.click();
        looks.push({ at, ...look() });
      }
      await redrawn(() => Object.assign(lines(), { selectedIndex: 0 }).dispatchEvent(new Event("change", { bubbles: true })));
    }
    return looks;
  }

  return { look, walk, part };
}
