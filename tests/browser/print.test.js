// Reads the PDFs that Chromium and pdflatex make, with poppler's tools.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { address, book, chromiumPath, open, quadrille, repository, scratch } from "./harness.js";

const fixture = (name) => path.join(repository, "tests/fixtures", name);
const run = (program, ...words) => execFileSync(program, words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "pipe"] });
const sheetsOf = (pdf) => run("pdftotext", "-layout", pdf, "-").split("\f").slice(0, -1);
const words = (text) => text.normalize("NFKC").replace(/\s+/g, " ");

function printed(root, name, ...options) {
  const pdf = path.join(scratch, `${name}.pdf`);
  run(quadrille, "export", "pdf", root, "--output", pdf, ...options);
  return pdf;
}

/** Each run of text, with its sheet, its size in points, its foot as a share of the sheet, and any link. */
function runsOf(pdf) {
  const sizes = new Map();
  const runs = [];
  let sheet, height, width;
  for (const line of run("pdftohtml", "-xml", "-i", "-stdout", "-zoom", "3", "-hidden", pdf).split("\n")) {
    const number = (name) => Number(line.match(` ${name}="(-?\\d+)"`)[1]);
    if (line.includes("<page ")) [sheet, height, width] = [number("number"), number("height"), number("width")];
    if (line.includes("<fontspec ")) sizes.set(number("id"), number("size") / 3);
    if (line.startsWith("<text ")) {
      const [foot, right] = [(number("top") + number("height")) / height, (number("left") + number("width")) / width];
      runs.push({ sheet, foot, right, size: sizes.get(number("font")), text: line.replace(/<[^>]*>/g, ""), href: line.match(/href="([^"]*)"/)?.[1] });
    }
  }
  return runs;
}

test("the bundled PDF reads as a book", async () => {
  const pdf = printed(repository, "book");
  const [sheets, runs] = [sheetsOf(pdf), runsOf(pdf)];
  const front = sheets.slice(1, 3).join("\n");

  // Each line of the contents gives the sheet on which its chapter starts, and links there.
  const entries = [...front.matchAll(/^ *(?:(\d+) +)?(\S.*?) {3,}(\d+)$/gm)].map(([, number, title, sheet]) => ({ number, title, sheet: Number(sheet) }));
  assert.deepEqual(entries.map(({ number, title }) => number ?? title), [...Array.from({ length: 31 }, (_, k) => String(k + 1)), "Solutions", "Errata"]);
  for (const [k, { number, title, sheet }] of entries.entries()) {
    assert.ok(words(sheets[sheet - 1]).includes(number ? `Chapter ${number} ${words(title)}` : `${title} ${title}`), title);
    assert.ok(runs.some((own) => own.sheet <= 3 && own.href?.endsWith(`#${sheet}`)), `no link to ${title}`);

    const last = (entries[k + 1]?.sheet ?? sheets.length + 1) - 1;
    for (let own = sheet; own <= last; own++) {
      const lines = sheets[own - 1].trim().split("\n");
      assert.ok(lines[0].endsWith(title), `the head of sheet ${own}`);
      assert.equal(lines.at(-1).trim(), String(own));

      // Only the last sheet of a chapter may end early.
      const filled = Math.max(...runs.filter((text) => text.sheet === own && text.foot < 0.93).map(({ foot }) => foot));
      assert.ok(own === last || filled > 0.6, `sheet ${own} is filled to ${filled}`);
    }
  }

  const asked = sheets.flatMap((text, k) => [...words(text).matchAll(/Solution, p\. (\d+)/g)].map((found) => [k + 1, Number(found[1])]));
  assert.ok(asked.length >= 6);
  for (const [from, to] of asked) assert.match(words(sheets[to - 1]), new RegExp(`, p\\. ${from}\\b`));

  const addresses = run("pdfinfo", "-url", pdf).split("\n").slice(1).filter(Boolean);
  assert.deepEqual(addresses.filter((line) => !/ https?:\/\//.test(line)), []);
  assert.ok(runs.filter(({ href }) => href?.includes("#")).length > 200);

  const tours = runs.filter(({ sheet, text }) => sheet >= entries[8].sheet && sheet < entries[9].sheet && /^[\d ]{3,}$/.test(text));
  assert.ok(tours.length > 300 && tours.every(({ size }) => size >= 6), String(Math.min(...tours.map(({ size }) => size))));
  assert.match(words(sheets.join(" ")), /fn same_numbers\(t, u\)/);
});

test("only a very wide formula or table yields, and it keeps its end", () => {
  const pdf = printed(fixture("awkward"), "awkward");
  const runs = runsOf(pdf);

  assert.ok(Math.abs(runs.find(({ text }) => text.includes("Own macros")).size - 10.5) < 0.4);
  for (const end of ["777", "888", "555", "999", "444", "333"]) {
    assert.ok(runs.some(({ text, right }) => text.includes(end) && right < 0.92), end);
  }
  assert.ok(runs.find(({ text }) => text.includes("777")).size > 10);

  assert.match(words(sheetsOf(pdf).join(" ")), /Words behind the fold\..*fn double/);
  assert.match(run("pdfinfo", "-url", pdf), /https:\/\/example\.org\/a_b\/checks\.html#c/);
});

test("an offprint has one article with its own solutions, and its ticks lead to its checks", () => {
  const pdf = printed(fixture("awkward"), "offprint", "--chapter", "text.md", "--checks");
  const text = words(sheetsOf(pdf).join(" "));

  assert.match(text, /Theorem 1\.1.*The answer is hidden.*“It is true\.”/);
  assert.doesNotMatch(text, /Contents|Own macros|Someone printed|Figure 3\.4/);
  assert.doesNotMatch(run("pdfinfo", "-url", pdf), /checks\.html|file:/);
});

test("a browser that cannot see the temporary folder still prints", () => {
  const [root, hidden] = [book("confined", "# A\n"), fs.mkdtempSync(path.join(scratch, "hidden-"))];
  const browser = path.join(scratch, "confined-browser");
  fs.writeFileSync(browser, `#!/bin/sh\ncase "$*" in *${hidden}*|*/.[a-z]*) exit 1;; esac\nTMPDIR=/tmp exec ${chromiumPath} "$@"\n`, { mode: 0o755 });

  execFileSync(quadrille, ["export", "pdf", root, "--output", path.join(root, "a.pdf"), "--browser", browser], { env: { ...process.env, TMPDIR: hidden }, stdio: "ignore" });
  assert.deepEqual(fs.readdirSync(root).sort(), ["a.pdf", "content"]);
});

function compiled(root, name, ...options) {
  const cwd = path.join(scratch, `${name}-latex`);
  run(quadrille, "export", "latex", root, "--output", cwd, ...options);

  for (let pass = 0; pass < 3; pass++) {
    const { status, stdout } = spawnSync("pdflatex", ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "main.tex"], { cwd, encoding: "latin1", maxBuffer: 1 << 28 });
    assert.equal(status, 0, stdout.slice(-2000));
  }
  const log = fs.readFileSync(path.join(cwd, "main.log"), "latin1");
  assert.deepEqual(log.match(/^.*(undefined|multiply defined|Rerun to|Missing character|Float too large|Overfull \\[hv]box \(\d\d).*$/gm), null);
  return cwd;
}

/** Holds the number that LaTeX gave each label to the one that the site shows. */
async function compareNumbers(root, folder) {
  const site = path.join(folder, "site");
  run(quadrille, "build", root, "--output", site, ...(root === repository ? ["--locked"] : []));
  const labels = new Map([...fs.readFileSync(path.join(folder, "main.aux"), "utf8").matchAll(/\\newlabel\{(.*?)\}\{\{(.*?)\}\{\d+\}/g)].map(([, name, number]) => [name, number.replace(/[{}]/g, "")]));

  const page = await open(address("print.html", site));
  const shown = await page.evaluate(() =>
    [...document.querySelectorAll("figure[id], .block[id], .equation[id]")].map((thing) => {
      const nameOf = (own) => own?.querySelector(":scope > figcaption .number, :scope > .block-title strong, :scope > .equation-number")?.textContent ?? "";
      const number = (own) => nameOf(own).match(/\S*$/)[0].replace(/\.$/, "");
      const whole = thing.matches("figure") && number(thing).startsWith("(") ? number(thing.closest(".group")) : "";
      return [thing.id.replace(/^p\d+-/, ""), whole + (thing.matches(".equation") ? number(thing).slice(1, -1) : number(thing))];
    }),
  );

  const numbered = shown.filter(([id, number]) => /^\d/.test(number) && !id.startsWith("_"));
  const isAgreed = ([id, number]) => [id, `${id}-2`, `${id}-3`].some((name) => labels.get(name) === number);
  assert.deepEqual(numbered.filter((own) => !isAgreed(own)), []);
  return numbered.length;
}

test("the bundled book's LaTeX compiles cleanly, with the numbers of the site", async () => {
  const folder = compiled(repository, "book", "--checks");
  assert.ok((await compareNumbers(repository, folder)) > 200);
  assert.deepEqual(run("pdfimages", "-list", path.join(folder, "main.pdf")).trim().split("\n").slice(2), []);
});

test("awkward text stays text in LaTeX, and awkward numbers agree", async () => {
  const root = path.join(scratch, "awkward");
  fs.cpSync(fixture("awkward"), root, { recursive: true });
  const folder = compiled(root, "awkward", "--checks");
  assert.ok((await compareNumbers(root, folder)) > 12);

  const text = words(sheetsOf(path.join(folder, "main.pdf")).join(" "));
  assert.ok(text.split("50% & #1 _x \\input{y}").length > 5);
  assert.match(text, /\\end\{listing\} \\end\{alltt\} \\input\{y\} \^\^5c % \$ # & _ ~/);
  assert.match(text, /See \(Ball 1905\), \(Ball 1905, p\. 3\)/);
  for (const end of ["777", "888", "555", "999", "444", "333", "40640"]) assert.ok(text.includes(end), end);
});

test("a corrected journal compiles with the numbers that its editions keep, whole and as an offprint", async () => {
  const root = path.join(scratch, "journal");
  fs.cpSync(fixture("journal"), root, { recursive: true });
  assert.ok((await compareNumbers(root, compiled(root, "journal"))) > 5);

  const offprint = words(sheetsOf(path.join(compiled(root, "durer", "--chapter", "durer"), "main.pdf")).join(" "));
  assert.match(offprint, /This article has been corrected.*Errata/);
});

test("every figure's own LaTeX compiles", () => {
  const cwd = path.join(scratch, "fragments");
  for (const root of [repository, fixture("awkward")]) run(quadrille, "export", "figures", root, "--format", "latex", "--output", cwd);

  const inputs = fs.readdirSync(cwd).filter((name) => name.endsWith(".tex")).map((name) => `\\setbox0\\hbox{$\\input{${name}}$}\n`);
  fs.writeFileSync(path.join(cwd, "all.ltx"), `\\documentclass{article}\\usepackage{amssymb}\\begin{document}\n${inputs.join("")}x\\end{document}\n`);
  const { status, stdout } = spawnSync("pdflatex", ["-interaction=nonstopmode", "-halt-on-error", "all.ltx"], { cwd, encoding: "latin1" });
  assert.equal(status, 0, stdout.slice(-1000));
  assert.ok(inputs.length > 190);
});

test("each of KaTeX's examples compiles", { skip: !process.env.QUADRILLE_TEST_SETS }, () => {
  const examples = JSON.parse(fs.readFileSync(path.join(process.env.QUADRILLE_TEST_SETS, "katex-examples.json")));
  const formulas = examples.filter((tex) => !/^\\(href|html|includegraphics)/.test(tex)).map((tex) => `$$ ${tex} $$\n\n`);
  assert.equal(formulas.length, 990);
  compiled(book("katex", formulas.join("")), "katex");
});
