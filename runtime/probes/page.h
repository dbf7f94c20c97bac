// The profile's page. Its JSON goes between the two parts, and reaches the page only as text nodes.
#pragma once

namespace cuprobe {

inline constexpr char pageHead[] = R"page(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Kernel profile</title>
<style>
  :root { color-scheme: light dark; font: 14px system-ui, sans-serif }
  body { margin: 1.5em }
  h2 { font-size: 1.1em; margin: 1.6em 0 .4em }
  table { border-collapse: collapse }
  th { position: sticky; top: 0; background: Canvas; border-bottom: 1px solid GrayText }
  th, td { padding: 1px .7em; text-align: right; font-variant-numeric: tabular-nums }
  th:last-child, td:last-child { text-align: left }
  td:last-child { font: 13px ui-monospace, monospace; white-space: pre; tab-size: 4 }
  .idle { color: GrayText }
</style>
<h1>Kernel profile</h1>
<label>Colour lines by <select></select></label>
<main></main>
<script>
const profile = )page";

inline constexpr char pageTail[] = R"page(;
const measures = {
  "Executions": line => line.executions,
  "Bytes": line => line.bytes,
  "Wasted sectors": line => line.sectors - line.leastSectors,
  "Bank conflicts": line => line.bankConflicts,
  "Divergent branches": line => line.divergences,
};
const main = document.querySelector("main"), choice = document.querySelector("select");
const show = number => number ? number.toLocaleString("en") : "";

function add(parent, tag, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}
function addRow(table, tag, cells) {
  const row = add(table, "tr");
  cells.forEach(cell => add(row, tag, cell));
  return row;
}
function addTable(title, columns) {
  add(main, "h2", title);
  const table = add(main, "table");
  addRow(table, "th", columns);
  return table;
}

const kernels = addTable("Kernels, timed with their counters", ["Launches", "ms", "Kernel"]);
for (const kernel of profile.kernels)
  addRow(kernels, "td", [show(kernel.launches), (kernel.microseconds / 1000).toFixed(3), kernel.name]);

const rows = new Map();
for (const [file, text] of Object.entries(profile.sources)) {
  const counted = new Map(profile.lines.filter(l => l.file === file).map(l => [l.line, l]));
  if (!counted.size) continue;
  const table = addTable(file, ["Executions", "Bytes", "Coalesced", "Bank conflicts", "Divergent", "Line", "Source"]);
  text.split(/\r?\n/).forEach((source, index) => {
    const line = counted.get(index + 1) ?? {};
    const share = line.sectors ? Math.floor(100 * line.leastSectors / line.sectors) + "%" : "";
    const row = addRow(table, "td", [show(line.executions), show(line.bytes), share,
                                     show(line.bankConflicts), show(line.divergences), index + 1, source]);
    if (line.line) rows.set(line, row); else row.className = "idle";
  });
}

Object.keys(measures).forEach(name => add(choice, "option", name));
(choice.onchange = () => {
  const measure = measures[choice.value], most = Math.max(1, ...[...rows.keys()].map(measure));
  for (const [line, row] of rows)
    row.style.background = `rgb(255 110 0 / ${0.6 * Math.sqrt(measure(line) / most)})`;
})();
</script>
</html>
)page";

} // namespace cuprobe
