// What matters can be seen, on any screen.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, home, link, open, serve, shows, square } from "./harness.js";

const NARROW = { ...PHONE, viewport: { width: 320, height: 568 } };
const styleOf = (locator, name, part) => locator.evaluate((element, [name, part]) => getComputedStyle(element, part)[name], [name, part]);

test("a bad size is explained while it stands, and the message moves nothing", async (t) => {
  const page = await open(t);
  const copy = await page.locator("#path-copy").boundingBox();
  await page.getByLabel("Rows").fill("99");
  await shows(page, "1 to 64", "size-message");
  await page.mouse.click(copy.x + 5, copy.y + 5, { delay: 50 });
  await shows(page, "Copied", "path-copy");
});

test("the cursor stands clear of a piece on a large board, and numbers fit their discs", async (t) => {
  const large = await open(t, link("64x64", "9,9", "63,63"));
  await square(large, 9, 9).focus();
  const [cell, disc] = await Promise.all([square(large, 9, 9), square(large, 9, 9).locator("span")].map((part) => part.boundingBox()));
  assert.ok(cell.width + 2 * parseFloat(await styleOf(square(large, 9, 9), "outlineOffset")) > disc.width + 4);

  for (const side of [32, 40]) {
    const page = await open(t, link(`${side}x${side}`, "0,0", `${side - 1},${side - 1}`));
    const spare = await page.locator(".on-path:not(.start) > span").last().evaluate((disc) => {
      const text = document.createRange();
      text.selectNodeContents(disc);
      return disc.offsetWidth - text.getBoundingClientRect().width;
    });
    assert.ok(spare >= 3, `${spare} px on ${side}`);
  }
});

test("an outage's message leaves every control in reach, and can be dismissed", async (t) => {
  const page = await open(t, (await serve("--max-map-squares=1")).url, NARROW);
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  const [content, bar] = [await page.locator("main").boundingBox(), await page.locator("aside").boundingBox()];
  assert.ok(content.y + content.height <= bar.y + 1);
  await page.getByRole("button", { name: "Dismiss" }).tap();
  await square(page, 7, 7).tap();
  await shows(page, "[7, 0] to [0, 7]", "journey");
  await page.locator("#trouble").waitFor({ state: "hidden" });
});

test("forced colours keep the pieces and the blocks", async (t) => {
  const page = await open(t, home, { forcedColors: "active" });
  assert.match(await styleOf(square(page, 2, 3), "backgroundImage"), /gradient/);
  const knight = square(page, 7, 0).locator("span");
  assert.notEqual(await styleOf(knight, "backgroundColor", "::before"), await styleOf(knight, "backgroundColor"));
});

test("a narrow phone shows whole sizes, and no number that is too small to read", async (t) => {
  for (const side of [12, 17, 20, 24, 64]) {
    const page = await open(t, link(`${side}x${side}`, "0,0", "1,2"), NARROW);
    const pixels = parseFloat(await styleOf(page.locator("#squares"), "fontSize"));
    assert.ok(pixels >= 9 || (pixels === 0 && side > 17), `${pixels} px on ${side}`);
    assert.ok((await page.locator("#rows").boundingBox()).width >= 80);
  }
});

test("the target shows under the knight", async (t) => {
  const ringAt = async (target) => {
    const page = await open(t, link("8x8", "0,0", target));
    return styleOf(square(page, 0, 0).locator("span"), "boxShadow");
  };
  assert.notEqual(await ringAt("0,0"), await ringAt("1,2"));
});

test("each device has its own help on its first screen", async (t) => {
  for (const [device, verb, other] of [[NARROW, "tap", /click|arrow/], [{ viewport: { width: 1366, height: 650 } }, "click", /tap a|hold a/]]) {
    const page = await open(t, home, device);
    assert.match(await page.innerText("#hint"), new RegExp(`show the moves.*${verb} a square to\\s+block it`));
    assert.equal(/hold a square/.test(await page.innerText("#hint")), verb === "tap");
    const { y, height } = await page.locator("#hint").boundingBox();
    assert.ok(y + height < device.viewport.height);
    assert.doesNotMatch(await page.innerText("main"), other);
  }
});

test("the hint is that of the chosen tool, also when the browser restores the choice", async (t) => {
  const page = await open(t);
  // A browser restores a form without any event.
  await page.getByLabel("Set target").evaluate((tool) => (tool.checked = true));
  assert.match(await page.innerText("#hint"), /a square to\s+end there/);
});

test("the keyboard's help names every key", async (t) => {
  const help = await (await open(t)).innerText("#keys");
  for (const key of ["Tab", "arrow", "Home", "End", "Page", "Space", "Enter", "B", "S", "T", "Ctrl+Z", "Ctrl+Y", "Escape"]) {
    assert.ok(help.split(/[\s,.]+/).includes(key), key);
  }
});

test("with large text the page fits a phone, and an answer moves nothing", async (t) => {
  const page = await open(t, link("64x64", "60,60", "63,62"), { ...PHONE, viewport: { width: 390, height: 720 } });
  await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  const board = await page.locator("#squares").boundingBox();
  await page.route("**/v1/knight/*", () => {});
  await page.locator("#clear").evaluate((button) => button.click());
  await shows(page, "Asking", "journey");
  assert.equal((await page.locator("#squares").boundingBox()).y, board.y);
});
