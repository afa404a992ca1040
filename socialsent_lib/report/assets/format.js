// Values as text and as elements. Words reach the page only as text nodes.
const wholeNumber = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const signed = (value) => (value < 0 ? "−" : "+") + Math.abs(value).toFixed(2);
const range = (low, high) => `${signed(low)} to ${signed(high)}`;
const FORMATS = {
  text: String,
  signed,
  count: wholeNumber.format,
  share: (value) => `${Math.round(100 * value)}%`,
  chance: (value) => (value < 0.001 ? "< 0.001" : value.toFixed(3)),
  interval: (low, row) => range(low, table.high[row]),
};

function formatted({ key, kind }, row) {
  return table[key][row] === null ? "" : FORMATS[kind](table[key][row], row);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function element(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function shape(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const hint = (text) => element("span", { class: "hint" }, text);
const colour = (row) => labels[table.label[row]] ?? "neutral";
const withCommas = (parts) => parts.flatMap((part, at) => (at ? [", ", part] : [part]));

function wordLink(word) {
  return element("a", { class: "word", dir: "auto", href: `#${new URLSearchParams({ word })}` }, word);
}

/** A dot at `value` and a line from `low` to `high`, on a scale that goes `reach` each way. */
function track(value, low, high, className, reach = data.reach) {
  const place = (x) => `${50 + 50 * Math.max(-1, Math.min(1, x / reach))}%`;
  return shape(
    "svg",
    { class: `track ${className}`, "aria-hidden": true },
    shape("line", { class: "zero", x1: "50%", x2: "50%", y2: "100%" }),
    shape("line", { x1: place(low), x2: place(high), y1: "50%", y2: "50%" }),
    shape("circle", { cx: place(value), cy: "50%", r: Math.abs(value) > reach ? 0 : 3.5 }),
  );
}

function tableCell(column, row) {
  const cell = element("td", { class: `${column.kind} ${column.place}` });
  const text = formatted(column, row);
  if (column.key === "word") {
    const mark = table.seed?.[row] ? "seed" : table.name[row] ? "name" : people.has(text) && "people";
    cell.append(wordLink(text), mark ? hint(` (${mark})`) : "");
    if (table.group) cell.append(element("span", { class: "group hint" }, table.group[row]));
  } else if (column.kind === "interval" && text) {
    cell.append(track(table[data.estimate][row], table.low[row], table.high[row], colour(row)), hint(text));
  } else {
    cell.append(text);
    if (column.key === "label") cell.classList.add(colour(row));
  }
  return cell;
}

function tableRow(row) {
  const shown = columns.filter((column) => column.place !== "panel");
  return element("tr", {}, ...shown.map((column) => tableCell(column, row)));
}
