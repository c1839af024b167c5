// Reads the built book in headless Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { address, book, graveFaults, open, openChapter, pages, quadrille, repository, scratch } from "./harness.js";

test("search works from disk in any script, and lands on the section or figure", async () => {
  const sections = ["幻方是一种数阵", "Магический Квадрат", "By Albrecht Dürer", "<<magic 4 id=four>>", '<<magic 5 id=five caption="Zebra">>', "Not 340 or 134"];
  const root = book("search", `# Title\n\n${sections.map((text, k) => `## S${k}\n\n${text}\n`).join("\n")}`);
  execFileSync(quadrille, ["build", root], { stdio: "ignore" });
  for (const [query, anchor] of [["幻方", "s0"], ["квадрат", "s1"], ["durer", "s2"], ["order 4", "four"], ["34", "four"], ["zeb", "five"]]) {
    const page = await open(address("output/deep/a.html", root));
    await page.keyboard.press("/");
    await page.keyboard.insertText(query);
    await page.locator("#_results a").first().waitFor();
    await page.keyboard.press("Enter");
    await page.waitForURL((url) => url.hash === `#${anchor}`);
    await page.locator(".found").waitFor();
    await page.close();
  }
});

test("the theme follows the system, can be switched, and is remembered", async () => {
  const page = await open(address("index.html"), { colorScheme: "dark" });
  const ink = () => page.locator(".f-entry").first().evaluate((group) => getComputedStyle(group).fill);
  const dark = await ink();
  await page.click("#_theme");
  const light = await ink();
  assert.notEqual(light, dark);
  await page.reload();
  assert.equal(await ink(), light);
  await page.keyboard.press("ArrowRight");
  await page.waitForURL("**/three-cases.html");
});

test("a reader can step through a tour and download it", async () => {
  const page = await open(address("tours/first-look.html"));
  const figure = page.locator("#beverley");
  await figure.getByRole("button", { name: "Step through" }).click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual((await figure.locator(".f-entry text:not(.later)").allTextContents()).sort(), ["1", "2", "3"]);
  for (const [name, start] of [["Download data", "1,30,47,52,5,28,43,54\n"], ["Download SVG", '<svg xmlns="http://www.w3.org/2000/svg"']]) {
    const [download] = await Promise.all([page.waitForEvent("download"), figure.getByRole("button", { name }).click()]);
    assert.ok(fs.readFileSync(await download.path(), "utf8").startsWith(start));
  }
});

test("without scripts, figures, claims and navigation still work", async () => {
  const page = await open(address("index.html"), { javaScriptEnabled: false, viewport: { width: 375, height: 700 } });
  assert.ok(await page.locator("#first-square .verified code").first().isVisible());
  await page.locator(".sidebar").getByText("A census").click();
  await page.waitForURL("**/census.html");
});

test("a mark names its claims unopened, in print too, and opens to its witnesses", async () => {
  const root = book("marks", '<<magic 5 method=bachet expect="not pandiagonal">>\n');
  execFileSync(quadrille, ["build", root], { stdio: "ignore" });
  const page = await open(address("output/deep/a.html", root), { javaScriptEnabled: false });
  const [summary, witness] = [page.locator(".verified summary"), page.locator(".verified .evidence")];
  assert.equal(await summary.innerText(), "verified: magic; not pandiagonal");
  assert.ok(!(await witness.isVisible()));
  await summary.click();
  assert.ok(await witness.isVisible());
  await page.emulateMedia({ media: "print" });
  assert.ok((await summary.isVisible()) && !(await witness.isVisible()));
});

test("no page scrolls sideways at 375 px or asks another host for anything", async () => {
  const page = await open("about:blank", { viewport: { width: 375, height: 700 } });
  const foreign = [];
  page.on("request", (request) => /^(file|data):/.test(request.url()) || foreign.push(request.url()));
  page.on("requestfailed", (request) => foreign.push(request.url()));
  assert.ok(pages.length > 15);
  for (const name of pages) {
    await page.goto(address(name));
    assert.equal(await page.evaluate(() => document.fonts.ready.then(() => document.documentElement.scrollWidth)), 375, name);
  }
  assert.deepEqual(foreign, []);
});

test("a small root has no gap after it, and the formula after a bracket stays with it", async () => {
  const page = await openChapter("roots", "$\\sqrt{n}$\n\n$\\surd n$\n\nword word ($n + 1$th)");

  const width = async (index) => (await page.locator("main math").nth(index).boundingBox()).width;
  assert.ok((await width(0)) - (await width(1)) < 3);

  await page.addStyleTag({ content: "main p { width: 1px; }" });
  const tops = await page.locator(".bound").evaluate((span) => [...span.getClientRects()].map((box) => box.top));
  assert.equal(new Set(tops).size, 1);
});

test("a big delimiter is as big with a script, or alone in a fraction", async () => {
  const page = await openChapter("big", "$$ a \\bigg| + \\bigg|_0^1 + \\frac{\\bigg|}{2} $$");

  const heights = await page.locator("mo[minsize]").evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().height));
  assert.equal(heights.length, 3);
  assert.ok(Math.min(...heights) > 35, String(heights));
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no serious or critical fault in the ${colorScheme} theme`, async () => {
    const page = await open("about:blank", { colorScheme });
    const faults = [];
    for (const name of pages) {
      await page.goto(address(name));
      faults.push(...(await graveFaults(page)).map((fault) => `${name}: ${fault}`));
    }
    assert.deepEqual(faults, []);
  });
}

test("a corrected journal's old links lead on, and its errata fit a phone and pass axe", async () => {
  const root = path.join(scratch, "journal");
  const journal = path.join(repository, "tests/fixtures/journal");
  execFileSync(quadrille, ["build", journal, "--locked", "--output", root], { stdio: "ignore" });
  execFileSync(quadrille, ["diff", journal, "--html", path.join(root, "changes.html")], { stdio: "ignore" });

  const page = await open(`${address("7/knights.html", root)}#walk`, { viewport: { width: 375, height: 700 } });
  await page.waitForURL(`${address("7/tours.html", root)}#walk`);

  const plain = await open(`${address("7/knights.html", root)}#walk`, { javaScriptEnabled: false });
  assert.ok(await plain.locator("#walk a").isVisible());
  await plain.goto(address("7/knights.html", root));
  assert.ok(await plain.locator("#walk a").isHidden());

  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    for (const name of ["errata.html", "changes.html", "7/durer.html", "7/tours.html"]) {
      await page.goto(address(name, root));
      assert.equal(await page.evaluate(() => document.fonts.ready.then(() => document.documentElement.scrollWidth)), 375, name);
      assert.deepEqual(await graveFaults(page), [], name);
    }
  }
});

async function preview(context, root, options = {}) {
  const server = spawn(quadrille, ["serve", root, "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  context.after(() => server.kill());
  const [url] = String(await once(server.stdout, "data")).match(/http:\S+/);
  const save = (text) => fs.writeFileSync(path.join(root, "content/deep/a.md"), text);
  return { page: await open(`${url}deep/a.html`, options), save };
}

test("the preview reloads on a save, and shows errors over the last good page", async (context) => {
  const { page, save } = await preview(context, book("preview", "# First\n"));
  save("# Second\n");
  await page.getByRole("heading", { name: "Second" }).waitFor();
  save("# Third\n\n<<magic 2>>\n");
  await page.getByRole("alert").getByText("no magic square of order 2").waitFor();
  assert.ok(await page.getByRole("heading", { name: "Second" }).isVisible());
  save("# Fourth\n");
  await page.getByRole("heading", { name: "Fourth" }).waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("the preview shows warnings, and goes on reloading after a tag is left open", async (context) => {
  const { page, save } = await preview(context, book("unclosed", "# First\n"));
  save("---\ndate: 2026-02-30\n---\n# Second\n");
  await page.getByText("is no day of the calendar").waitFor();

  for (const opening of ["<script>", "<textarea>"]) {
    save(`# Open\n\n${opening}\n`);
    await page.getByRole("heading", { name: "Open" }).waitFor();
    save("# Closed\n");
    await page.getByRole("heading", { name: "Closed" }).waitFor();
  }
});

test("the sidebar keeps its place when the preview reloads", async (context) => {
  const root = book("long-contents", "# First\n");
  for (let k = 100; k < 138; k++) fs.writeFileSync(path.join(root, `content/deep/b${k}.md`), `# Part ${k}\n`);
  const { page, save } = await preview(context, root, { viewport: { width: 1400, height: 400 } });
  const entry = page.getByRole("link", { name: "Part 130" });
  await entry.scrollIntoViewIfNeeded();
  const before = await entry.boundingBox();

  save("# Second\n");
  await page.getByRole("heading", { name: "Second" }).waitFor();
  await page.waitForLoadState();
  assert.ok(Math.abs((await entry.boundingBox()).y - before.y) < 3);
});
