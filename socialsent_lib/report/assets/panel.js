// All that is known of one word. Each part gives a list of elements, which may be empty.
const heading = (text) => element("h4", {}, text);

function facts(row) {
  const pairs = columns
    .filter((column) => !["word", "group"].includes(column.key) && formatted(column, row))
    .flatMap((column) => [
      element("dt", {}, column.heading),
      element("dd", { class: column.key === "label" ? colour(row) : "" }, formatted(column, row)),
    ]);
  return [element("dl", {}, ...pairs)];
}

function cautions(row) {
  const texts = [
    people.has(table.word[row]) &&
      "This word can name a group of people. The result describes the passages in which these " +
        "texts use it, and not the people.",
    table.name[row] && "This is a name. The result describes the passages in which it occurs.",
    table.seed?.[row] && "This is a seed: its sign was given, and not found in the texts.",
  ];
  return texts.filter(Boolean).map((text) => element("p", { class: "caution" }, text));
}

function signals(row) {
  const shares = Object.entries(data.signals)
    .map(([name, values]) => [name, values[row]])
    .filter(([, share]) => share);
  const reach = Math.max(...shares.map(([, share]) => Math.abs(share)), 1);
  const lines = shares.map(([name, share]) =>
    element(
      "tr",
      {},
      element("td", {}, name),
      element("td", { class: "signed" }, signed(share)),
      element("td", {}, track(share, 0, share, share > 0 ? "positive" : "negative", reach)),
    ),
  );
  return lines.length ? [heading("What each signal adds"), element("table", {}, ...lines)] : [];
}

function related(row) {
  const scored = (other) =>
    element("span", {}, wordLink(table.word[other]), hint(`\u00a0${signed(table[data.estimate][other])}`));
  return Object.entries(data.related).flatMap(([title, ranks]) => {
    const others = ranks.map((rows) => rows[row]).filter((other) => other >= 0);
    return others.length ? [heading(title), element("p", {}, ...withCommas(others.map(scored)))] : [];
  });
}

/** Tone against time. The scales come from `all` the word's points, so that groups share them. */
function chart(series, all) {
  const scale = (values, from, to) => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return { least, most, at: (value) => from + ((to - from) * (value - least)) / (most - least || 1) };
  };
  const x = scale(all.map((point) => point.time), 48, 310);
  const y = scale([0, ...all.flatMap((point) => [point.score, point.low ?? 0, point.high ?? 0])], 120, 8);
  const text = (left, top, anchor, words) => shape("text", { x: left, y: top, "text-anchor": anchor }, words);
  const period = (time) => all.find((point) => point.time === time).period;
  const marks = series.flatMap(({ time, score, low, high }) => [
    shape("line", { class: "spread", x1: x.at(time), x2: x.at(time), y1: y.at(low ?? score), y2: y.at(high ?? score) }),
    shape("circle", { cx: x.at(time), cy: y.at(score), r: 2.5 }),
  ]);
  return shape(
    "svg",
    { class: "chart", viewBox: "0 0 320 142", role: "img", "aria-label": "Tone by period" },
    shape("line", { class: "zero", x1: 42, x2: 316, y1: y.at(0), y2: y.at(0) }),
    shape("polyline", { points: series.map((point) => [x.at(point.time), y.at(point.score)]).join(" ") }),
    ...marks,
    ...[y.least, y.most].map((value) => text(38, y.at(value) + 4, "end", signed(value))),
    text(42, 138, "start", period(x.least)),
    text(316, 138, "end", period(x.most)),
  );
}

/** The points of a row, and those of its word in all groups. */
function pointsOf(row) {
  const all = (points.get(table.word[row]) ?? []).map(([group, period, time, score, low, high, count]) => {
    return { group, period, time, score, low, high, count };
  });
  return [all.filter((point) => point.group === (table.group?.[row] ?? null)), all];
}

/** For the top of the page: the charts of the first rows that have a line to draw. */
function firstCharts(count) {
  const rows = allRows.filter((row) => table.periods?.[row] > 1 && !table.name[row]).slice(0, count);
  return rows.map((row) => {
    const remark = hint(` ${[table.group?.[row], table.label[row]].filter(Boolean).join(", ")}`);
    return element("div", {}, wordLink(table.word[row]), remark, chart(...pointsOf(row)));
  });
}

function periods(row) {
  const [series, all] = pointsOf(row);
  if (!series.length) return [];
  const isFull = series[0].count !== null; // a CSV file has only the scores
  const line = (tag, ...cells) =>
    element("tr", {}, ...cells.slice(0, isFull ? 4 : 2).map((cell) => element(tag, {}, cell)));
  const lines = series.map(({ period, score, low, high, count }) =>
    line("td", period, signed(score), low === null ? "" : range(low, high), FORMATS.count(count)),
  );
  const numbers = element("table", {}, line("th", "period", "tone", "95% interval", "mentions"), ...lines);
  return [
    element("p", {}, hint(`Tone by period${isFull ? ", with 95% intervals" : ""}. The grey line is zero.`)),
    chart(series, all),
    element("details", {}, element("summary", {}, "The numbers"), numbers),
  ];
}

function quotations(word) {
  const quotes = (passages().get(word) ?? []).map(([before, form, after, source]) =>
    element("blockquote", { dir: "auto" }, before, element("mark", {}, form), after, " ", hint(`(${source})`)),
  );
  return quotes.length ? [heading("Passages"), ...quotes] : [];
}

function panel(word) {
  if (!word) return [element("p", { class: "hint" }, "Choose a word to see the evidence for it.")];
  const rows = allRows.filter((row) => table.word[row] === word); // several, if there are groups
  const top = [element("button", { id: "close" }, "Close"), element("h3", { dir: "auto" }, word)];
  if (!rows.length) return [...top, element("p", {}, "This word is not in the table.")];
  const parts = rows.flatMap((row) => [
    ...(table.group ? [heading(table.group[row])] : []),
    ...[facts, periods, related, signals].flatMap((part) => part(row)),
  ]);
  return [...top, ...cautions(rows[0]), ...parts, ...quotations(word)];
}
