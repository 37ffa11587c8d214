// Making any game's picture playable, from the marks in it: data-move, data-pick and data-when.

const PICK = "{pick}";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The live picture, and the legal moves that it has no target for. */
function liveBoard(ui) {
  const { svg, legal, editing } = ui.state.table;
  const picture = parseSvg(svg);
  const targets = [...picture.querySelectorAll("[data-move], [data-pick]")];
  const allowed = (move) => Boolean(editing) || legal.includes(move);
  const endings = targets.map((target) => target.dataset.move).filter((move) => move?.includes(PICK));
  const completions = (value) => endings.map((move) => move.replace(PICK, value)).filter(allowed);
  const picked = targets.find((target) => target.dataset.id === ui.picked && completions(target.dataset.pick).length);
  const reachable = new Set();
  const choose = (move) => {
    ui.picked = null;
    ui.send(editing ? { do: "change_setup", change: move } : { do: "play", move });
  };

  for (const target of targets) {
    const { id, pick, move: written } = target.dataset;
    const waits = written?.includes(PICK);
    const move = waits ? picked && target !== picked && written.replace(PICK, picked.dataset.pick) : written;
    const options = pick === undefined ? [] : completions(pick);
    const lit = move ? allowed(move) : options.length > 0;
    [...options, move].forEach((option) => reachable.add(option));
    const act = () => {
      ui.stop = id;
      if (move) choose(move);
      else if (options.length === 1 && !editing) choose(options[0]);
      else if (options.length) ui.set({ picked: target === picked ? null : id });
      else if (pick !== undefined && endings.length) choose(endings[0].replace(PICK, pick)); // to be told why not
    };
    const isRepeat = (event) => event.detail > 1 && ui.stop === id && !editing; // the second half of a double click
    target.handlers = { click: (event) => void (isRepeat(event) || act()), keydown: (event) => pressed(event) && !act() };
    target.setAttribute("role", "button");
    target.setAttribute("aria-disabled", !lit);
    if (pick !== undefined) target.setAttribute("aria-pressed", target === picked);
    target.classList.toggle("sk-legal", lit);
    target.classList.toggle("sk-picked", target === picked);
    if (!editing) markHint(ui, target, move ? [move] : options);
  }
  const remembered = targets.find((target) => target.dataset.id === ui.stop);
  const stop = remembered ?? targets.find((target) => target.classList.contains("sk-legal")) ?? targets[0];
  targets.forEach((target) => target.setAttribute("tabindex", target === stop ? 0 : -1));

  const board = h("div", { class: classes("sk-board", editing && "sk-editing"), onkeydown: (event) => boardKey(ui, event) }, picture);
  return { board, others: editing ? [] : legal.filter((move) => !reachable.has(move)) };
}

/** On the board, the arrows go to the nearest target that way, N to the next lit one, and Escape leaves. */
function boardKey(ui, event) {
  const all = [...ui.root.querySelectorAll(".sk-board [role=button]")];
  const from = all.indexOf(event.target);
  if (from < 0 || event.ctrlKey || event.metaKey || event.altKey) return false;
  let next;
  if (event.key in ARROWS) next = nearest(event.target, all, ARROWS[event.key]);
  else if (event.key === "n") next = [...all.slice(from + 1), ...all].find((target) => target.matches(".sk-legal"));
  else if (event.key === "Escape") ui.picked ? ui.set({ picked: null }) : ui.root.focus({ preventScroll: true });
  else return false;
  event.preventDefault();
  if (next) {
    all.forEach((target) => target.setAttribute("tabindex", target === next ? 0 : -1));
    ui.stop = next.dataset.id;
    next.focus({ preventScroll: true });
  }
  return true;
}

function nearest(from, targets, [dx, dy]) {
  const centre = (target) => {
    const box = target.querySelector(".halo").getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x, y] = centre(from);
  let best = null;
  let least = Infinity;
  for (const target of targets) {
    const [tx, ty] = centre(target);
    const ahead = (tx - x) * dx + (ty - y) * dy;
    const cost = ahead + 3 * Math.abs((tx - x) * dy + (ty - y) * dx);
    if (ahead > 1 && cost < least) [best, least] = [target, cost];
  }
  return best;
}

/** A picture that is only to be looked at. */
function stillBoard(svg, attributes = {}) {
  const picture = parseSvg(svg);
  picture.setAttribute("role", "img");
  picture.querySelectorAll("[aria-label]").forEach((part) => part.removeAttribute("aria-label"));
  picture.querySelectorAll("[role]").forEach((part) => part.removeAttribute("role"));
  return h("div", { class: "sk-still", ...attributes }, picture);
}
