"use strict";
// Words reach the page only as text nodes.
const byId = (id) => document.getElementById(id);
const { rows, evidence } = JSON.parse(byId("data").textContent);
const words = rows.map(([word, score, std, label, count, seed, name, forms]) => {
  const reach = 1.96 * (std ?? 0);
  return { word, score, std, label, count, seed, name, forms, reach, strength: Math.abs(score) - reach };
});
const byWord = new Map(words.map((entry) => [entry.word, entry]));
const places = new Map(evidence.words.map((word, at) => [word, at]));
const limit = words.reduce((most, entry) => Math.max(most, Math.abs(entry.score) + entry.reach), 1e-9);
const PAGE = 100;
const view = { key: "strength", direction: -1, length: PAGE };
const signed = (value) => (value < 0 ? "−" : "+") + Math.abs(value).toFixed(2);

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function track(low, high, className) {
  const bar = element("div", className);
  bar.style.left = `${50 + (50 * low) / limit}%`;
  bar.style.width = `${(50 * (high - low)) / limit}%`;
  return element("td", "", element("div", "track", bar));
}

function explain(entry) {
  const at = places.get(entry.word);
  const parts = [element("h3", entry.label, `${entry.word} ${signed(entry.score)}`)];
  if (entry.forms) parts.push(element("p", "", `Written as: ${entry.forms}`));
  const signals = at === undefined ? [] : Object.entries(evidence.signals);
  const shares = signals.map(([name, values]) => {
    const share = values[at] * evidence.unit;
    const bar = track(Math.min(0, share), Math.max(0, share), share > 0 ? "positive" : "negative");
    return element("tr", "", element("td", "", name), element("td", "number", signed(share)), bar);
  });
  if (shares.length) parts.push(element("h4", "", "Each signal's share"), element("table", "", ...shares));
  for (const [kind, columns] of at === undefined ? [] : Object.entries(evidence.carriers)) {
    const others = columns.map((column) => byWord.get(evidence.words[column[at]])).filter(Boolean);
    const text = others.map((other) => `${other.word} ${signed(other.score)}`).join(", ");
    if (text) parts.push(element("h4", "", `The ${kind} that carry it`), element("p", "", text));
  }
  if (parts.length === 1) parts.push(element("p", "hint", "No evidence was saved for this word."));
  byId("evidence").replaceChildren(...parts);
}

function row(entry) {
  const [low, high] = [entry.score - entry.reach, entry.score + entry.reach];
  const button = element("button", "plain", entry.word);
  button.onclick = () => explain(entry);
  return element(
    "tr",
    "",
    element("td", "", button, element("span", "hint", entry.seed ? " (seed)" : entry.name ? " (name)" : "")),
    element("td", "number", signed(entry.score)),
    element("td", "number hint", entry.std === null ? "" : `${signed(low)} to ${signed(high)}`),
    track(low, high, entry.label),
    element("td", entry.label, entry.label),
    element("td", "number", entry.count === null ? "" : entry.count.toLocaleString("en")),
  );
}

function draw() {
  const query = byId("search").value.trim().toLowerCase();
  const label = byId("label").value;
  const found = words.filter(
    (entry) =>
      (entry.word.includes(query) || entry.forms?.includes(query)) &&
      (!label || entry.label === label) &&
      (!entry.name || byId("names").checked || entry.word === query),
  );
  const order = (a, b) => (a[view.key] > b[view.key]) - (a[view.key] < b[view.key]);
  found.sort((a, b) => (b.word === query) - (a.word === query) || view.direction * order(a, b));
  byId("words").tBodies[0].replaceChildren(...found.slice(0, view.length).map(row));
  byId("shown").textContent = `${found.length.toLocaleString("en")} of ${words.length.toLocaleString("en")} words`;
  byId("more").hidden = found.length <= view.length;
}

const headings = [...document.querySelectorAll("#words th")];
for (const heading of headings) {
  heading.onclick = () => {
    const key = heading.dataset.key;
    view.direction = key === view.key ? -view.direction : key === "word" ? 1 : -1;
    view.key = key;
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", view.direction > 0 ? "ascending" : "descending");
    draw();
  };
}
for (const id of ["search", "label", "names"]) {
  byId(id).oninput = () => {
    view.length = PAGE;
    draw();
  };
}
byId("more").onclick = () => {
  view.length += 5 * PAGE;
  draw();
};
draw();
