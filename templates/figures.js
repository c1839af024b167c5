// Gives each figure its downloads, made from the page itself, and a slider to step through a tour or a walk.
(() => {
  const labels = document.body.dataset;

  /** @param {string} textContent @param {string} name @param {() => void} onclick */
  function button(textContent, name, onclick) {
    return Object.assign(document.createElement("button"), { type: "button", textContent, ariaLabel: name, title: name, onclick });
  }

  /** @param {string} name @param {string} type @param {string} text */
  function save(name, type, text) {
    const href = URL.createObjectURL(new Blob([text], { type }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  /** A spreadsheet would run a cell that starts with a sign as a formula. @param {string} cell */
  const guarded = (cell) => (/^[=+@-]/.test(cell) && !/^-\d+(\.\d+)?$/.test(cell) ? `'${cell}` : cell);

  /** Fades the numbers after a chosen one, and draws the path up to it. @param {HTMLElement} figure @param {SVGSVGElement} svg */
  function stepper(figure, svg) {
    const entries = [...svg.querySelectorAll(".f-entry text")].sort((a, b) => Number(a.textContent) - Number(b.textContent));
    if (entries.length < 2 || entries.some((entry, k) => entry.textContent !== String(k + 1))) return [];
    const line = svg.querySelector(":is(.s-path, [class^='s-strand']):has(> polyline)");
    const trail = document.createElementNS("http://www.w3.org/2000/svg", "polyline");
    Object.entries({ class: "s-path", fill: "none", "stroke-width": "2" }).forEach(([name, value]) => trail.setAttribute(name, value));
    const isTour = line && !svg.querySelector("polygon");
    /** @param {Element} entry */
    const centre = (entry) => `${entry.getAttribute("x")},${Number(entry.getAttribute("y")) - 5}`;
    const count = document.createElement("output");
    const slider = Object.assign(document.createElement("input"), { type: "range", min: "1", max: String(entries.length), ariaLabel: labels.step });
    slider.oninput = () => {
      const shown = slider.valueAsNumber;
      count.value = `${shown} / ${entries.length}`;
      figure.classList.toggle("stepping", shown < entries.length);
      entries.forEach((entry, k) => entry.classList.toggle("later", k >= shown));
      trail.setAttribute("points", entries.slice(0, shown).map(centre).join(" "));
      if (isTour && shown < entries.length) line.after(trail);
      else trail.remove();
    };
    const start = button(labels.step ?? "", labels.step ?? "", () => {
      start.replaceWith(slider, count);
      slider.value = "1";
      slider.dispatchEvent(new Event("input"));
      slider.focus();
    });

    // The arrows step for as long as the slider is there, wherever the focus has gone.
    addEventListener("keydown", (event) => {
      const isFree = figure.contains(slider) && !(event.target instanceof HTMLInputElement);
      const { top, bottom } = figure.getBoundingClientRect();
      if (!isFree || top > innerHeight || bottom < 0 || !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
      event.preventDefault();
      slider.stepUp(event.key === "ArrowRight" ? 1 : -1);
      slider.dispatchEvent(new Event("input"));
      slider.focus();
    });
    slider.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      slider.value = slider.max;
      slider.dispatchEvent(new Event("input"));
      count.remove();
      slider.replaceWith(start);
      start.focus();
    };
    return [start];
  }

  /** A copy whose text keeps its width where our typeface is not installed. @param {SVGSVGElement} svg */
  function portable(svg) {
    const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
    const lengths = [...svg.querySelectorAll("text")].map((text) => text.getComputedTextLength());
    copy.querySelectorAll("text").forEach((text, k) => {
      text.setAttribute("textLength", lengths[k].toFixed(1));
      text.setAttribute("lengthAdjust", "spacingAndGlyphs");
    });
    return copy;
  }

  /** The pictures of a figure as one, side by side. @param {SVGSVGElement[]} panels */
  function joined(panels) {
    const whole = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    let left = 0;
    for (const panel of panels) {
      whole.append(portable(panel));
      whole.lastElementChild?.setAttribute("x", String(left));
      left += panel.viewBox.baseVal.width + 18;
    }
    whole.setAttribute("width", String(left - 18));
    whole.setAttribute("height", String(Math.max(...panels.map((panel) => panel.viewBox.baseVal.height))));
    return whole;
  }

  for (const figure of document.querySelectorAll("figure[data-name]")) {
    if (!(figure instanceof HTMLElement)) continue;
    const pictures = [...(figure.querySelector(":scope > .picture")?.querySelectorAll("svg") ?? [])];
    const [svg] = pictures;
    const { name, rows, csv, steps } = figure.dataset;
    const tools = Object.assign(document.createElement("div"), { className: "tools" });
    if (svg) {
      /** @type {Node | undefined} */
      let whole;
      tools.addEventListener("click", () => (whole ??= pictures.length > 1 ? joined(pictures) : portable(svg)), true);
      tools.append(button("SVG", `${labels.download} SVG`, () => save(`${name}.svg`, "image/svg+xml", new XMLSerializer().serializeToString(whole ?? svg))));
    }
    if (rows || csv) {
      const data = () => csv ?? (rows ?? "").split("|").map((row) => `${row.split(" ").map(guarded).join(",")}\n`).join("");
      tools.append(button("CSV", `${labels.download} ${labels.data}`, () => save(`${name}.csv`, "text/csv", data())));
    }
    if (svg && steps !== undefined) tools.append(...stepper(figure, svg));
    figure.append(tools);
  }
})();
