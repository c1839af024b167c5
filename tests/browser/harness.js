// What the tests share. QUADRILLE names the binary, and the bundled book's site must be in output/.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const phone = { viewport: { width: 375, height: 700 } };
export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const quadrille = process.env.QUADRILLE ?? path.join(repository, "target/debug/quadrille");
export const site = path.join(repository, "output");
export const pages = fs.readdirSync(site, { recursive: true }).filter((name) => name.endsWith(".html"));
const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium")).find(fs.existsSync);
export const chromiumPath = process.env.QUADRILLE_BROWSER ?? onPath;
export const browser = await chromium.launch({ executablePath: chromiumPath });
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "quadrille-"));
export const address = (name, root = site) => pathToFileURL(path.join(root, name)).href;

after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
});

export async function open(url, options = {}) {
  const page = await browser.newPage(options);
  page.on("pageerror", (error) => assert.fail(error));
  await page.goto(url);
  return page;
}

export function book(name, chapter) {
  const root = path.join(scratch, name);
  fs.mkdirSync(path.join(root, "content/deep"), { recursive: true });
  fs.writeFileSync(path.join(root, "content/deep/a.md"), chapter);
  return root;
}

export async function openChapter(name, chapter) {
  const root = book(name, chapter);
  execFileSync(quadrille, ["build", root], { stdio: "ignore" });
  const page = await open(address("output/deep/a.html", root));
  await page.evaluate(() => document.fonts.ready);
  return page;
}

export async function graveFaults(page) {
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core/axe.min.js") });
  // Each drawing is one image to assistive technology, and its thousands of shapes only slow axe down.
  await page.evaluate(() => document.querySelectorAll("svg.drawing").forEach((svg) => svg.replaceChildren()));
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
  const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return grave.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)}`);
}
