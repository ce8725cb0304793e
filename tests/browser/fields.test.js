// The board and the address follow what is typed, and typing loses nothing on the way.
import assert from "node:assert/strict";
import { test } from "node:test";
import { blocked, href, link, middleOf, open, shows, square, typeIn } from "./harness.js";

test("a size that was typed counts, if the next click is on the board", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"));
  await page.getByLabel("Rows").fill("12");
  await square(page, 5, 5).click();
  await page.waitForURL(/12x8.*blocked=[1-9a-f]/);
  assert.deepEqual(await blocked(page), ["5,5"]);
});

test("the board has the typed size before the press that leaves the field", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"));
  await typeIn(page, "Rows", "Control+a", "3", "Tab", "Control+a", "3");
  const from = await page.locator("#squares .target").boundingBox();
  await page.mouse.move(from.x + from.width / 2, from.y + from.height / 2);
  await page.mouse.down();
  const to = await middleOf(page, 1, 2);
  await page.mouse.move(to.x, to.y, { steps: 5 });
  await page.mouse.up();
  assert.deepEqual(await blocked(page), []);
  assert.match(await href(page), /3x3&start=0,0&target=1,2/);
});

test("a size that is only typed on the way to another cuts nothing off", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7", "2"));
  await typeIn(page, "Rows", "Control+a", "1", "2", "Enter");
  assert.match(await href(page), /12x8&start=0,0&target=7,7/);
  assert.deepEqual(await blocked(page), ["7,6"]);
});

test("a reload keeps a size that was only typed, also if it was typed again after Undo", async (t) => {
  const page = await open(t, link("8x8", "0,0", "3,3"));
  for (const keys of [["Control+a", "5"], ["Control+a", "6", "Enter", "Control+z", "Control+a", "6", "Enter"]]) {
    await typeIn(page, "Rows", ...keys);
    const rows = await page.inputValue("#rows");
    await page.reload();
    await square(page, 0, 0).waitFor();
    assert.deepEqual([await page.getByRole("row").count(), await page.inputValue("#rows")], [Number(rows), rows]);
  }
});

test("an arrow key down and up again in a size field leaves the position as it was", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7", "2"));
  const address = await href(page);
  await typeIn(page, "Rows", "ArrowDown", "ArrowDown", "ArrowUp", "ArrowUp", "Tab");
  assert.deepEqual([await href(page), await page.isDisabled("#undo")], [address, true]);
});

test("all the keys in a field are one step for Undo and for Back", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7", "2"));
  const address = await href(page);
  await typeIn(page, "Rows", "Control+a", "1", "2", "ArrowUp");
  assert.match(await href(page), /13x8/);
  await page.goBack();
  assert.equal(await href(page), address);
  await page.goForward();
  await page.click("#undo");
  assert.equal(await href(page), address);
});

test("Back after a refused size takes back the edit before it", async (t) => {
  for (const lastKeys of [[], ["Tab"]]) {
    const page = await open(t, link("8x8", "0,0", "7,7"));
    await square(page, 4, 4).click();
    await typeIn(page, "Rows", "Control+a", "7", "0", ...lastKeys);
    await page.evaluate(() => history.back());
    await page.locator("#squares .blocked").waitFor({ state: "detached", timeout: 5000 });
    await page.goForward();
    assert.deepEqual(await blocked(page), ["4,4"]);
  }
});

test("an edit after a refused size is one step for Back", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"));
  await square(page, 4, 4).click();
  await typeIn(page, "Rows", "Control+a", "7", "0");
  await square(page, 5, 5).click();
  for (const squares of [["4,4"], []]) {
    await page.goBack();
    assert.deepEqual(await blocked(page), squares);
  }
});

test("what is typed after Back is in the address at once", async (t) => {
  for (const [label, text] of [["Rows", "12"], ["Leaps", "1,3"]]) {
    const page = await open(t, link("8x8", "0,0", "7,7"));
    await square(page, 4, 4).click();
    await page.goBack();
    await typeIn(page, label, "Control+a", ...text);
    await page.reload();
    await square(page, 0, 0).waitFor();
    assert.equal(await page.getByLabel(label, { exact: true }).inputValue(), text);
  }
});

test("the wheel over a size that is being typed scrolls the page", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"), { viewport: { width: 1180, height: 600 } });
  await typeIn(page, "Rows", "Control+a", "1", "0");
  await page.hover("#rows");
  const before = await page.evaluate(() => scrollY);
  await page.mouse.wheel(0, 100);
  await page.waitForFunction((top) => scrollY > top || document.querySelector("#rows").value !== "10", before);
  assert.equal(await page.getByRole("row").count(), 10);
});

test("a refused size stays in view with its reason, until the next edit", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"));
  await typeIn(page, "Rows", "Control+a", "7", "0", "Tab", "Tab");
  assert.equal(await page.inputValue("#rows"), "70");
  await shows(page, /^Rows.*1 to 64/, "size-message");
  await square(page, 4, 4).click();
  assert.deepEqual([await page.inputValue("#rows"), await page.textContent("#size-message")], ["8", ""]);
});
