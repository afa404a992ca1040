// Which rows a state of the page shows, and in what order.

/** One spelling for what looks or sounds the same. Both the query and the words go through it. */
function fold(text) {
  return text
    .replace(/[’‘´`ʼ]/g, "'")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f\u00ad\ufe0e\ufe0f\u{1f3fb}-\u{1f3ff}]/gu, "") // accents, emoji variants
    .replace(/\p{Script=Ethiopic}\u12cb?/gu, (letters) => data.spellings[letters] ?? letters);
}

const foldedWords = once(() => table.word.map(fold));
const foldedForms = once(() => allRows.map((row) => ` ${fold(table.forms?.[row] ?? "")} `));
const alphabet = new Intl.Collator();

/** Rows with no value come last, whichever way the column is sorted. */
function sorted(rows, key, descending) {
  const { kind } = columns.find((column) => column.key === key);
  const values = table[key];
  const compare = kind === "text" ? alphabet.compare : (a, b) => a - b;
  const known = rows.filter((row) => values[row] !== null);
  known.sort((a, b) => (descending ? -1 : 1) * compare(values[a], values[b]));
  return known.concat(rows.filter((row) => values[row] === null));
}

/** The rows to show, and those that match the search but that a filter hides. */
function find(state) {
  const query = fold(state.search).trim();
  const isExact = (row) =>
    query && (foldedWords()[row] === query || foldedForms()[row].includes(` ${query} `));
  const matches = (row) => foldedWords()[row].includes(query) || foldedForms()[row].includes(query);
  const passes = (row) =>
    (!state.label || table.label[row] === state.label) && table.count[row] >= Number(state.count);
  const isHiddenName = (row) => table.name[row] && !state.names && !isExact(row);

  const matching = query ? allRows.filter(matches) : allRows;
  const passing = matching.filter(passes);
  const rows = passing.filter((row) => !isHiddenName(row));
  return {
    rows: state.sort
      ? sorted(rows, state.sort, state.order === "descending")
      : rows.filter(isExact).concat(rows.filter((row) => !isExact(row))),
    hiddenNames: passing.length - rows.length,
    filteredOut: matching.length - passing.length,
  };
}

/** Entries that make up most of a query, as a stem does of an inflected word. */
function wordsWithin(search) {
  const query = fold(search).trim();
  const isPart = (word) => 2 * word.length >= query.length && query.includes(word);
  return [...new Set(table.word.filter((_, row) => isPart(foldedWords()[row])))].slice(0, 5);
}
