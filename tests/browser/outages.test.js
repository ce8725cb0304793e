// What is shown is true of the board on screen, whatever the service or a gateway does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { link, numbers, open, proxy, serve, shows, square } from "./harness.js";

test("a problem is shown as text, and no old answer stays", async (t) => {
  const page = await open(t, (await serve("--max-map-squares=64")).url);
  await page.getByLabel("Rows").fill("9");
  await page.keyboard.press("Enter");
  await shows(page, "more than 64 squares", "trouble");
  assert.equal((await numbers(page)).join(""), "");
  await page.route("**/v1/knight/*", (route) => route.fulfill({ status: 503, json: { detail: "<b>busy</b>" } }));
  await square(page, 0, 0).click();
  await shows(page, "<b>busy</b>", "trouble");
  await page.route("**/v1/knight/*", (route) => route.abort());
  await square(page, 0, 0).click();
  await shows(page, "didn't answer", "trouble");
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
  await page.waitForFunction(() => "release" in globalThis);
  await square(page, 1, 2).click();
  await shows(page, /^1 move$/);
  await page.evaluate(() => globalThis.release());
  assert.equal(await page.textContent("#distance"), "1 move");
  assert.match(await page.textContent("#path-reply"), /"distance":1/);
});

test("a frozen service's last answer is marked at once, then taken away, then renewed", async (t) => {
  const { service, url } = await serve();
  const page = await open(t, url);
  service.kill("SIGSTOP");
  await square(page, 6, 2).click();
  assert.equal(await page.getAttribute("polyline", "points"), "");
  assert.equal(await page.textContent("#path-reply"), "");
  const isMarked = (headline) => headline.textContent !== "6 moves" || getComputedStyle(headline).textDecorationLine === "line-through";
  assert.ok(await page.locator("#distance").evaluate(isMarked));
  await shows(page, "slow to answer", "trouble");
  assert.equal((await numbers(page)).join(""), "");
  service.kill("SIGCONT");
  await shows(page, "Unreachable");
  await page.locator("#retry").waitFor({ state: "hidden" });
});

test("a gateway's error is named, and it tries again by itself", async (t) => {
  const gateway = await proxy(t);
  const page = await open(t, gateway.url);
  for (const [status, body, reason] of [[502, "<h1>Oops</h1>", "502 Bad Gateway"], [429, '{"message":"no"}', "429"], [200, "null", "200 OK"]]) {
    gateway.fault = (reply) => reply.writeHead(status).end(body);
    await square(page, 7, 7).click();
    await shows(page, reason, "trouble");
    await shows(page, "No answer");
  }
  gateway.fault = undefined;
  await shows(page, "6 moves");
});

test("Retry gets past a request that a gateway holds for ever", async (t) => {
  const gateway = await proxy(t);
  const page = await open(t, gateway.url);
  gateway.fault = () => {};
  await square(page, 7, 7).click();
  await shows(page, "No answer yet");
  gateway.fault = undefined;
  await page.getByRole("button", { name: "Retry" }).click();
  await page.getByText("6 moves", { exact: true }).waitFor({ timeout: 8000 });
});
