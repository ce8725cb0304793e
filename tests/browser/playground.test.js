// The playground in real Chromium, against the release binary.
// With SCREENSHOT=docs/playground.png it also takes the README's picture.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const binary = new URL("../../target/release/knight-distance", import.meta.url).pathname;

async function serve(...flags) {
  const service = spawn(binary, ["--listen=127.0.0.1:0", ...flags]);
  process.on("exit", () => service.kill("SIGKILL"));
  const [line] = await once(service.stderr, "data");
  for (const handle of [service, ...service.stdio]) handle.unref();
  return `http://${JSON.parse(line).address}/`;
}

const home = await serve();
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
after(() => browser.close());

/** Opens a page that must raise no error and load nothing from elsewhere. */
async function open(t, url = home, options = {}) {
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

const link = (board, start, target, blocked = 0) =>
  `${home}#board=${board}&start=${start}&target=${target}&blocked=${blocked}&v=1`;
const square = (page, row, col) => page.locator(`[data-row="${row}"][data-col="${col}"]`);
const shows = (page, text, id = "distance") => page.locator(`#${id}`).filter({ hasText: text }).waitFor();
const numbers = (page) => page.getByRole("gridcell").allTextContents();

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
  const shared = await open(t, page.url());
  assert.equal(await shared.innerHTML("#path-curl"), await page.innerHTML("#path-curl"));
  assert.match(await shared.textContent("#path-curl"), /"blocked":\[\[2,1\]\]/);
});

test("the keyboard does everything", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"));
  const keys = "Tab Tab ArrowUp ArrowDown ArrowRight ArrowRight t".split(" ");
  for (const key of keys) await page.keyboard.press(key);
  await shows(page, /^1 move$/);
  await page.keyboard.press("Space");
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
  await shows(page, "1 to 64", "notice");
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

test("a problem is shown as text, and no old answer stays", async (t) => {
  const page = await open(t, await serve("--max-map-squares=64"));
  await page.getByLabel("Rows").fill("9");
  await page.keyboard.press("Enter");
  await shows(page, "more than 64 squares", "notice");
  assert.equal((await numbers(page)).join(""), "");
  await page.route("**/path", (route) => route.fulfill({ status: 503, json: { detail: "<b>busy</b>" } }));
  await square(page, 0, 0).click();
  await shows(page, "<b>busy</b>", "notice");
  await page.route("**/path", (route) => route.abort());
  await square(page, 0, 0).click();
  await shows(page, "didn't answer", "notice");
});

test("a late reply never overwrites a newer one", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"));
  // Holds back the next reply after it has arrived, when aborting can no longer stop it.
  await page.evaluate(() => {
    const { text } = Response.prototype;
    Response.prototype.text = async function () {
      if (!this.url.endsWith("/path")) return text.call(this);
      Response.prototype.text = text;
      const body = await text.call(this);
      return new Promise((resolve) => (globalThis.release = () => resolve(body)));
    };
  });
  await page.getByLabel("Set target").check();
  await square(page, 2, 2).click();
  while (!(await page.evaluate(() => "release" in globalThis))) await page.waitForTimeout(10);
  await square(page, 1, 2).click();
  await shows(page, /^1 move$/);
  await page.evaluate(() => globalThis.release());
  assert.equal(await page.textContent("#distance"), "1 move");
  assert.match(await page.textContent("#path-reply"), /"distance":1/);
});

test("it fits a phone in the dark, and answers taps", async (t) => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" };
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
  const proxy = createServer((inbound, outbound) => {
    const { method, headers, url } = inbound;
    const onward = request(home + url.replace("/team/knights/", ""), { method, headers }, (reply) =>
      reply.pipe(outbound.writeHead(reply.statusCode, reply.headers)),
    );
    inbound.pipe(onward);
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  const prefix = `http://127.0.0.1:${proxy.address().port}/team/knights/`;
  const page = await open(t, prefix);
  await shows(page, "6 moves");
  assert.equal(await page.getByRole("link").evaluate((anchor) => anchor.href), `${prefix}openapi.yaml`);
});
