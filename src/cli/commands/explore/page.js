"use strict";

/**
 * The program, from page.cpp. A range counts pieces of the source, without its end.
 * @typedef {[number, number]} Span
 * @typedef {{range: Span, position: string, name: string, state: string, reason?: string}} Token
 * @typedef {{depth: number, range: Span, heredoc?: Span, role?: string, type: string, values?: string,
 *            synthetic: boolean}} TreeNode Each comes before its children.
 * @typedef {{range: Span, position: string, message: string}} Problem
 * @type {{file: string, pieces: string[], tokens: Token[], nodes: TreeNode[], errors: Problem[]}}
 */
const { file, pieces, tokens, nodes, errors } = JSON.parse(document.getElementById("program").textContent);

/**
 * What is chosen in one pane, with what belongs to it in the others. -1 stands for none.
 * @typedef {{ranges: Span[], node: number, token: number, summary: string}} Focus
 */

const DEEPEST_INDENT = 40;
const [sourcePane, treePane, tokenPane] = ["source", "tree", "tokens"].map((id) => document.getElementById(id));

/** All text reaches the page through here, as text. */
function add(parent, tag, className, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

/** Sets what stands in backquotes as code. */
function addSentence(parent, sentence) {
  sentence.split(/`(.+?)`(?=[ ,:;]|$)/).forEach((part, index) => add(parent, index % 2 ? "code" : "span", "", part));
}

const contains = ([begin, end], inner) => begin <= inner[0] && inner[1] <= end;
const rangesOf = (node) => (node.heredoc ? [node.range, node.heredoc] : [node.range]);
const textOf = ([begin, end]) => pieces.slice(begin, end).join("");

/** The rows of a pane. They are drawn in batches as they come into view, so that a long program opens at once. */
class Rows {
  static BATCH = 200;
  static HEIGHT = 20;

  /** @param {(parent: HTMLElement, item: number) => void} drawRow */
  constructor(pane, drawRow) {
    Object.assign(this, { pane, drawRow });
    const drawVisible = (entries) => entries.forEach((entry) => entry.isIntersecting && this.draw(entry.target));
    this.observer = new IntersectionObserver(drawVisible, { root: pane, rootMargin: "500px" });
  }

  /** @param {number[]} items */
  show(items) {
    const { scrollTop } = this.pane;
    this.items = items;
    this.observer.disconnect();
    this.pane.replaceChildren();
    for (let first = 0; first < items.length; first += Rows.BATCH) {
      const batch = Object.assign(add(this.pane, "div", "batch"), { role: "presentation", first });
      batch.style.minHeight = `${Math.min(items.length - first, Rows.BATCH) * Rows.HEIGHT}px`;
      this.observer.observe(batch);
    }
    if (items.length > 0) this.draw(this.pane.firstChild);
    this.pane.scrollTop = scrollTop;
  }

  draw(batch) {
    if (batch.hasChildNodes()) return;
    this.items.slice(batch.first, batch.first + Rows.BATCH).forEach((item) => this.drawRow(batch, item));
    paint(batch);
  }

  /** Draws the item's row if need be, and gives it. */
  row(item) {
    const place = this.items.indexOf(item);
    if (place < 0) return null;
    const batch = this.pane.children[Math.floor(place / Rows.BATCH)];
    this.draw(batch);
    return batch.children[place % Rows.BATCH];
  }
}

// The source

/** The token of each piece. */
const owners = [];
tokens.forEach(({ range: [begin, end] }, index) => {
  for (let piece = begin; piece < end; piece++) owners[piece] = index;
});

/** @type {{piece: number, text: string}[][]} */
const lines = [[]];
const firstLines = pieces.map((whole, piece) => {
  const firstLine = lines.length - 1;
  for (const text of whole.split(/(?<=\n)/)) {
    lines.at(-1).push({ piece, text });
    if (text.endsWith("\n")) lines.push([]);
  }
  return firstLine;
});
if (lines.at(-1).length === 0) lines.pop();

function colourOf(token) {
  if (/^(keyword|modifier)_/.test(token.name)) return "keyword";
  return /STRING_[^D]|REGEXP|WORDS|SYM|CHAR|INTEGER|FLOAT|RATIONAL|IMAGINARY/.test(token.name) ? "literal" : "";
}

const errorStarts = new Set(errors.map(({ range }) => range[0]));

const sourceRows = new Rows(sourcePane, (parent, index) => {
  const line = add(parent, "div", "line");
  line.dataset.number = index + 1;
  for (const { piece, text } of lines[index]) {
    const token = tokens[owners[piece]];
    const span = add(line, "span", token ? colourOf(token) + (token.reason ? " explained" : "") : "between", text);
    span.dataset.piece = piece;
    if (token) span.dataset.token = owners[piece];
    if (errorStarts.has(piece)) span.classList.add("wrong");
  }
});

// The tree

const lineage = [];
const parents = nodes.map(({ depth }, index) => {
  lineage[depth] = index;
  return lineage[depth - 1] ?? -1;
});
const folded = new Set();
const hasChildren = (index) => parents[index + 1] === index;

function ancestorsOf(index) {
  const ancestors = [];
  for (let parent = parents[index]; parent >= 0; parent = parents[parent]) ancestors.push(parent);
  return ancestors;
}

const treeRows = new Rows(treePane, (parent, index) => {
  const node = nodes[index];
  const row = add(parent, "div", node.synthetic ? "node synthetic" : "node");
  Object.assign(row, { id: `node-${index}`, role: "treeitem", ariaLevel: node.depth + 1 });
  row.dataset.node = index;
  row.style.setProperty("--depth", Math.min(node.depth, DEEPEST_INDENT));
  if (hasChildren(index)) row.ariaExpanded = String(!folded.has(index));
  add(row, "span", "fold").ariaHidden = "true";
  if (node.role) add(row, "span", "role", `${node.role}: `);
  add(row, "span", "type", node.type);
  if (node.values) add(row, "span", "values", ` ${node.values}`);
});

/** Whether that changed anything. */
function setFolded(indexes, fold) {
  const changed = indexes.filter((index) => index >= 0 && hasChildren(index) && folded.has(index) !== fold);
  if (changed.length === 0) return false;
  changed.forEach((index) => (fold ? folded.add(index) : folded.delete(index)));
  const hidden = [];
  parents.forEach((parent, index) => (hidden[index] = hidden[parent] || folded.has(parent)));
  treeRows.show([...nodes.keys()].filter((index) => !hidden[index]));
  return true;
}

// The tokens

const tokenRows = new Rows(tokenPane, (parent, index) => {
  const token = tokens[index];
  const row = add(parent, "div", "token");
  Object.assign(row, { id: `token-${index}`, role: "option" });
  row.dataset.token = index;
  add(row, "span", "position", token.position);
  add(row, "span", `text ${colourOf(token)}`, textOf(token.range).replaceAll("\n", "↵"));
  add(row, "span", "name", token.name);
  add(row, "span", "state", token.state);
  if (token.reason) addSentence(add(row, "span", "reason"), token.reason);
});

// Highlighting

/** @returns {Focus} */
function focusOnNode(index) {
  const node = nodes[index];
  const summary = `\`${node.type}\` ${node.values ?? ""}${node.synthetic ? " (implied, not written)" : ""}`;
  return { ranges: rangesOf(node), node: index, token: owners[node.range[0]] ?? -1, summary };
}

/** @returns {Focus} with the smallest node that is written around the token */
function focusOnToken(index) {
  const { range, name, state, reason } = tokens[index];
  let [node, smallest] = [-1, Infinity];
  nodes.forEach((candidate, at) => {
    const isBareList = candidate.type === "array" && nodes[at + 1]?.range[0] === candidate.range[0];
    const around = !candidate.synthetic && !isBareList && rangesOf(candidate).find((outer) => contains(outer, range));
    if (around && around[1] - around[0] <= smallest) [node, smallest] = [at, around[1] - around[0]];
  });
  return { ranges: [range], node, token: index, summary: `\`${name}\`, then ${state}. ${reason ? `${reason}.` : ""}` };
}

/** @type {{pointed: ?Focus, selected: ?Focus}} by the class that each gives */
const focuses = { pointed: null, selected: null };
/** Where the keyboard goes on from. */
const current = { node: -1, token: -1 };

function paint(part = document) {
  for (const [className, focus] of Object.entries(focuses)) {
    const shownNode = focus && (ancestorsOf(focus.node).findLast((index) => folded.has(index)) ?? focus.node);
    for (const element of part.querySelectorAll("[data-piece], .node, .token")) {
      const { piece, node, token } = element.dataset;
      const range = piece ? [Number(piece), Number(piece) + 1] : tokens[token]?.range;
      const lit = node ? Number(node) === shownNode : focus?.ranges.some((outer) => contains(outer, range));
      element.classList.toggle(className, Boolean(lit));
    }
  }
}

function point(focus) {
  focuses.pointed = focus;
  paint();
}

/** @param {Focus} focus */
function select(focus) {
  if (focus.node >= 0) current.node = focus.node;
  if (focus.token >= 0) current.token = focus.token;
  focuses.selected = focus;
  setFolded(ancestorsOf(focus.node), false);
  point(null);

  document.querySelectorAll("[aria-selected]").forEach((row) => (row.ariaSelected = null));
  const rows = [treeRows.row(focus.node), tokenRows.row(focus.token)].filter(Boolean);
  for (const row of rows) {
    row.ariaSelected = "true";
    row.closest(".pane").setAttribute("aria-activedescendant", row.id);
  }
  const line = sourceRows.row(firstLines[focus.ranges[0][0]]);
  for (const element of [...rows, line, line?.querySelector(".selected")]) {
    element?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  const status = document.getElementById("status");
  status.replaceChildren();
  addSentence(status, focus.summary);
}

const selectNode = (index) => nodes[index] && select(focusOnNode(index));
const selectToken = (index) => tokens[index] && select(focusOnToken(index));

// The mouse

function focusAt(element) {
  const { node, token } = element.closest("[data-node], [data-token]")?.dataset ?? {};
  if (node !== undefined) return focusOnNode(Number(node));
  return token === undefined ? null : focusOnToken(Number(token));
}

for (const pane of [sourcePane, treePane, tokenPane]) {
  pane.onmouseover = ({ target }) => point(focusAt(target));
  pane.onmouseleave = () => point(null);
  pane.onclick = ({ target }) => {
    const focus = focusAt(target);
    if (!focus) return;
    if (target.className === "fold") setFolded([focus.node], !folded.has(focus.node));
    select(focus);
  };
}

// The keyboard

function bindKeys(pane, actions) {
  pane.onkeydown = (event) => {
    if (!actions[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[event.key]();
  };
}

const stepInTree = (direction) => selectNode(treeRows.items[treeRows.items.indexOf(current.node) + direction]);

/** Folds or unfolds the current node, or else moves. */
function foldOr(fold, move) {
  if (setFolded([current.node], fold)) selectNode(current.node);
  else move();
}

// The lexer reads a heredoc's body before the rest of the line that opens it.
const sourceOrder = [...tokens.keys()].sort((a, b) => tokens[a].range[0] - tokens[b].range[0]);
const lineOf = (index) => parseInt(tokens[index]?.position ?? "0", 10);
const stepInSource = (direction) => selectToken(sourceOrder[sourceOrder.indexOf(current.token) + direction]);
const firstTokenFrom = (line) => sourceOrder.find((index) => lineOf(index) >= line);

bindKeys(sourcePane, {
  ArrowRight: () => stepInSource(1),
  ArrowLeft: () => stepInSource(-1),
  ArrowDown: () => selectToken(firstTokenFrom(lineOf(current.token) + 1)),
  ArrowUp: () => selectToken(firstTokenFrom(lineOf(sourceOrder.findLast((at) => lineOf(at) < lineOf(current.token))))),
  Home: () => selectToken(sourceOrder[0]),
  End: () => selectToken(sourceOrder.at(-1)),
});
bindKeys(treePane, {
  ArrowDown: () => stepInTree(1),
  ArrowUp: () => stepInTree(-1),
  ArrowRight: () => foldOr(false, () => stepInTree(1)),
  ArrowLeft: () => foldOr(true, () => selectNode(parents[current.node])),
  Enter: () => foldOr(!folded.has(current.node), () => {}),
  Home: () => selectNode(0),
  End: () => selectNode(treeRows.items.at(-1)),
});
bindKeys(tokenPane, {
  ArrowDown: () => selectToken(current.token + 1),
  ArrowUp: () => selectToken(current.token - 1),
  Home: () => selectToken(0),
  End: () => selectToken(tokens.length - 1),
});

// The start

document.title = `${file} · rubynode explore`;
document.getElementById("file").textContent = file;
for (const { range, position, message } of errors) {
  const button = add(document.getElementById("errors"), "button", "", `${position}: error: ${message}`);
  button.onclick = () => selectToken(sourceOrder.findLast((index) => tokens[index].range[0] <= range[0]));
}
sourceRows.show([...lines.keys()]);
treeRows.show([...nodes.keys()]);
tokenRows.show([...tokens.keys()]);
