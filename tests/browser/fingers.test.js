// A finger makes no edit that nobody meant, and no control moves away under it.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE, allInputHandled, beside, blocked, href, link, mayDraw, middleOf, middleOfBox, open, openSlowly, proxy, shows, slide, square, tap, timedTap, touch,
} from "./harness.js";

const SCREEN = { ...PHONE, viewport: { width: 390, height: 720 } };

const isZoomed = async (page) => (await page.getAttribute("#zoom", "aria-pressed")) === "true";

test("where squares are too small for a finger, no touch edits", async (t) => {
  const page = await open(t, link("64x64", "20,20", "0,63"), SCREEN);
  const address = await href(page);
  // The page's clock jumps, so each finger has rested for a whole second before it moves.
  await page.clock.install();
  for (const [from, to] of [[[20, 20], [20, 53]], [[21, 20], [21, 53]], [[40, 5], [40, 50]]]) {
    await touch(page, [[await middleOf(page, ...from)], [await middleOf(page, ...to)]], () => page.clock.runFor(1000));
    await allInputHandled(page);
  }
  assert.deepEqual([await blocked(page), await href(page)], [[], address]);
});

test("a tap on small squares zooms in on them, and there a finger edits what it hits", async (t) => {
  const page = await open(t, link("64x64", "40,40", "0,63"), SCREEN);
  await tap(page, await middleOf(page, 41, 40));
  await allInputHandled(page);
  assert.deepEqual([await isZoomed(page), await blocked(page)], [true, []]);

  await tap(page, await middleOf(page, 39, 38));
  await square(page, 39, 38).and(page.locator(".blocked")).waitFor();
  await touch(page, [[await middleOf(page, 40, 40)], [await middleOf(page, 40, 42)]]);
  await page.waitForURL(/start=40,42&/);
  assert.deepEqual(await blocked(page), ["39,38"]);
});

test("a double tap on small squares only zooms in", async (t) => {
  const page = await open(t, link("64x64", "0,0", "0,63"), SCREEN);
  const device = await page.context().newCDPSession(page);
  const [began, point] = [Date.now() / 1000, await middleOf(page, 30, 30)];
  for (const seconds of [0, 0.15]) await timedTap(device, point, began + seconds, 0.05);
  await allInputHandled(page);
  assert.deepEqual([await isZoomed(page), await blocked(page)], [true, []]);
});

test("a board with no Zoom button gets one if its squares are too small", async (t) => {
  const page = await open(t, link("12x12", "0,0", "11,11"), { ...PHONE, viewport: { width: 280, height: 720 } });
  await tap(page, await middleOf(page, 5, 5));
  await page.locator("#zoom[aria-pressed=true]").waitFor();
  assert.deepEqual(await blocked(page), []);
});

test("a slow tap is a tap", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"), SCREEN);
  const device = await page.context().newCDPSession(page);
  await timedTap(device, await middleOf(page, 4, 4), Date.now() / 1000 - 0.4, 0.4);
  await allInputHandled(page);
  assert.deepEqual(await blocked(page), ["4,4"]);
});

test("a touch after a flick changes nothing, whether it stops the glide or rests after it", async (t) => {
  const { page, device } = await openSlowly(t, link("64x64", "0,0", "63,63"), SCREEN);
  await page.tap("#zoom");
  const middle = { x: 180, y: (await middleOf(page, 6, 0)).y };
  const rest = (duration) => device.send("Input.synthesizeTapGesture", { ...middle, duration, gestureSourceType: "touch" });
  const FLICK = { step: -25, pixels: 220 };
  for (const restMs of [0, 500]) {
    await page.locator(".scroller").evaluate((frame) => (frame.scrollLeft = 0));
    // The events carry their own times, so the flick is as quick on a busy machine.
    const began = Date.now() / 1000;
    const send = (type, touchPoints, step) => device.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: began + step / 100 });
    const flick = slide({ ...middle, x: 320 }, FLICK.step, 0).map((point, step) => send(step ? "touchMove" : "touchStart", [point], step));
    await Promise.all([...flick, send("touchEnd", [], flick.length)]);
    await page.waitForFunction((pixels) => document.querySelector(".scroller").scrollLeft > pixels, FLICK.pixels);
    await (restMs ? rest(restMs) : tap(page, middle));
    await allInputHandled(page);
    assert.deepEqual(await blocked(page), []);
  }
});

test("two taps in the same place zoom in and out", async (t) => {
  for (const board of ["64x64", "20x20", "3x40", "40x3"]) {
    const page = await open(t, link(board, "0,0", "1,2"), SCREEN);
    await page.locator("#zoom").scrollIntoViewIfNeeded();
    const button = await middleOfBox(page.locator("#zoom"));
    for (const expected of [true, false]) {
      await tap(page, button);
      await allInputHandled(page);
      assert.deepEqual([await isZoomed(page), await blocked(page)], [expected, []], board);
    }
  }
});

test("zooming in on a bottom corner leaves the distance in view", async (t) => {
  const page = await open(t, link("64x64", "63,63", "0,0"), SCREEN);
  await page.tap("#zoom");
  const [start, frame] = [await middleOf(page, 63, 63), await page.locator(".scroller").boundingBox()];
  assert.ok(start.x < frame.x + frame.width && start.y < frame.y + frame.height, "the start is in its frame");
  assert.equal(await page.evaluate(() => scrollY), 0);
});

for (const name of ["Retry", "Dismiss"]) {
  test(`a double tap on ${name} doesn't reach Undo or Redo behind it`, async (t) => {
    const gateway = await proxy(t);
    const page = await open(t, gateway.url + new URL(link("8x8", "0,0", "7,7")).hash, SCREEN);
    gateway.fault = (reply) => reply.writeHead(422).end('{"detail":"The service has stopped, and this bar is wide."}');
    for (const col of [4, 5]) await square(page, 4, col).tap();
    await page.tap("#undo");
    await shows(page, "stopped", "trouble");
    const button = await middleOfBox(page.getByRole("button", { name }));
    await page.evaluate((down) => scrollBy(0, down), (await middleOfBox(page.locator("#undo"))).y - button.y);
    const isOverUndo = ({ x, y }) => document.elementsFromPoint(x, y).some(({ id }) => id === "undo" || id === "redo");
    assert.ok(await page.evaluate(isOverUndo, button));

    gateway.fault = undefined;
    const device = await page.context().newCDPSession(page);
    // The page's animations stand still, so the second tap is in time on a busy machine too.
    await device.send("Animation.setPlaybackRate", { playbackRate: 0 });
    for (let taps = 0; taps < 2; taps++) {
      await tap(page, button);
      await allInputHandled(page);
    }
    assert.deepEqual(await blocked(page), ["4,4"]);
    await device.send("Animation.setPlaybackRate", { playbackRate: 1 });
    await page.locator("#trouble").waitFor({ state: "hidden" });
    await shows(page, name === "Retry" ? "6 moves" : "No answer");
  });
}

test("another finger doesn't take back a wall that is being drawn", async (t) => {
  const page = await open(t, link("12x12", "0,0", "11,11"), SCREEN);
  const [first, last] = [await middleOf(page, 5, 2), await middleOf(page, 5, 9)];
  const device = await page.context().newCDPSession(page);
  const send = (type, ...points) => device.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
  await send("touchStart", first);
  await mayDraw(page);
  await send("touchMove", last);
  await send("touchStart", last, beside(first, 0, 80));
  await send("touchEnd");
  await allInputHandled(page);
  assert.equal((await blocked(page)).length, 8);
  assert.match(await href(page), /blocked=[1-9a-f]/);
});

test("on a zoomed board, the sign that drawing can begin is in view", async (t) => {
  const page = await open(t, link("64x64", "32,32", "0,0"), SCREEN);
  await page.tap("#zoom");
  const frame = await page.locator(".scroller").boundingBox();
  const leftEdge = { clip: { x: frame.x - 4, y: frame.y + 100, width: 8, height: 40 } };
  const before = await page.screenshot(leftEdge);
  await touch(page, [[await middleOf(page, 34, 34)]], async () => {
    await mayDraw(page);
    assert.ok(!before.equals(await page.screenshot(leftEdge)));
  });
});

test("a drag to the right on the board doesn't make the browser go back", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"), SCREEN);
  await square(page, 4, 4).tap();
  await page.waitForURL(/blocked=[1-9a-f]/);
  await touch(page, slide(await middleOf(page, 2, 0), 38, 0).map((point) => [point]));
  await allInputHandled(page);
  const device = await page.context().newCDPSession(page);
  const { currentIndex, entries } = await device.send("Page.getNavigationHistory");
  assert.deepEqual([currentIndex, await blocked(page)], [entries.length - 1, ["4,4"]]);
});
