// Exact matches first, then MiniSearch's ranking, each with its best sentence.
import MiniSearch from "minisearch";

const GREEK = {
  α: "alpha", β: "beta", γ: "gamma", δ: "delta", ε: "epsilon", θ: "theta", κ: "kappa", λ: "lambda",
  μ: "mu", ν: "nu", ρ: "rho", σ: "sigma", φ: "phi", ψ: "psi", ω: "omega",
};
const FILLERS = new Set("a an and do does how i in is my of on the to what why with".split(" "));

// One spelling for "Nyström's" and "nystroem", and for "centering" and "centered". 6.4 stays whole.
function words(text) {
  const plain = text.normalize("NFKD").toLowerCase().replace(/\p{M}|['’]s\b|(?<=\bpre)-/gu, "");
  const found = plain.replace(/./g, (c) => (c in GREEK ? ` ${GREEK[c]} ` : c)).match(/\d+\.\d+|[a-z0-9]+/g);
  return (found ?? [])
    .filter((word) => !FILLERS.has(word))
    .map((word) => word.replace(/(?<=[aou])e/g, "").replace(/(?<=...)(ing|ed|es|e|(?<!s)s)$/, ""));
}

function find(query) {
  const index = new MiniSearch({ fields: ["page", "heading", "text"], tokenize: words });
  index.addAll(window.entries.map((entry, id) => ({ ...entry, id, text: entry.sentences.join(" ") })));
  const ranked = index.search(query, {
    combineWith: "AND",
    prefix: (word) => /^[a-z]{3}/.test(word),
    fuzzy: (word) => (/^[a-z]{6}/.test(word) ? 1 : 0),
    boost: { page: 2, heading: 2 },
    boostDocument: (id) => window.entries[id].weight,
  });
  const wanted = words(query).join();
  const exact = window.entries.filter(({ names }) => names.some((name) => words(name).join() === wanted));
  const found = new Set([...exact.slice(0, 4), ...ranked.map(({ id }) => window.entries[id])]);
  return { found: [...found].slice(0, 20), terms: new Set(ranked.flatMap(({ terms }) => terms)) };
}

function element(tag, text, terms = new Set()) {
  const node = document.createElement(tag);
  const child = (name, properties) => node.appendChild(Object.assign(document.createElement(name), properties));
  for (const piece of text.split(/(`[^`]*`|\$[^$]*\$|\s+)/)) {
    const isHit = words(piece).some((word) => terms.has(word));
    if (piece.startsWith("$")) katex.render(piece.slice(1, -1), child("span", { className: "math" }), { throwOnError: false });
    else if (piece.startsWith("`")) child("code", { textContent: piece.slice(1, -1), className: isHit ? "mark" : "" });
    else if (isHit) child("mark", { textContent: piece });
    else node.append(piece);
  }
  return node;
}

function result({ page, heading, href, sentences }, terms) {
  const hits = sentences.map((sentence) => new Set(words(sentence).filter((word) => terms.has(word))).size);
  const item = document.createElement("li");
  item.append(
    Object.assign(element("a", heading ? `${page} › ${heading}` : page), { href }),
    element("p", sentences[hits.indexOf(Math.max(...hits))] ?? "", terms),
  );
  return item;
}

addEventListener("load", () => {
  const input = document.querySelector("main input");
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  input.focus();
  if (words(input.value).length === 0) return;
  const { found, terms } = find(input.value);
  const list = document.createElement("ul");
  list.append(...found.map((entry) => result(entry, terms)));
  document.getElementById("results").append(found.length ? list : "No section has all of these words.");
});
