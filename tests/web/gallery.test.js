import assert from "node:assert/strict";
import { tabTest } from "./suite.js";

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
    "No three in a line": 16,
    "Gardner's problem": 9,
    "The officers' hundred moves": 100,
    "The Queens game": 11,
    "Star Battle": 20,
    "Light Up": 82,
  };
  for (const [title, number] of Object.entries(puzzles)) {
    await tab.openCard(title);
    await tab.proves(number);
  }
  const titles = await page.locator(".gallery strong").allTextContents();
  assert.deepEqual(titles, ["QKP", "QUEENBL", "Knights", ...Object.keys(puzzles)]);
});
