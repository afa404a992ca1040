// The results, as page.py wrote them. `table` has a list for each column; a row is a number.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { table, columns, labels } = data;
const allRows = table.word.map((_, row) => row);
const people = new Set(data.people);
const points = new Map(data.points);

/** Put off work that opening the page does not need, and do it only once. */
function once(make) {
  let made;
  return () => (made ??= make());
}

const passages = once(() => new Map(JSON.parse(byId("passages")?.textContent ?? "[]")));
