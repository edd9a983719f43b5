// The sample browser. Only the index is parsed at the start; a sample's text is parsed when it is opened.
"use strict";

const PAGE = 100;
const byId = (id) => document.getElementById(id);
const stored = (id) => JSON.parse(byId(id).textContent);
const spaced = (name) => String(name).replaceAll("_", " ");

const rows = stored("index");
const repeated = rows.some((row) => row.repeat > 0);
const list = byId("list").querySelector("ol");
const selects = new Map();
let matches = rows;
let opened;
let asWritten = false;

// Every filter, with the values that this row has under it.
function facets(row) {
  return new Map([
    ["status", [row.status]],
    ...Object.entries(row.tags).map(([tag, value]) => [`tag:${tag}`, [value]]),
    ...Object.entries(row.checks).map(([name, outcome]) => [name.toUpperCase(), outcome === "pass" ? [outcome] : ["not passed", outcome]]),
    ["failure mode", row.modes],
    ["note", row.notes],
    ["mistake (model-labelled)", row.mistake ? [row.mistake] : []],
  ]);
}

function buildFilters() {
  const offered = new Map();
  rows.forEach((row, place) => {
    row.place = place;
    row.facets = facets(row);
    for (const [name, values] of row.facets) {
      for (const value of values) {
        if (!offered.has(name)) offered.set(name, new Map());
        offered.get(name).set(value, (offered.get(name).get(value) ?? 0) + 1);
      }
    }
  });
  for (const [name, counts] of offered) {
    const select = element("select", "", new Option("any", ""));
    for (const value of [...counts.keys()].sort()) select.add(new Option(`${name.startsWith("tag:") ? value : spaced(value)} (${counts.get(value)})`, value));
    select.name = name;
    selects.set(name, select);
    byId("filters").append(element("label", "", name.replace(/^tag:/, ""), select));
  }
}

function filter() {
  const wanted = [...selects].filter(([, select]) => select.value).map(([name, select]) => [name, select.value]);
  const words = byId("search").value.trim().toLowerCase();
  const wholeId = rows.some((row) => row.id.toLowerCase() === words);
  const has = (row) => (wholeId ? row.id.toLowerCase() === words : `${row.id}\n${row.reason}`.toLowerCase().includes(words));
  matches = rows.filter((row) =>
    wanted.every(([name, value]) => row.facets.get(name)?.includes(value))
    && (!words || has(row)));
  for (const select of selects.values()) select.classList.toggle("set", select.value);
  byId("matches").textContent = `${matches.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")} samples`;
  byId("clear").hidden = !wanted.length && !words;
  list.replaceChildren();
  byId("list").scrollTop = 0;
  showMore();
  openSample(matches[0]);
}

function setFilters(values) {
  byId("search").value = "";
  for (const [name, select] of selects) select.value = values[name] ?? "";
  filter();
}

function showMore() {
  for (const row of matches.slice(list.children.length, list.children.length + PAGE)) {
    const line = element("span", "line", element("b", "", title(row)), status(row.status, row.score));
    const button = element("button", "", line, element("small", "", row.reason));
    button.dataset.place = row.place;
    button.addEventListener("click", () => openSample(row));
    list.append(element("li", "", button));
  }
  byId("more").hidden = list.children.length === matches.length;
}

const title = (row) => (repeated ? `${row.id} #${row.repeat + 1}` : row.id);
const status = (name, score = null) => element("span", `status ${name}`, spaced(name) + (score === null ? "" : ` ${score}`));
const source = (text) => element("pre", "source", text);
const shown = (text, typeset = prose) => (asWritten ? source(text) : typeset(text));
const part = (heading, text, typeset) => text && element("div", "", element("h4", "", heading), shown(text, typeset));

function folded(heading, text, typeset) {
  if (!text) return null;
  const details = element("details", "", element("summary", "", heading));
  details.addEventListener("toggle", () => details.append(shown(text, typeset)), { once: true });
  return details;
}

function openSample(row) {
  opened = row;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  list.querySelector(`[data-place="${row?.place}"]`)?.setAttribute("aria-current", "true");
  waiting.disconnect();
  byId("detail").scrollTop = 0;
  byId("detail").replaceChildren(row ? detail(row) : element("p", "note", "No sample matches."));
}

function detail(row) {
  // The browser works while the rest of a large page is still being read.
  if (document.readyState === "loading" && !byId(`sample-${row.place}`)?.nextSibling) {
    setTimeout(() => row === opened && openSample(row), 50);
    return element("p", "note", "Loading…");
  }
  const sample = stored(`sample-${row.place}`);
  const task = stored(`task-${row.first}`);
  const diagram = task.reference.includes("<answer>");
  return element("div", "",
    heading(row, sample, task),
    !sample.checks.length && element("p", "reason", sample.reason),
    task.doubt && element("p", "note alert", `The reference looks faulty: ${task.doubt}`),
    element("div", "evidence", picture(task), sample.checks.length && checks(sample)),
    !diagram && element("div", "evidence", part("Answer graded", sample.answer, expression), part("Reference", task.reference, expression)),
    !diagram && part("Problem", task.question),
    folded("Prompt", stored(task.prompt).join(task.question), source),
    folded("Reasoning", sample.reasoning),
    element("div", "evidence", part("Reply", sample.text), diagram && part("Reference", task.reference)),
    folded("Reference solution", task.solution),
    ...sample.opinions.map(([judge, labels, text]) =>
      folded(`${judge} (model-labelled): ${Object.entries(labels).map((label) => label.join(" ")).join(", ")}`, text || "-")),
  );
}

function heading(row, sample, task) {
  const toggle = element("button", "link", asWritten ? "Show typeset" : "Show as written");
  toggle.addEventListener("click", () => {
    asWritten = !asWritten;
    openSample(row);
  });
  const facts = [
    ...Object.entries(row.tags).map((tag) => tag.join(" ")),
    ...row.notes,
    ...row.modes.map(spaced),
    sample.tokens && `${sample.tokens.toLocaleString("en")} tokens`,
    task.baseline !== null && `blind baseline ${Math.round(task.baseline)}`,
  ];
  return element("div", "",
    element("div", "top", element("h3", "", title(row)), status(row.status, row.score), toggle),
    element("ul", "facts", ...facts.map((fact) => fact && element("li", "", fact))));
}

function picture(task) {
  if (!task.picture) return null;
  const image = Object.assign(new Image(), { src: task.picture, alt: "The diagram that the model was shown" });
  image.addEventListener("click", () => image.classList.toggle("large"));
  return image;
}

function checks(sample) {
  return element("div", "checks", ...sample.checks.flatMap(([name, outcome, reason]) =>
    [element("b", "", name.toUpperCase()), status(outcome), element("span", "", reason)]));
}

function step(event) {
  const item = event.target.closest("li");
  const next = { ArrowDown: item.nextElementSibling, ArrowUp: item.previousElementSibling }[event.key]?.firstChild;
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.click();
}

buildFilters();
filter();
byId("filters").addEventListener("input", filter);
byId("clear").addEventListener("click", () => setFilters({}));
byId("more").addEventListener("click", showMore);
list.addEventListener("keydown", step);
for (const link of document.querySelectorAll("[data-filter]")) {
  link.addEventListener("click", () => {
    setFilters(JSON.parse(link.dataset.filter));
    byId("samples").scrollIntoView();
  });
}
