// The rows that the filters leave, for a spreadsheet.

/** An apostrophe goes before text that a spreadsheet would run as a formula. */
function spreadsheetCell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = /^['\s]*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function delimited(rows, separator) {
  const lines = [Object.keys(table), ...rows.map((row) => Object.values(table).map((values) => values[row]))];
  return lines.map((cells) => `${cells.map(spreadsheetCell).join(separator)}\n`).join("");
}

function download(rows) {
  // Without the byte order mark, Excel does not read the file as UTF-8.
  const file = new Blob(["\ufeff", delimited(rows, ",")], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: "words.csv" }).click();
}

/** Whether it worked. A frame, such as JupyterLab's, allows only the older way to copy. */
async function copy(rows) {
  const text = delimited(rows, "\t");
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    document.oncopy = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    const copied = document.execCommand("copy");
    document.oncopy = null;
    return copied;
  }
}
