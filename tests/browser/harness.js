// Real Chromium, and the release binary.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "./service.js";

export { serve };
export const { url: home } = await serve();
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
after(() => browser.close());

/** Opens a page that must raise no error and load nothing from elsewhere. */
export async function open(t, url = home, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1180, height: 860 }, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (line) => line.text().includes("Content Security") && faults.push(line.text()));
  page.on("request", (sent) => sent.url().startsWith(url.split("#")[0]) || faults.push(sent.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  await page.locator("#distance:not(:empty)").waitFor();
  return page;
}

export async function openSlowly(t, url, options) {
  const SLOWDOWN = 4;
  const page = await open(t, url, options);
  const device = await page.context().newCDPSession(page);
  await device.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  return { page, device };
}

export const link = (board, start, target, blocked = 0) =>
  `${home}#board=${board}&start=${start}&target=${target}&blocked=${blocked}&v=1`;
export const square = (page, row, col) => page.locator(`[data-row="${row}"][data-col="${col}"]`);
export const shows = (page, text, id = "distance") => page.locator(`#${id}`).filter({ hasText: text }).waitFor();
export const numbers = (page) => page.getByRole("gridcell").allTextContents();

export const blocked = (page) =>
  page.locator("#squares .blocked").evaluateAll((cells) => cells.map(({ dataset }) => `${dataset.row},${dataset.col}`));

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const middleOf = (page, row, col) => middleOfBox(square(page, row, col));

/** A real proxy under a path prefix. While `gateway.fault` is set, that handles the queries. */
export async function proxy(t) {
  const gateway = createServer((inbound, outbound) => {
    const { method, headers, url } = inbound;
    if (gateway.fault && method === "POST") return gateway.fault(outbound);
    const onward = request(home + url.replace("/team/knights/", ""), { method, headers }, (reply) =>
      reply.pipe(outbound.writeHead(reply.statusCode, reply.headers)),
    );
    inbound.pipe(onward);
  });
  await once(gateway.listen(0, "127.0.0.1").unref(), "listening");
  t.after(() => gateway.closeAllConnections());
  return Object.assign(gateway, { url: `http://127.0.0.1:${gateway.address().port}/team/knights/` });
}

/** Real touches: each step has a point for each finger. */
export async function touch(page, [first, ...steps], whileHeld = async () => {}) {
  const device = await page.context().newCDPSession(page);
  const send = (type, points) => device.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
  await send("touchStart", first);
  await whileHeld();
  for (const points of steps) await send("touchMove", points);
  await send("touchEnd", []);
}

export const slide = ({ x, y }, right, down) => Array.from({ length: 9 }, (_, step) => ({ x: x + step * right, y: y + step * down }));
export const beside = ({ x, y }, right, down = 0) => ({ x: x + right, y: y + down });

export async function drag(page, [first, ...points], beforeRelease = async () => {}) {
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  for (const { x, y } of points) await page.mouse.move(x, y);
  await beforeRelease();
  await page.mouse.up();
}

/** Waits until a resting finger may draw. */
export const mayDraw = (page) => page.locator("#squares.held").waitFor();

/** A browser handles input in order. So once a key has come through, so have all earlier clicks. */
export const allInputHandled = (page) => page.keyboard.press("Shift");

export async function middleOfBox(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Asks the page itself, since `page.url()` learns of a new address a little later. */
export const href = (page) => page.evaluate(() => location.href);

/** The finger lifts without waiting for the page, so a busy machine can't make it a rest. */
export const tap = (page, { x, y }) => page.touchscreen.tap(x, y);

/** Its events carry their own times, in seconds. So it lasts as long on a busy machine. */
export function timedTap(device, point, began, lasts) {
  const send = (type, touchPoints, timestamp) => device.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  return Promise.all([send("touchStart", [point], began), send("touchEnd", [], began + lasts)]);
}

export async function typeIn(page, label, ...keys) {
  await page.getByLabel(label, { exact: true }).focus();
  for (const key of keys) await page.keyboard.press(key);
}
