// Asks the preview server to answer when the book has been rebuilt. Hidden tabs
// do not ask, since a browser keeps only a few connections to one server.
(async () => {
  const version = document.currentScript?.dataset.version;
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
