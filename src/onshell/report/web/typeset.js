// Turns a model's text into nodes. Text only ever becomes text nodes or MathJax's SVG, never markup.
"use strict";

// No package that makes links or styles, loads code, or defines a macro that would outlive its formula.
const REFUSED = ["mmlToken", "DeclareMathOperator", "ref", "eqref"];
window.MathJax = {
  startup: { typeset: false },
  options: { enableMenu: false, enableAssistiveMml: false },
  tex: {
    packages: ["base", "ams", "boldsymbol", "braket", "cancel", "centernot", "configmacros", "gensymb", "upgreek"],
    macros: {
      ...Object.fromEntries(REFUSED.map((name) => [name, "\\refused"])),
      slashed: ["{\\centernot{#1}}", 1],
      bm: ["\\boldsymbol{#1}", 1],
      label: ["", 1],
      tag: ["\\qquad\\text{(#1)}", 1],
      textcolor: ["#2", 2],
      oiint: "\\iint",
      Tr: "\\operatorname{Tr}",
    },
    formatError(_, error) { throw error; },
  },
};

const LONGEST_FORMULA = 8000;
const LONGEST_PROSE = 150_000; // of a longer text, only the end is typeset
const MARKS = new RegExp([
  /(?:```\w*\n)?<answer>(?<block>(?:(?!<answer>)[^]){1,8000}?)<\/answer>(?:\n```)?/,
  /^```\w*\n(?<code>[^]{0,8000}?)\n```/,
  /\$\$(?<display>[^]{1,4000}?)\$\$|\\\[(?<brackets>[^]{1,4000}?)\\\]/,
  /(?<environment>\\begin\{(?<name>equation|align|gather|aligned)\*?\}[^]{1,4000}?\\end\{\k<name>\*?\})/,
  /\\\((?<round>[^]{1,1000}?)\\\)|\$(?<inline>[^$\n]{1,1000})\$/,
  /\*\*(?<bold>[^\n]{1,300}?)\*\*|^#{1,6} (?<heading>.{1,300})/,
].map((part) => part.source).join("|"), "gm");

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter((child) => child));
  return node;
}

// A formula is typeset when it comes near the screen, so a reply with thousands opens at once.
const waiting = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    waiting.unobserve(target);
    MathJax.startup.promise.then(() => typesetNow(target));
  }
}, { rootMargin: "300px", scrollMargin: "300px" });

function typesetNow(node) {
  const { tex } = node.dataset;
  const display = node.classList.contains("display");
  // MathJax breaks no lines, so a long formula is tried as pieces that the browser can wrap.
  for (const parts of display ? [pieces(tex), [tex]] : [[tex]]) {
    try {
      const drawn = parts.map((part) => MathJax.tex2svg(display ? `\\displaystyle ${part}` : part, { display: part.includes("\\begin") }));
      node.replaceChildren(...drawn.flatMap((part) => [part.querySelector("svg"), display ? " " : ""]));
      node.classList.add("typeset");
      node.role = "img";
      node.ariaLabel = tex;
      return;
    } catch {
      // What MathJax cannot read stays as it was written.
    }
  }
}

// Cuts before a factor or term that stands outside every brace.
function pieces(tex) {
  if (tex.length < 160 || tex.includes("\\begin")) return [tex];
  const loose = tex.replace(/\\(left|right)(?![a-z])/g, (_, side) => (side === "left" ? "\\Bigl" : "\\Bigr"));
  const cuts = [0];
  let depth = 0;
  for (const { 0: mark, index } of loose.matchAll(/\\.|[{}]|\s(?=\\(?:d?frac|Bigl|bar|int|epsilon|mathrm)|[(+=])/g)) {
    if (mark === "{") depth += 1;
    else if (mark === "}") depth -= 1;
    else if (depth === 0 && !mark.trim()) cuts.push(index);
  }
  return cuts.map((cut, place) => loose.slice(cut, cuts[place + 1]));
}

function formula(tex, display) {
  const node = element("span", display ? "formula display" : "formula", tex.trim());
  if (tex.length <= LONGEST_FORMULA) {
    node.dataset.tex = tex.trim();
    waiting.observe(node);
  }
  return node;
}

// A reference or an answer: one formula, with or without delimiters.
function expression(text) {
  const bare = text.trim().replace(/^(?:\$\$?|\\\[|\\\()([^$]*?)(?:\$\$?|\\\]|\\\))$/, "$1");
  return bare.includes("$") ? prose(text) : element("div", "prose", formula(bare, true));
}

function answerBlock(text) {
  const [, graph, amplitude] = text.match(/^([^]*\bAMPLITUDE\b[:*]*)([^]*)$/) ?? [text, text, ""];
  return element("div", "", element("pre", "source", graph.trim()), amplitude.trim() && expression(amplitude));
}

function marked({ block, code, display, brackets, environment, round, inline, bold, heading }) {
  if (block) return answerBlock(block);
  if (code !== undefined) return element("pre", "source", code);
  if (bold ?? heading) return withMarks(element("b"), bold ?? heading);
  return formula(display ?? brackets ?? environment ?? round ?? inline, !(round ?? inline));
}

const standsAlone = (node) => node?.matches("div, pre, .display");

function withMarks(node, text) {
  let done = 0;
  const appendText = (end, next) => {
    const words = text.slice(done, end);
    const started = standsAlone(node.lastElementChild) ? words.trimStart() : words;
    node.append(standsAlone(next) ? started.trimEnd() : started);
  };
  for (const match of text.matchAll(MARKS)) {
    const next = marked(match.groups);
    appendText(match.index, next);
    node.append(next);
    done = match.index + match[0].length;
  }
  appendText(text.length);
  return node;
}

function prose(text) {
  const start = Math.max(0, text.length - LONGEST_PROSE);
  return withMarks(element("div", "prose", text.slice(0, start)), start ? text.slice(start) : text.trim());
}
