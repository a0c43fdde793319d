import assert from "node:assert/strict";
import { test } from "node:test";
import { cell, checkAccess, open } from "./browser.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const see = (page, text) => page.getByText(text).first().waitFor();
const choose = (page, label, value) =>
  page.getByRole("combobox", { name: label }).selectOption(value);

test("queens show their attacks, outlive a reload, and can be finished", async () => {
  const page = await open("#classic");
  await cell(page, "r1c1").click();
  await cell(page, "r3c3").press("Enter");
  await see(page, "r1c1 and r3c3");
  await page.reload();
  await see(page, "1 attacking pair,");
  await press(page, "Finish it");
  await see(page, "No solution keeps these queens.");
  await checkAccess(page);
  await cell(page, "r3c3").click();
  await press(page, "Finish it");
  await see(page, "Solved");
  await press(page, "Undo");
  await see(page, "1 of 8 placed");
});

test("backtracking steps both ways, and plays to 876", async () => {
  const page = await open("#classic", { width: 360, colorScheme: "dark" });
  await press(page, "Backtrack");
  await press(page, "Step");
  await press(page, "Step");
  await see(page, "r2c1 is attacked by the queen on r1c1.");
  await checkAccess(page);
  await press(page, "Back");
  await see(page, "1 square tried");
  await page.getByLabel("Speed").press("End");
  await press(page, "Play");
  await see(page, "876 squares tried");
  await choose(page, "Size", "3");
  await press(page, "To a solution");
  await see(page, "The search is over, with 0 solutions.");
});

test("solutions are browsed and counted, and a long count is cancelled", async () => {
  const page = await open("#classic", { colorScheme: "dark" });
  await press(page, "Solutions");
  await see(page, "1 5 8 6 3 7 2 4");
  await press(page, "Previous");
  await see(page, "Solution 12 of 12");
  await page.getByRole("slider", { name: "Solution" }).fill("10");
  await see(page, "3 5 2 8 1 7 4 6");
  await see(page, "Its 4 views");
  await checkAccess(page);
  await press(page, "Count");
  await see(page, "92 solutions");
  await choose(page, "Size", "20");
  await press(page, "Count them");
  await press(page, "Cancel");
  await choose(page, "Size", "10");
  await press(page, "Count them");
  await see(page, "724 solutions");
});

test("five queens cover the board", async () => {
  const page = await open("#classic", { width: 360 });
  await press(page, "Cover");
  const tops = await page
    .locator(".classic > .segments button")
    .evaluateAll((buttons) => buttons.map((button) => button.offsetTop));
  assert.equal(new Set(tops).size, 1, "the modes fit one line");
  await cell(page, "r1c1").click();
  await see(page, "42 squares uncovered");
  assert.equal(await cell(page, "r2c3").getAttribute("aria-label"), "r2c3, uncovered");
  await press(page, "Show the fewest");
  await see(page, "5 queens, and no fewer.");
  await see(page, "Every square is covered");
  await checkAccess(page);
});
