// Searches the text of the book, and marks what was found on the page that it leads to.
// The index is a script, loaded on first use, so this works from disk too.
(() => {
  /** @typedef {{url: string, title: string, text: string, foldedTitle: string, folded: string, keywords: string}} Passage */
  const input = document.getElementById("_search");
  const list = document.getElementById("_results");
  if (!(input instanceof HTMLInputElement) || !list) return;
  const root = document.documentElement.dataset.root ?? "";
  const MOST_RESULTS = 30;
  /** @type {Promise<Passage[]> | undefined} */
  let loading;

  /** Lower case without accents, letter for letter, so that places in the text stay the same. @param {string} text */
  const fold = (text) =>
    text.replace(/[^ -~]/g, (c) => (/[\uac00-\ud7af]/.test(c) ? c : ({ "−": "-", "’": "'", "×": "x" }[c] ?? c.normalize("NFKD")[0]))).toLowerCase();

  /** @returns {Promise<Passage[]>} */
  function load() {
    return (loading ??= new Promise((resolve) => {
      const script = Object.assign(document.createElement("script"), { src: `${root}quadrille/search-index.js` });
      script.onload = () => {
        /** @type {string[][]} */
        const lines = Reflect.get(window, "quadrilleIndex");
        let [page, chapter] = ["", ""];
        resolve(lines.map(([address, title, text, keywords = ""]) => {
          const isSection = address.startsWith("#");
          if (!isSection) [page, chapter] = [address, title];
          const url = isSection ? page + address : page;
          const full = isSection ? `${chapter} › ${title}` : title;
          return { url, title: full, text, foldedTitle: fold(title), folded: fold(text), keywords: fold(keywords) };
        }));
      };
      document.head.append(script);
    }));
  }

  /** What a reader types for some words: "knights" for "knight's", "7040" for "7,040" and "12x12" for "12 x 12". @param {string} query */
  const typed = (query) =>
    fold(query.normalize("NFC")).replace(/["']/g, "").replace(/(\d),(?=\d{3}\b)/g, "$1").replace(/(\d) ?x ?(?=\d)/g, "$1x").replace(/\((\S+)\)$/, " $1").trim().replace(/\s+/g, " ");

  /** A word matches from its start, and a number only whole. Scripts without spaces match anywhere. @param {string} words */
  function pattern(words) {
    const pieces = (words.match(/\d+|[a-z]|[^]/g) ?? []).map((piece, k, all) => {
      if (/^\d/.test(piece)) return piece.replace(/(?<=\d)(?=(\d{3})+$)/g, "[, ]?");
      if (piece === "x" && /^\d/.test(all[k - 1] ?? "")) return " ?x ?";
      if (/[a-z]/.test(piece)) return /^[a-z]/.test(all[k + 1] ?? "") ? `${piece}'?` : piece;
      const literal = piece.replace(/[.*+?^${}()|[\]\\]/, "\\$&");
      return /[=+<>]/.test(piece) ? ` ?${literal} ?` : piece === " " ? "[ (-]*" : literal;
    });
    const before = /^\d/.test(words) ? "(?<![a-z0-9]|\\d[.,])" : /^[a-z\u0370-\u052f]/.test(words) ? "(?<![a-z0-9\\u0370-\\u052f])" : "";
    return new RegExp(before + pieces.join("") + (/\d$/.test(words) ? "(?!\\d|[.,]\\d)" : ""), "g");
  }

  /** Something comes before all that only refer to it by its name. @param {Passage} passage @param {RegExp} phrase @param {RegExp[]} words */
  function score(passage, phrase, words) {
    /** @param {RegExp} wanted */
    const weight = (wanted) =>
      (passage.foldedTitle.match(wanted) ? 10 : 0) + (passage.keywords.match(wanted) ? 1 : 0) + 2 * Math.min(passage.folded.match(wanted)?.length ?? 0, 3);
    const isNamed = passage.foldedTitle.match(phrase)?.[0] === passage.foldedTitle;
    return words.every(weight) || weight(phrase) ? (isNamed ? 1000 : 0) + 10 * weight(phrase) + words.reduce((sum, word) => sum + weight(word), 0) : 0;
  }

  /** @param {Passage} passage @param {RegExp[]} patterns */
  function result(passage, patterns) {
    const isInTitle = passage.foldedTitle.match(patterns[0]);
    const found = patterns.slice(0, isInTitle ? 1 : undefined).map((wanted) => new RegExp(wanted).exec(passage.folded)).find(Boolean);
    const [start, end] = found ? [found.index, found.index + found[0].length] : [0, 0];
    const match = passage.text.slice(start, end);

    /** @param {string} tag @param {string} textContent */
    const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
    const [page, anchor] = passage.url.split("#");
    const href = `${root}${page}?highlight=${encodeURIComponent(isInTitle ? "" : match)}${anchor ? `#${anchor}` : ""}`;
    const link = Object.assign(document.createElement("a"), { href });

    const before = start > 50 ? `…${passage.text.slice(start - 50, start).replace(/^\S* /, "")}` : passage.text.slice(0, start);
    const after = passage.text.length > end + 90 ? `${passage.text.slice(end, end + 90).replace(/ \S*$/, "")}…` : passage.text.slice(end);
    link.append(element("strong", passage.title), before, element("mark", match), after);
    return link;
  }

  /** The text of a passage: all that is in a figure or theorem, or else all from a heading on. @param {Element} place */
  function* textNodes(place) {
    const OWN = "figure[id], .block[id]";
    const whole = place.matches(OWN) ? place : (place.closest("article") ?? place);
    const walker = document.createTreeWalker(whole, NodeFilter.SHOW_TEXT);
    if (whole !== place) walker.currentNode = place;

    while (walker.nextNode()) {
      const parent = walker.currentNode.parentElement;
      const isApart = parent?.closest("svg, script, style, .verified, .grounds, .tools, .mark, .extent, .number, .running-head");
      const owner = parent?.closest(OWN);
      if (!isApart && (owner === place.closest(OWN) || !owner)) yield /** @type {Text} */ (walker.currentNode);
    }
  }

  /** Marks some words, or failing that their whole place. A formula has no spaces, so none count. @param {Element} place @param {string} words */
  function mark(place, words) {
    /** @type {{node: Text, at: number}[]} */
    const letters = [];
    let text = "";
    for (const node of words ? textNodes(place) : []) {
      for (const { 0: letter, index } of node.data.matchAll(/[^\u2061-\u2064]/gu)) {
        const plain = fold(letter.normalize("NFKD").replace(/\p{M}/gu, "").normalize("NFC")).replace(/\s/, " ");
        text += plain;
        letters.push(...Array(plain.length).fill({ node, at: index }));
      }
      if (node.parentElement?.closest("math")) {
        text += " ";
        letters.push({ node, at: 0 });
      }
    }

    const wanted = [...fold(words.normalize("NFKD").replace(/\p{M}/gu, "").normalize("NFC")).replace(/\s/g, "")];
    const loose = wanted.map((letter) => letter.replace(/[.*+?^${}()|[\]\\]/, "\\$&")).join(" *");
    const edges = [/^[a-z0-9]/.test(wanted[0] ?? "") ? "(?<![a-z0-9]|\\d[.,])" : "", /\d$/.test(words) ? "(?!\\d|[.,]\\d)" : ""];
    const found = words ? new RegExp(edges[0] + loose + edges[1]).exec(text) : null;

    const span = found ? letters.slice(found.index, found.index + found[0].length) : [];
    const marks = [...new Set(span.map(({ node }) => node))].map((node) => {
      if (node.parentElement?.closest("math")) return node.parentElement;
      const own = span.filter((letter) => letter.node === node);
      const range = new Range();
      range.setStart(node, own[0].at);
      range.setEnd(node, own[own.length - 1].at + String.fromCodePoint(node.data.codePointAt(own[own.length - 1].at) ?? 32).length);
      const element = document.createElement("mark");
      range.surroundContents(element);
      return element;
    });

    const [first = place.matches("article") ? (place.querySelector("h1") ?? place) : (place.closest(".equation") ?? place)] = marks;
    for (const element of [first, ...marks]) element.classList.add("found");
    for (let fold = first.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
    return first;
  }

  const words = new URLSearchParams(location.search).get("highlight");
  const place = document.getElementById(decodeURIComponent(location.hash.slice(1))) ?? document.querySelector("article");
  if (words !== null && place) {
    const first = mark(place, words);
    const show = () => first.scrollIntoView({ block: first.getBoundingClientRect().height > innerHeight / 2 ? "start" : "center" });
    addEventListener("load", () => document.fonts.ready.then(() => requestAnimationFrame(show)));
  }

  const search = async () => {
    const passages = await load();
    const query = typed(input.value);
    const [phrase, words] = [pattern(query), query.split(" ").map(pattern)];
    const scored = query ? passages.map((passage) => ({ passage, points: score(passage, phrase, words) })) : [];
    const best = scored.filter(({ points }) => points).sort((a, b) => b.points - a.points).slice(0, MOST_RESULTS);
    /** @type {HTMLElement[]} */
    const shown = best.map(({ passage }) => result(passage, [phrase, ...words]));
    if (query && !shown.length) shown.push(Object.assign(document.createElement("p"), { textContent: input.form?.dataset.none }));
    list.replaceChildren(...shown.map((content) => {
      const item = document.createElement("li");
      item.append(content);
      return item;
    }));
  };

  input.addEventListener("focus", search);
  input.addEventListener("input", search);
  input.form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    await search();
    list.querySelector("a")?.click();
  });
  input.form?.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) {
      event.preventDefault();
      stops[stops.findIndex((stop) => stop === document.activeElement) + move]?.focus();
    } else if (event.key === "Escape") {
      list.replaceChildren();
      input.blur();
    }
  });
  addEventListener("click", (event) => event.target !== input && list.replaceChildren());
})();
