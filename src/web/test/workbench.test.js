import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { cell, checkAccess, open } from "./browser.js";

async function opened(options) {
  const page = await open("", options);
  await page.getByText("Exactly one solution").waitFor();
  return page;
}

test("the page opens on the example, solved, with its figures", async () => {
  const page = await opened();
  const figures = await page.getByRole("list", { name: "figures" }).innerText();
  assert.match(figures, /49 variables\s+21 groups\s+156 touching pairs\s+84 of them redundant/);
  assert.equal(await page.getByRole("gridcell", { name: "queen of the solution" }).count(), 7);
});

test("a rule switched off gives a second solution, and outlives a reload", async () => {
  const page = await opened();
  await page.getByRole("checkbox", { name: "Touching" }).uncheck();
  await page.getByText("Several solutions").waitFor();
  assert.equal(await page.getByRole("gridcell", { name: "second solution" }).count(), 7);
  await page.reload();
  await page.getByText("touching rule off").waitFor();
});

test("an assumption made by keyboard gives the reason that there is no solution", async () => {
  const page = await opened();
  await cell(page, "r1c1").focus();
  for (const key of ["ArrowDown", "Enter", "Q"]) await page.keyboard.press(key);
  await page.getByText("row 2, column 1, region A").waitFor();
  await page.getByText("With a queen on r2c1").waitFor();
  await page.getByText("1 assumption", { exact: true }).waitFor();
});

test("the trace steps both ways", async () => {
  const page = await opened();
  await page.getByRole("button", { name: "Trace" }).click();
  await page.getByRole("button", { name: "Next" }).click();
  await page.getByRole("gridcell", { name: "changed" }).waitFor();
  await page.getByRole("button", { name: "Back" }).click();
  await page.getByRole("gridcell", { name: "changed" }).waitFor({ state: "detached" });
});

test("Z3 finds that the query for another solution has none", async () => {
  const page = await opened();
  await page.getByRole("button", { name: "Is there another?" }).click();
  const script = page.getByRole("textbox", { name: "The SMT-LIB script" });
  await page.waitForFunction(
    (box) => box.value.includes("Not the known"),
    await script.elementHandle(),
  );
  const answer = execFileSync("z3", ["-in"], { input: await script.inputValue() });
  assert.equal(answer.toString(), "unsat\n");
});

for (const [width, colorScheme] of [
  [1280, "light"],
  [360, "dark"],
]) {
  test(`it is accessible at ${width} pixels, ${colorScheme}`, async () => {
    const page = await opened({ width, colorScheme });
    await page.getByText("Conflict graph").waitFor();
    await checkAccess(page);
  });
}
