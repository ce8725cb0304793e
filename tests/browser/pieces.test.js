// Everything on the page follows the choice of piece.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { PHONE, href, link, numbers, open, shows, typeIn } from "./harness.js";

const choose = (page, label) => page.selectOption("#piece", { label });
const chosen = (page) => page.locator("#piece option:checked").textContent();
/** Its text, and the file that it needs. */
const figureOfTheStart = (page) =>
  page.locator("#squares .start > span").evaluate((disc) => {
    const { content, maskImage } = getComputedStyle(disc, "::before");
    return [content, maskImage];
  });

test("each piece has its own distance, path and curl command", async (t) => {
  const page = await open(t, link("8x8", "0,0", "5,5"));
  const [address, curl] = [await href(page), await page.textContent("#path-curl")];
  assert.doesNotMatch(address + curl, /leaps/);
  const pieces = [["Camel", [[1, 3]], 3], ["Zebra", [[2, 3]], 2], ["King", [[0, 1], [1, 1]], 5], ["One step", [[0, 1]], 10]];
  for (const [piece, leaps, moves] of pieces) {
    await choose(page, piece);
    await shows(page, new RegExp(`^${moves} moves$`));
    assert.equal((await page.getAttribute("polyline", "points")).split(" ").length, moves + 1);
    const command = await page.textContent("#path-curl");
    assert.ok(command.includes(`"leaps":${JSON.stringify(leaps)}`), command);
    assert.equal(execFileSync("sh", ["-c", command], { stdio: "pipe" }).toString(), await page.textContent("#path-reply"));
  }
  await choose(page, "Knight");
  assert.deepEqual([await href(page), await page.textContent("#path-curl")], [address, curl]);
});

test("the heat map, the replay, the link and Undo follow the piece", async (t) => {
  const page = await open(t, link("3x3", "0,0", "2,2"));
  await choose(page, "King");
  await shows(page, "2 moves");
  assert.deepEqual(await numbers(page), [..."012112222"]);
  await page.locator("#layer").fill("1");
  assert.deepEqual(await numbers(page), ["0", "1", "", "1", "1", "", "", "", ""]);

  const shared = await open(t, await href(page));
  assert.deepEqual([await chosen(shared), await numbers(shared)], ["King", [..."012112222"]]);
  await page.getByLabel("Rows").fill("4");
  assert.match(await href(page), /4x3.*&leaps=0,1,1,1&/);
  await page.click("#undo");
  await page.click("#undo");
  await shows(page, "4 moves");
  assert.deepEqual([await chosen(page), await page.inputValue("#leaps")], ["Knight", "1,2"]);
});

test("leaps can be typed in any usual way, and a mistake is named", async (t) => {
  const page = await open(t, link("8x8", "0,0", "4,1"));
  const address = await href(page);
  for (const [text, piece] of [["4,1", "Typed leaps"], ["3 1", "Camel"], ["[[1, 1], [1, 0]]", "King"], ["(2, 1) (1, 2)", "Knight"]]) {
    await page.fill("#leaps", text);
    assert.equal(await chosen(page), piece);
  }
  const mistakes = [["1", "two numbers"], ["0,0", "doesn't move"], ["1,2 ".repeat(9), "at most 8"]];
  for (const text of ["-1,2", "1.5,2", "1,10001", "1,000", "camel"]) mistakes.push([text, "whole numbers"]);
  for (const [text, cause] of mistakes) {
    await page.fill("#leaps", text);
    assert.match(await page.textContent("#leaps-message"), new RegExp(cause));
    assert.equal(await href(page), address);
  }
  await page.fill("#leaps", "1,4");
  await shows(page, /^1 move$/);
  await page.reload();
  await shows(page, /^1 move$/);
  assert.equal(await page.inputValue("#leaps"), "1,4");
});

test("a link with leaps that no piece has is damaged", async (t) => {
  await shows(await open(t, link("8x8", "0,0", "1,1", "0&leaps=0,0")), "damaged", "notice");
});

test("the page shows how to type a leap, beside the field and in its error", async (t) => {
  const page = await open(t);
  await page.selectOption("#piece", { label: "Typed leaps" }, { timeout: 5000 });
  assert.match(await page.innerText("#leaps-help"), /1,3/);
  await page.keyboard.type("1x3");
  assert.equal(await page.inputValue("#leaps"), "1x3");
  assert.match(await page.textContent("#leaps-message"), /like 1,3/);
});

test("the first leap stays on the board until the second is whole", async (t) => {
  const page = await open(t, link("8x8", "0,0", "5,5"));
  await typeIn(page, "Leaps", "Control+a", ..."1,3");
  for (const key of " 2,") {
    await page.keyboard.press(key);
    assert.equal(await chosen(page), "Camel");
  }
  await page.keyboard.press("3");
  assert.match(await href(page), /leaps=1,3,2,3&/);
});

test("the first screen names the piece, and its start has the piece's first letter", async (t) => {
  const page = await open(t, link("8x8", "0,0", "5,5", "0&leaps=0,1,1,1"), PHONE);
  assert.match(await page.textContent("#journey"), /^King/);
  const { y, height } = await page.locator("#journey").boundingBox();
  assert.ok(y + height < PHONE.viewport.height);
  assert.deepEqual(await figureOfTheStart(page), ['"K"', "none"]);
});

test("a piece that is first picked while the service is down has its picture", async (t) => {
  const page = await open(t, link("8x8", "0,0", "5,5"));
  await page.route("**", (route) => route.abort());
  await choose(page, "Zebra");
  await shows(page, "No answer");
  assert.deepEqual(await figureOfTheStart(page), ['"Z"', "none"]);
});
