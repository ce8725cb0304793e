// Undo takes back one edit, always, and does nothing else. Redo brings it back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { blocked, href, link, open, square, typeIn } from "./harness.js";

const focused = (page) => page.evaluate(() => document.activeElement.id || document.activeElement.role);

test("Ctrl+Z goes back through the edits, and never into a size field", async (t) => {
  const page = await open(t, link("8x8", "0,0", "3,3"));
  await typeIn(page, "Rows", "Control+a", "6", "Enter");
  for (const col of [4, 5, 6]) await square(page, 1, col).click();
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Control+z");
  assert.deepEqual([await blocked(page), await focused(page), await page.inputValue("#rows")], [[], "gridcell", "6"]);
});

test("undoing a size keeps the focus on the board", async (t) => {
  const page = await open(t, link("8x8", "0,0", "3,3"));
  await page.getByLabel("Rows").fill("6");
  await square(page, 0, 0).press("Control+z");
  await square(page, 7, 7).waitFor();
  assert.deepEqual([await focused(page), await page.inputValue("#rows")], ["gridcell", "8"]);
});

test("Undo reaches further back than the browser's history", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"));
  const first = await href(page);
  await square(page, 0, 0).focus();
  for (let edit = 0; edit < 60; edit++) {
    await page.keyboard.press("b");
    await page.keyboard.press(edit % 8 === 7 ? "ArrowDown" : Math.floor(edit / 8) % 2 ? "ArrowLeft" : "ArrowRight");
  }
  assert.equal((await blocked(page)).length, 60);
  await page.focus("#undo");
  for (let edit = 0; edit < 60; edit++) await page.keyboard.press("Enter");
  assert.deepEqual([await blocked(page), await href(page)], [[], first]);
  assert.deepEqual([await page.isDisabled("#undo"), await focused(page)], [true, "undo"]);
});

test("two quick clicks on Undo stay on the page", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"));
  const first = await href(page);
  await square(page, 4, 4).click();
  await page.locator("#undo").evaluate((undo) => [undo.click(), undo.click()]);
  // Had Undo gone back in the history, this would not lead to the edit.
  await page.goBack();
  assert.deepEqual(await blocked(page), ["4,4"]);
  await page.goForward();
  assert.equal(await href(page), first);
});

test("Caps Lock doesn't matter, and a reload doesn't either", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"));
  await square(page, 4, 4).click();
  await page.reload();
  await page.locator("#squares .blocked").waitFor();
  const device = await page.context().newCDPSession(page);
  const CONTROL = 2;
  await device.send("Input.dispatchKeyEvent", { type: "keyDown", key: "Z", code: "KeyZ", modifiers: CONTROL });
  await page.locator("#squares .blocked").waitFor({ state: "detached", timeout: 5000 });
});

test("Back and Forward step through the edits", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"));
  for (const col of [1, 2]) await square(page, 4, col).click();
  await page.goBack();
  assert.deepEqual(await blocked(page), ["4,1"]);
  await page.goForward();
  assert.deepEqual(await blocked(page), ["4,1", "4,2"]);
});

test("Ctrl+Z takes back what is being typed, and leaves the wall that was drawn before it", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"));
  await square(page, 4, 4).click();
  for (const [label, typo, value] of [["Leaps", "1,x", "1,2"], ["Leaps", "1,2,", "1,2"], ["Leaps", "2,3,4", "1,2"], ["Rows", "100", "8"]]) {
    await typeIn(page, label, "Control+a", ...typo, "Control+z");
    assert.deepEqual([await page.getByLabel(label, { exact: true }).inputValue(), await blocked(page)], [value, ["4,4"]]);
  }
  await page.keyboard.press("Control+z");
  assert.deepEqual(await blocked(page), []);
});

test("Redo brings back what Undo took, until there is a new edit", async (t) => {
  const page = await open(t, link("8x8", "0,0", "7,7"));
  for (const col of [1, 2, 3]) await square(page, 4, col).click();
  for (const key of ["Control+z", "Control+z", "Control+z", "Control+y", "Control+Shift+Z"]) await page.keyboard.press(key);
  assert.deepEqual(await blocked(page), ["4,1", "4,2"]);
  await page.click("#redo");
  assert.deepEqual([await blocked(page), await page.isDisabled("#redo")], [["4,1", "4,2", "4,3"], true]);
  await page.click("#undo");
  await square(page, 6, 6).click();
  await page.keyboard.press("Control+y");
  assert.deepEqual(await blocked(page), ["4,1", "4,2", "6,6"]);
});
