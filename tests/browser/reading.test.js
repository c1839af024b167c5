// What a reader can do with the bundled book: follow a tick, read on a phone, and find a place.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { address, graveFaults, open, openChapter, pages, phone, quadrille, scratch, site } from "./harness.js";

/** Runs in the page: every formula, table or figure of which a part is out of sight. */
function cutOff() {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  const faults = [];
  for (const thing of document.querySelectorAll("math, table, svg.drawing")) {
    const { left, right, width } = thing.getBoundingClientRect();
    const box = thing.closest(".scroll, .wide, .grounds");
    const isCut = left < -0.5 || right > innerWidth + 0.5 || (box && box.scrollWidth > box.clientWidth + 1);
    if (width > 0 && isCut) faults.push(thing.textContent.slice(0, 60));
  }
  return faults;
}

for (const javaScriptEnabled of [true, false]) {
  test(`no formula, table or figure is cut off at 375 px, ${javaScriptEnabled ? "with" : "without"} scripts`, async () => {
    const page = await open("about:blank", { ...phone, javaScriptEnabled });
    const faults = [];
    for (const name of pages.filter((own) => own !== "print.html")) {
      await page.goto(address(name));
      if (javaScriptEnabled) await page.evaluate(() => document.fonts.ready);
      faults.push(...(await page.evaluate(cutOff)).map((fault) => `${name}: ${fault}`));
    }
    assert.deepEqual(faults, []);
  });
}

test("the same test finds what is too wide, and a shadow then shows that there is more", async () => {
  const page = await openChapter("too-wide", `$$ \\begin{pmatrix} ${Array(30).fill(1000).join(" & ")} \\end{pmatrix} $$`);
  await page.setViewportSize(phone.viewport);
  assert.equal((await page.evaluate(cutOff)).length, 1);
  assert.match(await page.locator(".scroll").evaluate((box) => getComputedStyle(box).backgroundImage), /radial-gradient/);
});

test("at 375 px the text of figures is legible, and marks can be tapped", async () => {
  const page = await open("about:blank", phone);
  const least = { compass: 13, kakuro: 11, form3: 13, form4: 13, "moler-sum": 13 };
  const faults = [];

  for (const name of pages.filter((own) => own !== "print.html")) {
    await page.goto(address(name));
    const [drawings, targets] = await page.evaluate(() => [
      [...document.querySelectorAll("svg.drawing:has(text)")].map((svg) => {
        const sizes = [...svg.querySelectorAll("text")].map((text) => Number(text.parentElement.getAttribute("font-size"))).sort((a, b) => a - b);
        return [svg.closest("[id]").id, (sizes[sizes.length >> 1] * svg.getBoundingClientRect().width) / svg.viewBox.baseVal.width];
      }),
      [...document.querySelectorAll(".mark button, .verified summary, .tools button")].map((own) => own.getBoundingClientRect().toJSON()),
    ]);

    faults.push(...drawings.filter(([id, size]) => size > 0 && size < (least[id] ?? 8)).map(([id, size]) => `${id}: ${size} px`));
    faults.push(...targets.filter(({ width, height }) => width > 0 && Math.min(width, height) < 24).map(() => `${name}: a small target`));
  }
  assert.deepEqual(faults, []);
});

test("a tick opens in place without scripts, within the screen, and closes again", async () => {
  const page = await open(address("counting/queens.html"), { ...phone, javaScriptEnabled: false });
  const tick = page.locator("p button.check").first();
  const panel = page.locator(`#${await tick.getAttribute("popovertarget")}`);
  assert.ok(await panel.isHidden());

  await tick.click();
  const [mark, box] = [await tick.boundingBox(), await panel.boundingBox()];
  assert.ok(box.x >= 0 && box.x + box.width <= 375 && box.y >= 0 && box.y + box.height <= 700, JSON.stringify(box));
  assert.ok(Math.min(Math.abs(box.y - mark.y - mark.height), Math.abs(mark.y - box.y - box.height)) < 30);
  assert.match(await panel.innerText(), /let patterns = /);

  await panel.getByRole("button", { name: "Close" }).click();
  assert.ok(await panel.isHidden());
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no serious fault in opened evidence in the ${colorScheme} theme`, async () => {
    const page = await open(address("notebook/sums-of-powers.html"), { colorScheme });
    await page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));
    await page.locator(".mark button").first().click();
    assert.deepEqual(await graveFaults(page), []);
  });
}

test("every name in a claim leads to a place that exists", async () => {
  const page = await open("about:blank");
  const [ids, links, unlinked] = [new Set(), [], []];

  for (const name of pages.filter((own) => own !== "print.html")) {
    await page.goto(address(name));
    const found = await page.evaluate(() => {
      const claims = [...document.querySelectorAll(".verdicts code")];
      const KEYWORDS = /\b(for|exists|in|if|then|else|and|or|not|given|step|sym|self|true|false)\b/g;
      // What is left without its links is variables, symbols, fields and the words of a construction.
      const bare = (code) => [...code.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : "§")).join("");
      const suspects = (code) => {
        const text = bare(code).replace(/"[^"]*"/g, "").replace(/\b(method|conditions)=([\w-]+|\([\w, ]+\))/g, "").replace(/§\((?:[\w-]+|[^()]*=[^()]*|\w+, \w+)\)/g, "").replace(KEYWORDS, "");
        const bound = code.textContent.match(/(?:for|exists|,) \[?[\w, ]+\]? in |\w+ ->|\([\w, ]+\) ->|\(\w+ in /g)?.join(" ") ?? "";
        return (text.match(/(?<![.\w])[A-Za-z]\w+(?![\w=:])/g) ?? []).filter((word) => !/^\w\d+$/.test(word) && !bound.includes(word));
      };
      return {
        ids: [...document.querySelectorAll("[id]")].map(({ id }) => id),
        links: [...document.querySelectorAll("a.meaning")].map(({ href }) => href),
        unlinked: claims.flatMap((code) => suspects(code).map((word) => `${word} in ${code.textContent}`)),
      };
    });
    for (const id of found.ids) ids.add(`${address(name)}#${encodeURIComponent(id)}`);
    links.push(...found.links);
    unlinked.push(...found.unlinked);
  }

  assert.ok(links.length > 1000);
  assert.deepEqual(links.filter((href) => !ids.has(href)), []);
  assert.deepEqual([...new Set(unlinked)], []);
});

const SEARCHES = [
  ["7040", /^7,040$/],
  ["Theorem 9.1", /^Theorem 9\.1/],
  ["knights tour", /^knight’s\s+tour$/i],
  ["12x12", /^12×12$/],
  ["Figure 9.7", /Figure 9\.7\./],
  ["equation (2.1)", /\(2\.1\)$/],
];
for (const [query, expected] of SEARCHES) {
  test(`a search for ${query} leads to the place itself, marked and in sight`, async () => {
    const page = await open(address("squares/walks.html"), phone);
    await page.locator("#_search").fill(query);
    await page.locator("#_results a").first().click();
    await page.locator(".found").first().waitFor();

    const marked = await page.locator(".found").evaluateAll((all) => all.map((own) => own.textContent).join(""));
    assert.match(marked.trim(), expected);
    await page.waitForFunction(() => {
      const { top, bottom } = document.querySelector(".found").getBoundingClientRect();
      return top > 30 && Math.min(bottom, top + 100) < innerHeight;
    });
  });
}

test("no excerpt shows a directive or TeX", async () => {
  const page = await open(address("index.html"));
  await page.addScriptTag({ path: path.join(site, "quadrille/search-index.js") });
  const texts = await page.evaluate(() => window.quadrilleIndex.map((line) => line[2]));
  assert.deepEqual(texts.filter((text) => /\[(tour|magic|grid) |tfrac|\\[a-z]{3}/.test(text)), []);
});

test("the arrow keys stay among results and in a figure that is being stepped through", async () => {
  const page = await open(address("tours/first-look.html"));
  const staysAfter = async (key) => {
    await page.keyboard.press(key);
    await page.waitForTimeout(200);
    assert.equal(page.url(), address("tours/first-look.html"));
  };

  await page.locator("#_search").fill("tour");
  await page.locator("#_results a").first().waitFor();
  await page.keyboard.press("ArrowDown");
  await staysAfter("ArrowRight");
  await page.keyboard.press("Escape");

  await page.locator("#beverley").getByRole("button", { name: "Step through" }).click();
  await page.locator("#beverley svg").click();
  await staysAfter("ArrowRight");
  assert.equal(await page.locator("#beverley output").textContent(), "2 / 64");

  await page.keyboard.press("Escape");
  await page.locator("h1").click();
  await page.keyboard.press("ArrowRight");
  await page.waitForURL("**/any-board.html");
});

test("a link to one solution shows no other", async () => {
  const page = await open(address("issue-42/dozenal-puzzles.html"), { javaScriptEnabled: false });
  await page.locator(".solution-link").first().click();
  await page.locator(".gathered[open]").waitFor();
  assert.equal(await page.locator("main svg:visible").count(), 1);
});

test("a browser without light-dark() still has rules and tints", async () => {
  const root = path.join(scratch, "old-browser");
  fs.cpSync(site, root, { recursive: true });
  for (const sheet of ["style.css", "figures.css"].map((name) => path.join(root, "quadrille", name))) {
    fs.writeFileSync(sheet, fs.readFileSync(sheet, "utf8").replaceAll("light-dark(", "unknown("));
  }

  const page = await open(address("squares/three-cases.html", root), { colorScheme: "dark" });
  const style = (selector, property) => page.locator(selector).first().evaluate((own, name) => getComputedStyle(own)[name], property);
  assert.equal(await style(".f-mark1", "fill"), "rgb(251, 227, 163)");
  assert.equal(await style(".s-rule", "stroke"), "rgb(196, 191, 180)");
  assert.equal(await style("body", "backgroundColor"), "rgb(255, 254, 251)");
});

test("a figure's file is whole in a wider typeface, whether exported or downloaded", async () => {
  const folder = path.join(scratch, "figures");
  execFileSync(quadrille, ["export", "figures", path.dirname(site), "--format", "svg", "--output", folder], { stdio: "ignore" });

  const page = await open(address("issue-42/magic-tours.html"));
  await page.evaluate(() => document.fonts.ready);
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#magic16").getByRole("button", { name: "Download SVG" }).click()]);
  await download.saveAs(path.join(folder, "downloaded.svg"));

  const files = fs.readdirSync(folder).filter((name) => name.endsWith(".svg"));
  await page.setContent("<style>text { font-family: monospace }</style>" + files.map((name) => `<div id="${name}">${fs.readFileSync(path.join(folder, name))}</div>`).join(""));
  const clipped = await page.evaluate(() =>
    [...document.querySelectorAll("text")].filter((text) => {
      const [own, whole] = [text, text.closest("div > svg")].map((element) => element.getBoundingClientRect());
      return own.left < whole.left - 1.5 || own.right > whole.right + 1.5;
    }).map((text) => `${text.closest("div").id}: ${text.textContent}`),
  );
  assert.ok(files.length > 150);
  assert.deepEqual(clipped, []);
});
