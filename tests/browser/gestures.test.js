// A gesture does what was meant, and nothing else.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, allInputHandled, blocked, home, href, link, mayDraw, middleOf, open, serve, shows, slide, square, tap, touch } from "./harness.js";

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
  const address = await href(page);
  await touch(page, slide(await middleOf(page, 15, 10), 0, -15).map((point) => [point]));
  await page.waitForFunction(() => scrollY > 0);
  const apart = slide(await middleOf(page, 14, 12), 12, 0);
  await touch(page, slide(await middleOf(page, 14, 8), -12, 0).map((point, step) => [point, apart[step]]));
  await page.waitForFunction(() => visualViewport.scale > 1);
  assert.deepEqual([await blocked(page), await href(page)], [[], address]);
});

test("a finger drags a piece at once, and draws after resting", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"), PHONE);
  const along = (...squares) => Promise.all(squares.map(async ([row, col]) => [await middleOf(page, row, col)]));
  await touch(page, await along([7, 7], [5, 5], [1, 2]));
  await shows(page, /^1 move$/);
  await touch(page, await along([6, 4], [5, 4], [3, 4]), () => mayDraw(page));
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
  const { y, height } = await page.locator("#size-message").boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height);
});

test("a blocked target is named as the cause, and a click unblocks it", async (t) => {
  const page = await open(t, link("3x3", "0,0", "2,2", 1));
  await shows(page, "to [2, 2], which is blocked", "journey");
  await square(page, 2, 2).click();
  await shows(page, "4 moves");
});

const row = (number, from, to) => Array.from({ length: to - from + 1 }, (_, step) => [number, from + step]);
const names = (squares) => squares.map(String);

test("taps on neighbouring squares each block their own", async (t) => {
  const page = await open(t, link("12x12", "0,0", "11,11"), PHONE);
  for (const place of row(6, 5, 10)) {
    await tap(page, await middleOf(page, ...place));
    await square(page, ...place).and(page.locator(".blocked")).waitFor();
  }
  assert.deepEqual(await blocked(page), names(row(6, 5, 10)));
});

test("drawing beside a line that was just drawn doesn't erase it", async (t) => {
  const page = await open(t, link("12x12", "0,0", "11,11"), PHONE);
  for (const [number, from, to] of [[3, 1, 9], [4, 1, 9], [5, 9, 1]]) {
    const points = [[await middleOf(page, number, from)], [await middleOf(page, number, to)]];
    const address = await href(page);
    await touch(page, points, () => mayDraw(page));
    await page.waitForURL((url) => url.href !== address);
  }
  assert.deepEqual(await blocked(page), names([3, 4, 5].flatMap((number) => row(number, 1, 9))));
});

test("a tap on a message edits nothing beneath it", async (t) => {
  const { url } = await serve("--max-map-squares=1");
  const page = await open(t, url + new URL(link("40x20", "0,0", "1,1")).hash, PHONE);
  const { x, y, width, height } = await page.locator("#trouble").boundingBox();
  const point = { x: x + width / 2, y: y + height / 2 };
  const board = await page.locator("#squares").boundingBox();
  assert.ok(point.y < board.y + board.height && point.x > board.x, "the message is over the board");
  await tap(page, point);
  await allInputHandled(page);
  assert.deepEqual(await blocked(page), []);
});

test("a drag on a zoomed board ends at the visible edge", async (t) => {
  const page = await open(t, link("64x64", "0,0", "63,63"));
  await page.click("#zoom");
  const from = await middleOf(page, 3, 15);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(1150, from.y, { steps: 5 });
  await page.mouse.up();
  const frame = await page.locator(".scroller").boundingBox();
  const last = await page.locator("#squares .blocked").last().boundingBox();
  assert.ok(Math.abs(frame.x + frame.width - last.x) < 2 * last.width, JSON.stringify([frame, last]));
});

test("a key acts on the square that shows the cursor", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"));
  await square(page, 0, 0).dragTo(square(page, 4, 4));
  const marked = await page.getByRole("gridcell").evaluateAll((cells) =>
    cells.filter((cell) => getComputedStyle(cell).outlineStyle !== "none").map(({ dataset }) => `${dataset.row},${dataset.col}`),
  );
  await page.keyboard.press("b");
  assert.deepEqual([marked, await blocked(page)], [["4,4"], ["4,4"]]);
});
