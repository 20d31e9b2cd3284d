"use strict";
// Whatever comes from a document enters the page as a text node, never as markup.

const PAGE = 300; // findings drawn at a time
const TINTS = 6;
const byId = (id) => document.getElementById(id);
const documents = byId("documents").textContent.split("\n").filter(Boolean).map((line) => JSON.parse(line));
const tints = new Map();
const findings = [];
let shown = PAGE;

for (const source of documents) {
  for (const sentence of source.sentences ?? []) {
    Object.assign(sentence, { source, parts: new Map(sentence.parts.map((part) => [part.id, part])) });
    sentence.words = [source.id, source.year, ...sentence.excerpts.map(([, text]) => text)].join(" ").toLowerCase();
    for (const part of sentence.parts.values()) {
      if (!part.arguments && !tints.has(part.type)) tints.set(part.type, `tint${tints.size % TINTS}`);
    }
    for (const finding of sentence.findings) {
      finding.sentence = sentence;
      finding.all = reached(finding);
      const names = finding.all.flatMap((part) => [part.text, part.name, ...(part.refs ?? [])]);
      finding.words = [finding.type, finding.label, ...names].join(" ").toLowerCase();
      findings.push(finding);
    }
  }
}

/** A finding's mentions and events, at any depth. */
function reached({ parts, sentence }) {
  const ids = new Set(parts);
  for (const id of ids) for (const [, inner] of sentence.parts.get(id)?.arguments ?? []) ids.add(inner);
  return [...ids].map((id) => sentence.parts.get(id)).filter(Boolean);
}

function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children);
  return element;
}

function drawMention(part) {
  const about = [part.type, ...part.refs, part.name].filter(Boolean).join(" ");
  return make("span", `mention ${tints.get(part.type)}`, part.text, make("small", "", about));
}

/** An event is a box that holds its arguments, and so the boxes of the events that it takes. */
function drawPart(id, sentence, drawn, depth) {
  const part = sentence.parts.get(id);
  if (!part) return make("small", "", id);
  if (!part.arguments) return drawMention(part);
  const classes = part.modifiers.includes("Negation") ? "event negated" : "event";
  const box = make("div", classes, make("span", "label", part.label), make("q", "", part.text));
  if (drawn.has(id) || depth === sentence.source.depth) {
    box.append(" …");
    return box;
  }
  drawn.add(id);
  for (const [role, inner] of part.arguments) {
    box.append(make("div", "argument", make("span", "role", role), drawPart(inner, sentence, drawn, depth + 1)));
  }
  return box;
}

function drawFinding(finding, marks) {
  const [first, second] = finding.parts.map((id) => drawPart(id, finding.sentence, new Set(), 0));
  const claim = second ? [first, make("span", "label", finding.label), second] : [first];
  const origin = make("small", "", [finding.type, finding.model].filter(Boolean).join(" · "));
  const about = make("div", "about", origin, make("span", "score", finding.score?.toFixed(2) ?? ""));
  const row = make("li", "finding", make("div", "claim", ...claim), about);
  const point = (on) => () => {
    for (const [mark, parts] of marks) mark.classList.toggle("active", on && parts.some((part) => finding.all.includes(part)));
  };
  return Object.assign(row, { tabIndex: 0, onmouseenter: point(true), onfocus: point(true), onmouseleave: point(false), onblur: point(false) });
}

/** The text is cut at every mention's edge, so mentions may overlap. Offsets count code points, not UTF-16 units. */
function drawExcerpt(text, start, words, parts, marks) {
  const characters = Array.from(words);
  const end = start + characters.length;
  const edges = [...new Set([start, end, ...parts.flatMap((part) => part.spans.flat())])].sort((a, b) => a - b);
  edges.slice(1).forEach((to, at) => {
    const from = edges[at];
    if (from < start || to > end) return;
    const piece = characters.slice(from - start, to - start).join("");
    const over = parts.filter((part) => part.spans.some(([a, b]) => a <= from && to <= b));
    if (!over.length) return text.append(piece);
    const mentions = over.filter((part) => !part.arguments).sort((a, b) => a.text.length - b.text.length);
    const mark = make("mark", mentions.length ? tints.get(mentions[0].type) : "trigger", piece);
    mark.classList.toggle("shared", mentions.length > 1);
    mark.title = [...new Set(over.map((part) => `${part.type}: ${part.text}`))].join("\n");
    marks.push([mark, over]);
    text.append(mark);
  });
  return end;
}

function drawSentence(sentence, own) {
  const parts = [...new Set(own.flatMap((finding) => finding.all))];
  const text = make("p", "sentence");
  const marks = [];
  const ends = sentence.excerpts.map(([start, words], at) => {
    if (at) text.append(" … ");
    return drawExcerpt(text, start, words, parts, marks);
  });
  const place = [sentence.source.year, sentence.part, `characters ${sentence.excerpts[0][0]}–${ends.at(-1)}`];
  const heading = make("h2", "", sentence.source.id, make("small", "", place.filter(Boolean).join(" · ")));
  return make("article", "", heading, text, make("ul", "", ...own.map((finding) => drawFinding(finding, marks))));
}

function draw() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const [type, least] = [byId("type").value, Number(byId("score").value)];
  const kept = findings.filter(
    (finding) =>
      (!type || finding.type === type) &&
      (finding.score ?? 1) >= least &&
      words.every((word) => finding.sentence.words.includes(word) || finding.words.includes(word)),
  );
  const bySentence = new Map();
  for (const finding of kept.slice(0, shown)) {
    if (!bySentence.has(finding.sentence)) bySentence.set(finding.sentence, []);
    bySentence.get(finding.sentence).push(finding);
  }
  const drawn = document.createDocumentFragment();
  for (const [sentence, own] of bySentence) drawn.append(drawSentence(sentence, own));
  byId("sentences").replaceChildren(drawn);
  const sources = new Set(kept.map((finding) => finding.sentence.source)).size;
  byId("count").textContent = `${kept.length} of ${findings.length} findings, in ${sources} of ${documents.length} documents`;
  byId("least").value = least.toFixed(2);
  byId("more").hidden = kept.length <= shown;
}

const types = new Map();
for (const { type, label, parts } of findings) {
  const name = parts.length === 2 && label !== type ? `${type}: ${label}` : type;
  types.set(type, { name, count: (types.get(type)?.count ?? 0) + 1 });
}
for (const type of [...types.keys()].sort()) {
  byId("type").append(new Option(`${types.get(type).name} (${types.get(type).count})`, type));
}
const versions = new Set(documents.map((source) => source.vocabularies).filter(Boolean));
if (versions.size) byId("versions").textContent = `Ids and names are from ${[...versions].join(", and from ")}.`;
for (const id of ["search", "type", "score"]) {
  byId(id).addEventListener("input", () => {
    shown = PAGE;
    draw();
  });
}
byId("more").addEventListener("click", () => {
  shown += PAGE;
  draw();
});
draw();
