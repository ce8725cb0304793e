// A press does what the picture suggests, even if it is off centre or the device is slow.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, beside, blocked, drag, home, href, link, middleOf, open, openSlowly, square, timedTap, typeIn } from "./harness.js";

const LARGE = link("64x64", "10,10", "50,50");

test("a mouse can drag all of a piece, though it is wider than its square", async (t) => {
  const { page } = await openSlowly(t, LARGE);
  const byItsRim = (page, right, down, ...squares) =>
    Promise.all(squares.map(async (place) => beside(await middleOf(page, ...place), right, down)));
  await drag(page, await byItsRim(page, 8, 0, [10, 10], [20, 20]));
  await drag(page, await byItsRim(page, 0, -7, [50, 50], [40, 41]));
  await page.waitForURL(/start=20,20&target=40,41&blocked=0&/);
});

test("a piece that is clicked, or picked up and put back, changes nothing", async (t) => {
  for (const [url, pieces] of [[home, [[7, 0], [0, 7]]], [LARGE, [[10, 10], [50, 50]]]]) {
    const { page } = await openSlowly(t, url);
    const address = await href(page);
    for (const piece of pieces) {
      const grip = beside(await middleOf(page, ...piece), 6);
      for (const way of [[], [beside(grip, -10), grip], [beside(grip, -100, 0), grip]]) await drag(page, [grip, ...way]);
    }
    assert.equal(await href(page), address);
  }
});

test("a busy phone loses no tap, even if the clicks come after all the touches", async (t) => {
  const { page, device } = await openSlowly(t, link("12x12", "0,0", "11,11"), PHONE);
  const cols = [2, 3, 4, 5, 6, 7];
  const points = await Promise.all(cols.map((col) => middleOf(page, 6, col)));
  // No tap waits for the page to have handled the one before it.
  const began = Date.now() / 1000;
  await Promise.all(points.map((point, nth) => timedTap(device, point, began + nth / 3, 0.05)));
  await page.waitForFunction((count) => document.querySelectorAll("#squares .blocked").length === count, cols.length, { timeout: 10_000 });
  assert.deepEqual(await blocked(page), cols.map((col) => `6,${col}`));
});

test("a piece that is grabbed at its rim moves as far as the mouse does", async (t) => {
  const page = await open(t, LARGE);
  await drag(page, [beside(await middleOf(page, 10, 10), 8), beside(await middleOf(page, 11, 10), 8)]);
  assert.match(await href(page), /start=11,10&/);
});

test("a piece that is dragged past the edge follows it", async (t) => {
  const page = await open(t, link("8x8", "3,6", "7,0"));
  const outside = async (row) => beside(await middleOf(page, row, 7), 60);
  await drag(page, [await middleOf(page, 3, 6), await middleOf(page, 3, 7), await outside(3), await outside(6)]);
  assert.match(await href(page), /start=6,7&/);
});

test("selected text doesn't get in the way of a drag", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"));
  const stepByStep = (...squares) => Promise.all(squares.map((place) => middleOf(page, ...place)));
  await page.keyboard.press("Control+a");
  await drag(page, await stepByStep([0, 0], [1, 1], [2, 2], [3, 3]));
  await page.click("#hint", { clickCount: 3 });
  await drag(page, await stepByStep([5, 0], [5, 1], [5, 2], [5, 3]));
  assert.match(await href(page), /start=3,3&/);
  assert.deepEqual(await blocked(page), ["5,0", "5,1", "5,2", "5,3"]);
});

test("Escape cancels a drag", async (t) => {
  const { page } = await openSlowly(t, link("8x8", "0,0", "7,7"));
  const address = await href(page);
  for (const from of [[0, 0], [3, 3]]) {
    const points = [beside(await middleOf(page, ...from), 9, 9), await middleOf(page, 5, 5)];
    await drag(page, points, () => page.keyboard.press("Escape"));
    assert.deepEqual([await blocked(page), await href(page)], [[], address]);
    await square(page, 0, 0).and(page.locator(".start")).waitFor();
  }
});

test("the letter keys and Ctrl+Z work on a Cyrillic layout, and after a size was typed again", async (t) => {
  const { page, device } = await openSlowly(t, link("8x8", "0,0", "7,7"));
  const CONTROL = 2;
  const press = (key, code, modifiers = 0) => device.send("Input.dispatchKeyEvent", { type: "keyDown", key, code, modifiers });
  await square(page, 4, 4).click();
  await page.keyboard.press("ArrowRight");
  await press("и", "KeyB");
  assert.deepEqual(await blocked(page), ["4,4", "4,5"]);

  await typeIn(page, "Rows", "Control+a", "8", "Enter");
  await press("я", "KeyZ", CONTROL);
  assert.deepEqual(await blocked(page), ["4,4"]);
});
