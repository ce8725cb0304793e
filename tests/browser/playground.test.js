// The playground as a whole. With SCREENSHOT=docs/playground.png it also takes the README's picture.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { PHONE, blocked, home, href, link, numbers, open, proxy, shows, square } from "./harness.js";

test("it opens on an answer, with a curl that gives the reply shown", async (t) => {
  const page = await open(t);
  await shows(page, "6 moves");
  assert.equal(await page.getByRole("gridcell").count(), 64);
  assert.equal((await page.locator("polyline").getAttribute("points")).split(" ").length, 7);
  for (const route of ["path", "map"]) {
    const printed = execFileSync("sh", ["-c", await page.textContent(`#${route}-curl`)], { stdio: "pipe" });
    assert.equal(await page.textContent(`#${route}-reply`), printed.toString());
  }
  const policy = (await page.request.get(home)).headers()["content-security-policy"];
  assert.match(policy, /default-src 'none'/);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
});

test("the heat map is numbered, and replays layer by layer", async (t) => {
  const page = await open(t, link("3x3", "0,0", "1,1"));
  await shows(page, "Unreachable");
  assert.deepEqual(await numbers(page), [..."0323×1214"]);
  await page.locator("#layer").fill("1");
  assert.deepEqual(await numbers(page), ["0", "", "", "", "", "1", "", "1", ""]);
  await page.getByRole("button", { name: "Replay" }).click();
  await shows(page, "within 4 moves", "layer-text");
  assert.deepEqual(await numbers(page), [..."0323×1214"]);
});

test("dragging blocks squares and moves pieces, and the address brings it all back", async (t) => {
  const page = await open(t, link("8x8", "0,0", "3,3"));
  await square(page, 1, 2).dragTo(square(page, 2, 1));
  await shows(page, "Unreachable");
  await square(page, 1, 2).click();
  await shows(page, "2 moves");
  await square(page, 3, 3).dragTo(square(page, 1, 2));
  await shows(page, /^1 move$/);
  await page.getByLabel("Set start").check();
  await square(page, 7, 7).click();
  await shows(page, "from [7, 7] to [1, 2]", "journey");
  const shared = await open(t, await href(page));
  assert.equal(await shared.innerHTML("#path-curl"), await page.innerHTML("#path-curl"));
  assert.match(await shared.textContent("#path-curl"), /"blocked":\[\[2,1\]\]/);
});

test("the keyboard does everything", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"));
  const keys = "Tab Tab ArrowUp ArrowDown ArrowRight ArrowRight t".split(" ");
  for (const key of keys) await page.keyboard.press(key);
  await shows(page, /^1 move$/);
  for (const key of ["ArrowDown", "Space", "ArrowUp", "Space"]) await page.keyboard.press(key);
  assert.equal(await page.locator("#squares .blocked").getAttribute("data-row"), "2");
  await page.keyboard.press("b");
  await shows(page, "Unreachable");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "row 1, column 2, target, blocked");
  await page.keyboard.press("s");
  await shows(page, "0 moves");
});

test("sides run from 1 to 64", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7", "ff00ff00ff0000"));
  const set = async (label, value) => {
    await page.getByLabel(label, { exact: true }).fill(value);
    await page.keyboard.press("Enter");
  };
  await set("Rows", "64");
  await set("Columns", "64");
  await page.waitForURL(/64x64/);
  assert.equal(await page.locator("#squares .blocked").count(), 24);
  assert.match(await page.textContent("#path-curl"), /"grid"/);
  await set("Rows", "65");
  await shows(page, "1 to 64", "size-message");
  await set("Rows", "1");
  await shows(page, "to [0, 7]", "journey");
});

test("a damaged address falls back, and says so", async (t) => {
  const cutShort = link("8x8", "0,0", "1,2", "fff").slice(0, -5);
  const damaged = [link("65x8", "0,0", "1,1"), link("8x8", "8,0", "1,1"), link("1x1", "0,0", "0,0", 2)];
  for (const url of [...damaged, cutShort, `${home}#%<b>`]) {
    const page = await open(t, url);
    await shows(page, "damaged", "notice");
    await shows(page, "6 moves");
  }
});

test("it fits a phone in the dark, and answers taps", async (t) => {
  const phone = { ...PHONE, colorScheme: "dark" };
  const page = await open(t, link("8x8", "0,0", "7,7"), phone);
  await page.getByLabel("Set target").tap();
  await square(page, 1, 2).tap();
  await shows(page, /^1 move$/);
  await page.getByLabel("Block", { exact: true }).tap();
  await square(page, 2, 1).tap();
  await page.locator("#squares .blocked").waitFor();
  const root = await page.locator("html").evaluate((html) => [html.scrollWidth, getComputedStyle(html).backgroundColor]);
  assert.deepEqual(root, [360, "rgb(20, 23, 28)"]);
});

test("it works behind a path prefix", async (t) => {
  const { url } = await proxy(t);
  const page = await open(t, url);
  await shows(page, "6 moves");
  assert.equal(await page.getByRole("link").evaluate((anchor) => anchor.href), `${url}openapi.yaml`);
});

test("each curl command can be copied", async (t) => {
  const page = await open(t, home, { permissions: ["clipboard-read"] });
  await page.getByText("The heat map, from the API").click();
  for (const route of ["path", "map"]) {
    await page.click(`#${route}-copy`);
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await page.textContent(`#${route}-curl`));
  }
});

test("Undo and Back bring a drawing back, a whole stroke at a time", async (t) => {
  const page = await open(t, link("8x8", "0,0", "3,3"));
  assert.ok(await page.isDisabled("#undo"));
  await square(page, 7, 5).dragTo(square(page, 7, 7));
  await page.getByRole("button", { name: "Unblock all" }).click();
  await page.getByRole("button", { name: "Undo" }).click();
  await page.locator("#squares .blocked").first().waitFor();
  await page.getByLabel("Rows").fill("4");
  await page.keyboard.press("Enter");
  assert.deepEqual(await blocked(page), []);
  await page.goBack();
  await square(page, 7, 7).waitFor();
  assert.deepEqual(await blocked(page), ["7,5", "7,6", "7,7"]);
  await square(page, 0, 0).press("Control+z");
  await page.locator("#squares .blocked").first().waitFor({ state: "detached" });
  assert.ok(await page.isDisabled("#undo"));
});

test("a link that has lost any one character is noticed", async (t) => {
  const page = await open(t, link("12x12", "10,0", "3,11", "1f00a0&leaps=1,12"));
  assert.equal((await blocked(page)).length, 7);
  const opens = await page.evaluate(async () => {
    const { fromFragment } = await import("./assets/link.js");
    const damaged = [...location.hash].map((_, at) => location.hash.slice(0, at) + location.hash.slice(at + 1));
    return [location.hash, ...damaged].filter(fromFragment);
  });
  assert.deepEqual(opens, [new URL(await href(page)).hash]);
});

test("the largest board fits, and is labelled, zoomed and crossed by keys", async (t) => {
  for (const device of [{}, PHONE]) {
    const page = await open(t, link("64x64", "63,0", "0,63"), device);
    const overflow = () => page.locator(".scroller").evaluate((box) => box.scrollWidth - box.clientWidth + box.scrollHeight - box.clientHeight);
    assert.equal(await overflow(), 0);
    for (const piece of ["start", "target"]) assert.ok((await page.locator(`#squares .${piece} span`).boundingBox()).width >= 8);
    assert.deepEqual((await page.locator("#cols-labels > :visible").allTextContents()).slice(0, 3), ["0", "5", "10"]);
    await square(page, 63, 0).focus();
    for (const [key, place] of [["End", "63, column 63"], ["PageUp", "55, column 63"], ["Home", "55, column 0"], ["PageDown", "63, column 0"], ["Control+Home", "0, column 0"]]) {
      await page.keyboard.press(key);
      assert.match(await page.locator(":focus").getAttribute("aria-label"), new RegExp(`^row ${place},`));
    }
    await page.click("#zoom");
    assert.ok((await overflow()) > 1000);
  }
});

test("long numbers stay within their squares", async (t) => {
  const walls = Array.from({ length: 64 }, (_, row) => (row % 5 < 3 ? "0".repeat(16) : row % 10 < 5 ? "fffffffffffffff0" : "0fffffffffffffff"));
  const page = await open(t, link("64x64", "0,0", "61,3", walls.join("")));
  await shows(page, /^\d{3} moves$/);
  await page.click("#zoom");
  const widths = await page.locator("#squares .reached span").evaluateAll((spans) =>
    spans.map((span) => {
      const range = document.createRange();
      range.selectNodeContents(span);
      return range.getBoundingClientRect().width;
    }),
  );
  assert.ok(Math.max(...widths) > 12 && Math.max(...widths) < 28, `${Math.max(...widths)}`);
});
