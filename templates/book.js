// Themes, keys, links to headings, and fitting what is wide. It runs before the page is drawn, so that a chosen theme does not flash.
(() => {
  const root = document.documentElement;
  root.classList.add("scripted");
  try {
    root.dataset.theme = localStorage.getItem("quadrille-theme") ?? "";
  } catch {
    // Storage may be forbidden; the system's theme still applies.
  }

  function switchTheme() {
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = isDark ? "light" : "dark";
    try {
      localStorage.setItem("quadrille-theme", root.dataset.theme);
    } catch {
      // The choice then lasts for this page only.
    }
  }

  /** The page comes with estimates of how wide its displays and tables are. This measures them. */
  function measureWidths() {
    // A table may hold a wide formula, so the two are measured in turn.
    for (const selector of [".wide", ".scroll:not(.picture)"]) measure([...document.querySelectorAll(selector)].filter((box) => box.clientWidth > 0));
  }

  /** @param {Element[]} boxes */
  function measure(boxes) {
    for (const box of boxes) box.classList.add("measured");
    const widths = boxes.map((box) => box.scrollWidth / parseFloat(getComputedStyle(box.lastElementChild ?? box).fontSize));

    boxes.forEach((box, k) => {
      box.classList.remove("measured");
      if (box instanceof HTMLElement && (widths[k] > 12 || box.style.length)) box.style.setProperty("--width", (widths[k] * 1.02).toFixed(2));
    });
  }

  /** Opens every fold that something is in. @param {Element | null} element */
  function unfold(element) {
    for (let fold = element?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  }

  const unfoldTarget = () => unfold(document.querySelector(":target")?.parentElement ?? null);
  addEventListener("hashchange", unfoldTarget);
  addEventListener("beforeprint", measureWidths);
  addEventListener("load", () => {
    unfoldTarget();
    measureWidths();
    document.fonts.ready.then(measureWidths);
  });

  // A browser that cannot open a mark in place goes to its row in the list of checks.
  addEventListener("click", ({ target }) => {
    const panel = target instanceof Element && document.getElementById(target.getAttribute("popovertarget") ?? "");
    const row = panel && !("popover" in panel) && /** @type {Element} */ (panel).querySelector(".onward a");
    if (row instanceof HTMLAnchorElement) row.click();
  });

  /** The list of chapters stays where it was from page to page, unless that would hide this one. @param {HTMLElement} sidebar */
  function keepPlace(sidebar) {
    try {
      sidebar.scrollTop = Number(sessionStorage.getItem("quadrille-sidebar"));
      const [entry] = performance.getEntriesByType("navigation");
      const isReload = entry instanceof PerformanceNavigationTiming && entry.type === "reload";

      const current = sidebar.querySelector("[aria-current]");
      const top = current instanceof HTMLElement && !isReload ? current.offsetTop - sidebar.scrollTop : 0;
      if (top < 0 || top > sidebar.clientHeight - 30) sidebar.scrollTop += top - sidebar.clientHeight / 3;
      addEventListener("pagehide", () => sessionStorage.setItem("quadrille-sidebar", String(sidebar.scrollTop)));
    } catch {
      // Without storage it starts at its top.
    }
  }

  addEventListener("DOMContentLoaded", () => {
    const sidebar = document.getElementById("_sidebar");
    if (sidebar) keepPlace(sidebar);

    // An article that has moved has kept all its anchors.
    const onward = document.querySelector(".notice.forwarding a");
    if (onward instanceof HTMLAnchorElement) location.replace(onward.href + location.hash);

    document.getElementById("_theme")?.addEventListener("click", switchTheme);
    for (const heading of document.querySelectorAll("main :is(h2, h3, h4)[id]")) {
      const link = Object.assign(document.createElement("a"), { className: "anchor", href: `#${heading.id}`, textContent: "#" });
      link.ariaLabel = heading.textContent;
      heading.append(link);
    }
  });

  addEventListener("keydown", (event) => {
    const within = (/** @type {string} */ selector) => event.target instanceof Element && event.target.closest(selector);
    if (within("input, textarea, select, [contenteditable]") || event.altKey || event.ctrlKey || event.metaKey) return;

    // A reader who is among results, in a figure or stepping through one expects the arrows to stay there.
    const isBusy = within(".search, .scroll, .wide, .tools, .grounds") || document.querySelector("#_results a, .tools input");
    const turn = event.shiftKey || isBusy ? undefined : { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
    const link = document.querySelector(`.turn a[rel="${turn}"]`);
    if (link instanceof HTMLAnchorElement) link.click();
    if (event.key === "/" || event.key === "s") {
      event.preventDefault();
      document.getElementById("_search")?.focus();
    }
  });
})();
