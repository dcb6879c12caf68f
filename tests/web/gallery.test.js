import assert from "node:assert/strict";
import { tabTest } from "./suite.js";

async function open(page, title) {
  await page.getByRole("link", { name: "Gallery" }).click();
  await page.locator(".gallery a", { has: page.getByText(title, { exact: true }) }).click();
}

tabTest("the gallery starts with the contest problems, and each puzzle has its known answer", async (tab, page) => {
  const puzzles = {
    "Eight queens": 8,
    "Queen domination": 5,
    "Peaceable queens": 9,
    "The crowded chessboard": 21,
    "Nine queens and a pawn": 10,
    "Each queen attacks two others": 14,
    "Four queens and a knight": 5,
    "The eight officers": 8,
    "Guards on the border": 6,
    "Most safe squares": 11,
    "Quarter-turn queens": 20,
    "Xiangqi cannons": 10,
    "The Queens game": 11,
    "Star Battle": 20,
    "Light Up": 82,
  };
  for (const [title, number] of Object.entries(puzzles)) {
    await open(page, title);
    await tab.proves(number);
  }
  const titles = await page.locator(".gallery strong").allTextContents();
  assert.deepEqual(titles, ["QKP", "QUEENBL", "Knights", ...Object.keys(puzzles)]);
});

tabTest("QKP: each case is drawn, and the first wrong one is explained", async (tab, page) => {
  await open(page, "QKP");
  await tab.shows("#case-summary", "6 squares of the 4x4 board are safe.");
  const right = await page.inputValue("#right-output");
  await page.fill("[name=output]", right);
  await tab.shows("#judgement", "Your output is right.");
  await page.fill("[name=output]", right.replace("996998", "996999"));
  await tab.shows("#judgement", "case 3: the number of safe squares on the 1000x1000 board is 996998, not 996999");
  await tab.shows("#case-number", "Case 3 of 4");
  await tab.press("Next case");
  await tab.shows("#case-summary", "48 squares");
  await page.reload();
  await tab.shows("#case-number", "Case 4 of 4");
  await tab.press("Open in the editor");
  await tab.proves(48);
});

tabTest("QUEENBL: a wrong board stands beside a right one", async (tab, page) => {
  await open(page, "QUEENBL");
  await page.fill("[name=output]", `1 0 0 0 0 0 0 0\n0 0 0 2 0 0 0 0\n${"0 ".repeat(48)}`);
  await tab.shows("#judgement", "case 1: the king on (1,1) can move to (1,2)");
  assert.ok(await page.isVisible("#your-surface canvas"));
});

tabTest("Knights: a bad input is an error with its place", async (tab, page) => {
  await open(page, "Knights");
  await page.fill("[name=output]", "4");
  await tab.shows("#judgement", "the output says 4, but as many as 5 fit");
  await page.fill("[name=input]", "3 1\n4 1");
  await tab.shows("#contest-error", "line 2");
  assert.ok(await page.isHidden("#case"));
  await tab.press("Use a sample input");
  await tab.shows("#case-summary", "5 knights");
});
