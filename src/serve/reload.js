// Asks the preview server to answer when the book has been rebuilt. Hidden tabs
// do not ask, since a browser keeps only a few connections to one server.
(async () => {
  const version = document.currentScript?.dataset.version;

  // Warnings that have been folded away stay so until their number changes.
  const warnings = document.getElementById("_warnings");
  if (warnings instanceof HTMLDetailsElement) {
    const summary = warnings.firstElementChild?.textContent ?? "";
    warnings.ontoggle = () => sessionStorage.setItem("quadrille-folded", warnings.open ? "" : summary);
    try {
      warnings.open = sessionStorage.getItem("quadrille-folded") !== summary;
    } catch {
      // Storage may be forbidden, and they then stay open.
    }
  }

  const pause = () => new Promise((resume) => setTimeout(resume, 300));
  for (;;) {
    try {
      if (document.hidden) await pause();
      else if ((await (await fetch(`/_changes?${version}`)).text()) !== version) return location.reload();
    } catch {
      await pause();
    }
  }
})();
