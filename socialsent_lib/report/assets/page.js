// The address holds the whole state. Controls change the address, and `draw` follows it.
const PAGE = 100;
const LIST_KEYS = ["search", "label", "count", "names", "sort", "order"];
const KEYS = [...LIST_KEYS, "rows", "word"];
const headings = [...document.querySelectorAll("#words th")];
let drawn = {}; // the state that is on the screen
let found; // what `find` gave for it
let typingIn; // the control whose keystrokes share the newest step of the history

function readState() {
  const given = new URLSearchParams(location.hash.slice(1));
  const state = Object.fromEntries(KEYS.map((key) => [key, given.get(key) ?? ""]));
  if (!Object.hasOwn(labels, state.label)) state.label = "";
  if (!columns.some((column) => column.key === state.sort)) state.sort = "";
  for (const key of ["count", "rows"]) if (!(Number(state[key]) >= 0)) state[key] = "";
  return state;
}

/** The whole address, since JupyterLab gives the page a <base> that points elsewhere. */
function address(state) {
  const given = new URLSearchParams(Object.entries(state).filter(([, value]) => value));
  return `${location.href.split("#")[0]}#${given}`;
}

function go(changes, { replace = false } = {}) {
  const state = { ...drawn, ...changes };
  if (KEYS.every((key) => state[key] === drawn[key])) return;
  history.replaceState({ scroll: byId("scroll").scrollTop }, "");
  history[replace ? "replaceState" : "pushState"](null, "", address(state));
  typingIn = undefined;
  draw();
}

function drawControls(state) {
  for (const key of ["search", "label", "count"]) {
    if (byId(key).value !== state[key]) byId(key).value = state[key];
  }
  byId("names").checked = Boolean(state.names);
  for (const cell of headings) {
    cell.ariaSort = cell.dataset.key === state.sort ? state.order || "ascending" : null;
  }
}

function searchHints(state) {
  const offer = (number, what, changes) => {
    const button = element("button", {}, "Show them");
    button.onclick = () => go(changes);
    return number ? [`${what}: ${FORMATS.count(number)}. `, button, " "] : [];
  };
  const hints = [
    ...offer(found.hiddenNames, "Hidden names that match", { names: "on" }),
    ...offer(found.filteredOut, "Matches hidden by the label or count", { label: "", count: "" }),
  ];
  if (hints.length || found.rows.length) return hints;
  const parts = withCommas(wordsWithin(state.search).map(wordLink));
  const missing = "No word matches. It may be absent from the texts, or too rare to be listed.";
  return parts.length ? [`${missing} Try: `, ...parts] : [missing];
}

function drawList(state) {
  const length = Number(state.rows) || PAGE;
  const body = element("tbody", {});
  for (const row of found.rows.slice(0, length)) body.append(tableRow(row));
  byId("words").tBodies[0].replaceWith(body);
  byId("more").hidden = found.rows.length <= length;
  const order = state.sort ? "" : ", strongest evidence first";
  const names = found.hiddenNames ? ` (names hidden: ${FORMATS.count(found.hiddenNames)})` : "";
  const counts = `${FORMATS.count(found.rows.length)} of ${FORMATS.count(allRows.length)}`;
  byId("shown").textContent = `${counts} ${table.group ? "rows" : "words"}${order}${names}`;
  byId("hint").replaceChildren(...(state.search ? searchHints(state) : []));
}

function drawPanel(state) {
  const box = byId("evidence");
  box.replaceChildren(...panel(state.word));
  box.classList.toggle("open", Boolean(state.word));
  box.scrollTop = 0;
  if (state.word) {
    showPanel();
  } else {
    document.querySelector("#words [aria-current]")?.focus({ preventScroll: true });
  }
}

function showPanel() {
  byId("evidence").focus({ preventScroll: true });
  byId("evidence").scrollIntoView({ block: "nearest" });
}

function draw() {
  const state = readState();
  const changed = (...keys) => keys.some((key) => state[key] !== drawn[key]);
  drawControls(state);
  if (changed(...LIST_KEYS)) found = find(state);
  if (changed(...LIST_KEYS, "rows")) drawList(state);
  if (changed(...LIST_KEYS)) byId("scroll").scrollTop = 0;
  if (history.state) byId("scroll").scrollTop = history.state.scroll;
  if (changed("word")) drawPanel(state);
  for (const link of document.querySelectorAll("#words a")) {
    link.ariaCurrent = link.textContent === state.word ? "true" : null;
  }
  drawn = state;
}

byId("controls").onsubmit = (event) => event.preventDefault();
byId("controls").oninput = ({ target }) => {
  const value = target.type === "checkbox" ? (target.checked ? "on" : "") : target.value;
  go({ [target.name]: value, rows: "" }, { replace: typingIn === target });
  if (["search", "number"].includes(target.type)) typingIn = target;
};
// Browsers also announce a changed menu or tick with "change", and some tools only with that.
byId("controls").onchange = byId("controls").oninput;

for (const cell of headings) {
  const { key } = cell.dataset;
  const orders = cell.matches(".text, .chance") ? ["ascending", "descending"] : ["descending", "ascending"];
  cell.onclick = () => {
    const again = drawn.sort === key && drawn.order === orders[0];
    go({ sort: key, order: orders[Number(again)], rows: "" });
  };
}

byId("more").onclick = () => {
  const length = byId("words").tBodies[0].rows.length;
  go({ rows: String(length + 5 * PAGE) }, { replace: true });
  byId("words").tBodies[0].rows[length].querySelector("a").focus();
};
byId("download").onclick = () => download(found.rows);
byId("copy").onclick = async () => {
  const done = `Copied ${FORMATS.count(found.rows.length)} rows.`;
  byId("shown").textContent = (await copy(found.rows)) ? done : "The browser would not copy. Download instead.";
};

document.onclick = (event) => {
  if (event.target.id === "close") go({ word: "" });
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.matches(".word")) {
    go({ word: link.textContent });
    showPanel();
  } else {
    const section = document.querySelector(link.getAttribute("href"));
    section.tabIndex = -1;
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  }
};
document.onkeydown = (event) => {
  if (event.key === "Escape") go({ word: "" });
};
window.onpopstate = () => {
  typingIn = undefined;
  draw();
};

byId("lines")?.append(...firstCharts(6));
byId("no-scripts").remove();
document.body.classList.add("has-scripts");
draw();
