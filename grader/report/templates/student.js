"use strict";

function addCell(row, tag, text) {
  const cell = row.appendChild(document.createElement(tag));
  cell.textContent = text;
  return cell;
}

function drawGrid(table, grid, before) {
  table.replaceChildren();
  if (!grid) return;
  const heading = table.insertRow();
  const width = Math.max(0, ...grid.map((cells) => cells.length));
  for (let column = -1; column < width; column++) addCell(heading, "th", column < 0 ? "" : column);
  grid.forEach((cells, row) => {
    const line = table.insertRow();
    addCell(line, "th", row);
    cells.forEach((text, column) => {
      const changed = Boolean(before) && before[row]?.[column] !== text;
      addCell(line, "td", text).classList.toggle("marked", changed);
    });
  });
}

function setUpReplay(replay) {
  const find = (selector) => replay.querySelector(selector);
  const data = JSON.parse(find("script").textContent);
  const steps = data.steps.map(([number, line, where, depth, grid, ...pairs]) => {
    const variables = new Map();
    for (let at = 0; at < pairs.length; at += 2) {
      variables.set(data.texts[pairs[at]], data.texts[pairs[at + 1]]);
    }
    return { number, line, where: data.texts[where], depth, grid: data.grids[grid], variables };
  });
  const slider = find("input");
  const code = find(".listing");
  // One position past the last step shows how the run ended.
  slider.max = steps.length;

  function earlierInSameCall(index) {
    const depth = steps[index].depth;
    while (--index >= 0 && steps[index].depth > depth);
    return steps[index]?.depth === depth ? steps[index].variables : null;
  }

  function describe(index) {
    if (index === steps.length) return data.ending;
    const { number, where, depth } = steps[index];
    const nesting = depth > 1 ? ` (${depth} calls deep)` : "";
    const skipped = number - 1 - (steps[index - 1]?.number ?? 0);
    return (skipped ? `${skipped} steps are not shown. ` : "") +
      `Step ${number} of ${steps.at(-1).number}: about to run ${where}${nesting}.`;
  }

  function show() {
    const index = slider.valueAsNumber;
    const step = steps[index];
    find(".position").textContent = describe(index);
    slider.setAttribute("aria-valuetext", describe(index));
    drawGrid(find(".state .grid"), step ? step.grid : data.grids.at(-1), steps[index - 1]?.grid);
    const values = find(".state .values");
    values.replaceChildren();
    find(".current")?.classList.remove("current");
    if (!step) return;
    const before = earlierInSameCall(index);
    for (const [name, value] of step.variables) {
      const row = values.insertRow();
      row.classList.toggle("changed", before !== null && before.get(name) !== value);
      addCell(row, "th", name);
      addCell(row, "td", value);
    }
    const line = code.querySelector(`[data-line="${step.line}"]`);
    if (!line) return;
    line.classList.add("current");
    // A deeply indented line would lie off the side of a phone.
    const text = line.querySelector("code");
    const depth = text.offsetWidth * text.textContent.search(/\S|$/) / (text.textContent.length || 1);
    code.scrollLeft = depth > code.clientWidth / 3 ? depth : 0;
    const top = line.offsetTop - code.scrollTop;
    if (top < 0 || top + 2 * line.offsetHeight > code.clientHeight) {
      code.scrollTop = line.offsetTop - code.clientHeight / 2;
    }
  }

  function move(by) {
    slider.valueAsNumber += by;
    show();
  }

  slider.addEventListener("input", show);
  replay.addEventListener("toggle", show);
  for (const button of replay.querySelectorAll("button")) {
    button.addEventListener("click", () => move(Number(button.dataset.move)));
  }
  replay.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || !replay.open || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move(by);
  });
  // Safari gives no focus to a clicked button or slider, and the keys need it to be in here.
  find(".player").tabIndex = -1;
  find(".transcript").hidden = true;
  find(".player").hidden = false;
  show();
}

document.querySelectorAll(".replay").forEach(setUpReplay);

// Not every browser opens a closed <details> for a link into it, or for printing.
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  const folded = link && document.getElementById(link.hash.slice(1))?.closest("details");
  if (folded) folded.open = true;
});
addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll(".printed")) folded.open = true;
});
