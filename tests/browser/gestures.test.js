// A gesture does what was meant, and nothing else.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, blocked, home, link, middleOf, open, shows, square } from "./harness.js";

/** Real touches: each step has a point for each finger. */
async function touch(page, [first, ...steps], whileHeld = async () => {}) {
  const device = await page.context().newCDPSession(page);
  const send = (type, points) => device.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
  await send("touchStart", first);
  await whileHeld();
  for (const points of steps) await send("touchMove", points);
  await send("touchEnd", []);
}

const slide = ({ x, y }, right, down) => Array.from({ length: 9 }, (_, step) => ({ x: x + step * right, y: y + step * down }));

test("a quick drag leaves no holes, and draws nothing while it is off the board", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"));
  const [first, last, below] = [await middleOf(page, 3, 0), await middleOf(page, 3, 7), await middleOf(page, 5, 7)];
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  for (const { x, y } of [last, { ...last, x: last.x + 200 }, { ...below, x: below.x + 200 }, below]) await page.mouse.move(x, y);
  await page.mouse.up();
  assert.deepEqual(await blocked(page), [..."01234567"].map((col) => `3,${col}`).concat("5,7"));
});

test("a swipe scrolls and a pinch zooms, and neither blocks", async (t) => {
  const page = await open(t, link("20x20", "0,0", "19,19"), PHONE);
  const address = page.url();
  await touch(page, slide(await middleOf(page, 15, 10), 0, -15).map((point) => [point]));
  await page.waitForFunction(() => scrollY > 0);
  const apart = slide(await middleOf(page, 14, 12), 12, 0);
  await touch(page, slide(await middleOf(page, 14, 8), -12, 0).map((point, step) => [point, apart[step]]));
  await page.waitForFunction(() => visualViewport.scale > 1);
  assert.deepEqual([await blocked(page), page.url()], [[], address]);
});

test("a finger drags a piece at once, and draws after resting", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"), PHONE);
  const along = (...squares) => Promise.all(squares.map(async ([row, col]) => [await middleOf(page, row, col)]));
  await touch(page, await along([7, 7], [5, 5], [1, 2]));
  await shows(page, /^1 move$/);
  await touch(page, await along([6, 4], [5, 4], [3, 4]), () => page.locator("#squares .blocked").waitFor());
  await page.waitForURL(/blocked=[1-9a-f]/);
  assert.deepEqual(await blocked(page), ["3,4", "4,4", "5,4", "6,4"]);
});

test("a message never moves the board, and is in view on a phone", async (t) => {
  const page = await open(t, `${home}#junk`, PHONE);
  const [before, place] = [await blocked(page), await middleOf(page, 4, 6)];
  await square(page, 4, 6).tap();
  await page.locator("#notice").waitFor({ state: "hidden" });
  assert.deepEqual(await middleOf(page, 4, 6), place);
  assert.deepEqual(await blocked(page), [...before, "4,6"].sort());
  await page.getByLabel("Rows").fill("65");
  await page.keyboard.press("Enter");
  const { y, height } = await page.locator("#notice").boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height);
});

test("a size that was typed counts, if the next click is on the board", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"));
  await page.getByLabel("Rows").fill("12");
  await square(page, 5, 5).click();
  await page.waitForURL(/12x8/);
  assert.deepEqual(await blocked(page), ["5,5"]);
});

test("a blocked target is named as the cause, and a click unblocks it", async (t) => {
  const page = await open(t, link("3x3", "0,0", "2,2", 1));
  await shows(page, "to [2, 2], which is blocked", "journey");
  await square(page, 2, 2).click();
  await shows(page, "4 moves");
});
