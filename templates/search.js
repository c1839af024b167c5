// Searches the text of every section. The index is a script, loaded on first use, so this works from disk too.
(() => {
  /** @typedef {{url: string, title: string, text: string, foldedTitle: string, folded: string}} Passage */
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
        resolve(lines.map(([address, title, text]) => {
          const isSection = address.startsWith("#");
          if (!isSection) [page, chapter] = [address, title];
          const url = isSection ? page + address : page;
          return { url, title: isSection ? `${chapter} › ${title}` : title, text, foldedTitle: fold(title), folded: fold(text) };
        }));
      };
      document.head.append(script);
    }));
  }

  /** A word matches from its start, and a number only whole. Scripts without spaces match anywhere. @param {string} words */
  function pattern(words) {
    const literal = words.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    const before = /^[a-z0-9\u0370-\u052f]/.test(words) ? "(?<![a-z0-9\\u0370-\\u052f])" : "";
    return new RegExp(before + literal + (/[0-9]$/.test(words) ? "(?![0-9])" : ""), "g");
  }

  /** @param {Passage} passage @param {RegExp} phrase @param {RegExp[]} words */
  function score(passage, phrase, words) {
    /** @param {RegExp} wanted */
    const weight = (wanted) => (passage.foldedTitle.match(wanted) ? 10 : 0) + Math.min(passage.folded.match(wanted)?.length ?? 0, 5);
    return words.every(weight) ? 10 * weight(phrase) + words.reduce((sum, word) => sum + weight(word), 0) : 0;
  }

  /** @param {Passage} passage @param {RegExp[]} patterns */
  function result(passage, patterns) {
    const found = patterns.map((wanted) => new RegExp(wanted).exec(passage.folded)).find(Boolean);
    const [start, end] = found ? [found.index, found.index + found[0].length] : [0, 0];
    /** @param {string} tag @param {string} textContent */
    const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
    const link = Object.assign(document.createElement("a"), { href: root + passage.url });
    const before = (start > 50 ? "…" : "") + passage.text.slice(Math.max(0, start - 50), start);
    const after = passage.text.slice(end, end + 90) + (passage.text.length > end + 90 ? "…" : "");
    link.append(element("strong", passage.title), before, element("mark", passage.text.slice(start, end)), after);
    return link;
  }

  const search = async () => {
    const passages = await load();
    const query = fold(input.value.normalize("NFC")).replace(/"/g, "").trim().replace(/\s+/g, " ");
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
