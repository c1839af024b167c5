// Themes, keys and links to headings. It runs before the page is drawn, so that a chosen theme does not flash.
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

  addEventListener("DOMContentLoaded", () => {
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
    const isBusy = event.target instanceof Element && event.target.closest("input, textarea, select, .scroll, [contenteditable]");
    if (isBusy || event.altKey || event.ctrlKey || event.metaKey) return;
    const turn = event.shiftKey ? undefined : { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
    const link = document.querySelector(`.turn a[rel="${turn}"]`);
    if (link instanceof HTMLAnchorElement) link.click();
    if (event.key === "/" || event.key === "s") {
      event.preventDefault();
      document.getElementById("_search")?.focus();
    }
  });
})();
