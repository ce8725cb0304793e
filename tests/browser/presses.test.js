// A press does what the picture suggests, even if it is off centre or the device is slow.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, blocked, home, link, middleOf, open, proxy, shows, square, touch } from "./harness.js";

const SLOWDOWN = 4;
const LARGE = link("64x64", "10,10", "50,50");

async function openSlowly(t, url, options) {
  const page = await open(t, url, options);
  const device = await page.context().newCDPSession(page);
  await device.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  return { page, device };
}

const beside = ({ x, y }, right, down = 0) => ({ x: x + right, y: y + down });

async function drag(page, [first, ...points], beforeRelease = async () => {}) {
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  for (const { x, y } of points) await page.mouse.move(x, y);
  await beforeRelease();
  await page.mouse.up();
}

test("all of a piece can be dragged, though it is wider than its square", async (t) => {
  const { page } = await openSlowly(t, LARGE);
  await drag(page, [beside(await middleOf(page, 10, 10), 8), await middleOf(page, 20, 20)]);
  await drag(page, [beside(await middleOf(page, 50, 50), 0, -7), await middleOf(page, 40, 41)]);
  await page.waitForURL(/start=20,20&target=40,41&blocked=0&/);

  const { page: phone } = await openSlowly(t, LARGE, PHONE);
  await touch(phone, [[beside(await middleOf(phone, 10, 10), -6)], [await middleOf(phone, 30, 30)]]);
  await phone.waitForURL(/start=30,30.*blocked=0&/);
});

test("a piece that is clicked, or picked up and put back, changes nothing", async (t) => {
  for (const [url, pieces] of [[home, [[7, 0], [0, 7]]], [LARGE, [[10, 10], [50, 50]]]]) {
    const { page } = await openSlowly(t, url);
    const address = page.url();
    for (const piece of pieces) {
      const grip = beside(await middleOf(page, ...piece), 6);
      for (const way of [[], [beside(grip, -10), grip], [beside(grip, -100, 0), grip]]) await drag(page, [grip, ...way]);
    }
    assert.equal(page.url(), address);
  }
});

test("a busy phone loses no tap, even if the clicks come after all the touches", async (t) => {
  const { page, device } = await openSlowly(t, LARGE, PHONE);
  const cols = [20, 21, 22, 23, 24, 25];
  const points = await Promise.all(cols.map((col) => middleOf(page, 30, col)));
  // The events carry their own times, and none waits for the page to have handled the last.
  const began = Date.now() / 1000;
  const send = (type, touchPoints, seconds) => device.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: began + seconds });
  await Promise.all(points.flatMap((point, nth) => [send("touchStart", [point], nth / 3), send("touchEnd", [], nth / 3 + 0.05)]));
  await page.waitForFunction((count) => document.querySelectorAll("#squares .blocked").length === count, cols.length, { timeout: 10_000 });
  assert.deepEqual(await blocked(page), cols.map((col) => `30,${col}`));
});

test("a double tap on Retry doesn't reach the board beneath it", async (t) => {
  const gateway = await proxy(t);
  gateway.fault = (reply) => reply.writeHead(422).end('{"detail":"no"}');
  const { page, device } = await openSlowly(t, gateway.url + new URL(link("20x20", "0,0", "1,1")).hash, { ...PHONE, viewport: { width: 360, height: 480 } });
  const { x, y } = await page.locator("#retry").boundingBox();
  const point = { x: x + 10, y: y + 10 };
  gateway.fault = undefined;
  const began = Date.now() / 1000;
  const tap = async (seconds) => {
    await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [point], timestamp: began + seconds });
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: began + seconds + 0.05 });
  };
  await tap(0);
  await shows(page, "4 moves");
  assert.ok(await page.evaluate(({ x, y }) => !!document.elementFromPoint(x, y).closest("#squares"), point), "the board is beneath");
  await tap(0.2);
  await page.waitForTimeout(500);
  assert.deepEqual(await blocked(page), []);
});

test("Escape cancels a drag", async (t) => {
  const { page } = await openSlowly(t, link("8x8", "0,0", "7,7"));
  const address = page.url();
  for (const from of [[0, 0], [3, 3]]) {
    const points = [beside(await middleOf(page, ...from), 9, 9), await middleOf(page, 5, 5)];
    await drag(page, points, () => page.keyboard.press("Escape"));
    assert.deepEqual([await blocked(page), page.url()], [[], address]);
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

  await page.getByLabel("Rows").focus();
  for (const key of ["Control+a", "8"]) await page.keyboard.press(key);
  await press("я", "KeyZ", CONTROL);
  assert.deepEqual(await blocked(page), ["4,4"]);
});
