// Clicks, drags, Undo and the link, in Firefox and in WebKit, through WebDriver.
//
//     xvfb-run node --test tests/browser/other-browsers.js
//
// It needs `geckodriver` with Firefox, and `WebKitWebDriver`. They are too large for CI to install.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "./service.js";

const CONTROL = "\uE009";
const ESCAPE = "\uE00C";
const { url: home } = await serve();

async function eventually(attempt) {
  for (let tries = 0; tries < 100; tries++) {
    try {
      return await attempt();
    } catch {
      await sleep(100);
    }
  }
  return attempt();
}

/** Returns a function that sends one command to a new session. */
async function start(t, program, capabilities) {
  const finder = createServer().listen(0, "127.0.0.1");
  await once(finder, "listening");
  const { port } = finder.address();
  await once(finder.close(), "close");
  const driver = spawn(program, [`--port=${port}`], { stdio: "ignore" });
  driver.unref();
  process.on("exit", () => driver.kill());
  const send = async (path, body, method = "POST") => {
    const reply = await fetch(`http://127.0.0.1:${port}${path}`, { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
    const { value } = await reply.json();
    assert.ok(reply.ok, value?.message);
    return value;
  };
  await eventually(() => send("/status", undefined, "GET"));
  const { sessionId } = await send("/session", { capabilities: { alwaysMatch: capabilities } });
  t.after(() => send(`/session/${sessionId}`, undefined, "DELETE"));
  return (command, body = {}) => send(`/session/${sessionId}/${command}`, body);
}

for (const [program, capabilities] of [
  ["geckodriver", { "moz:firefoxOptions": { args: ["-headless"] } }],
  ["WebKitWebDriver", {}],
]) {
  test(program, async (t) => {
    const send = await start(t, program, capabilities);
    const run = (script) => send("execute/sync", { script: `return ${script}`, args: [] });
    const mouse = (...actions) => send("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    const keys = (...values) => {
      const all = (type) => values.map((value) => ({ type, value }));
      return send("actions", { actions: [{ type: "key", id: "keys", actions: [...all("keyDown"), ...all("keyUp")] }] });
    };
    const to = async (row, col, right = 0) => {
      const box = await run(`document.querySelector('[data-row="${row}"][data-col="${col}"]').getBoundingClientRect().toJSON()`);
      return { type: "pointerMove", x: Math.round(box.x + box.width / 2 + right), y: Math.round(box.y + box.height / 2) };
    };
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const shows = (headline, blocked) =>
      eventually(async () => {
        assert.equal(await run("document.querySelector('#distance').textContent"), headline);
        assert.equal(await run("document.querySelectorAll('#squares .blocked').length"), blocked);
      });

    await send("window/rect", { width: 1200, height: 950 });
    await send("url", { url: `${home}#board=8x8&start=0,0&target=1,2&blocked=0&v=1` });
    await shows("1 move", 0);
    await mouse(await to(4, 4), down, up);
    await shows("1 move", 1);
    await mouse(await to(6, 0), down, await to(6, 7), up);
    await shows("1 move", 9);
    await mouse(await to(1, 2), down, await to(3, 3), up);
    await shows("2 moves", 9);
    await mouse(await to(3, 3), down, await to(2, 1));
    await shows("1 move", 9);
    await keys(ESCAPE);
    await mouse(up);
    await shows("2 moves", 9);

    const shared = await run("location.href");
    await keys(CONTROL, "z");
    await shows("1 move", 9);
    await send("back");
    await shows("2 moves", 9);
    await send("url", { url: "about:blank" });
    await send("url", { url: shared });
    await shows("2 moves", 9);

    await send("url", { url: `${home}#board=64x64&start=10,10&target=21,22&blocked=0&v=1` });
    await shows("9 moves", 0);
    await mouse(await to(10, 10, 7), down, await to(20, 20, 7), up);
    await shows("1 move", 0);
  });
}
