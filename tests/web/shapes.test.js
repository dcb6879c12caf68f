import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { BEZZEL, link } from "./page.js";
import { tabTest } from "./suite.js";

/** Clicks at these parts of the width and the height of the board. */
async function clickAt(tab, across, down) {
  await tab.frame();
  const box = await tab.page.locator("#surface canvas").boundingBox();
  await tab.page.mouse.click(box.x + 26 + across * (box.width - 26), box.y + down * (box.height - 18));
}

const byCommand = (command) => execFileSync("/bin/sh", ["-c", `${command} -q`], { env: { PATH: dirname(BEZZEL) } });

tabTest("hexagons are painted, asked about and kept in a link", async (tab) => {
  await tab.control("Shape").selectOption("Hexagon");
  await tab.control("Side").fill("3");
  await tab.control("Side").blur();
  await tab.page.locator("#kind").selectOption("safe");
  await tab.pick("white rook");
  await clickAt(tab, 0.5, 0.5);
  await tab.shows("#pointed", "3,3: white rook, attacks 12 squares");
  await tab.shows("#summary", "6 cells of the hexagon of side 3 are safe");

  // Beside a short row there is no cell.
  await clickAt(tab, 0.05, 0.1);
  await tab.pick("wall");
  await clickAt(tab, 0.4, 0.31);
  await tab.shows("#pointed", "2,2: wall");
  await tab.reload();
  await tab.shows("#summary", "7 cells of the hexagon of side 3 are safe");
  assert.match(await tab.download("SVG"), /aria-label="wall"/);
});

tabTest(
  "the keyboard goes straight down a triangle, and on through the layers of a box",
  async (tab, page) => {
    const keys = async (...names) => {
      for (const name of names) await page.locator("#surface").press(name);
    };
    await keys("ArrowDown", "ArrowDown");
    await tab.shows("#pointed", "3,2: ");
    await tab.control("Shape").selectOption("Box");
    await tab.proves(7);
    await keys("Home", "PageUp", "PageDown", "ArrowRight", " ");
    await tab.shows("#pointed", "3,3,2: hole");
    await tab.control("Layers").fill("2x2");
    await tab.control("Layers").blur();
    await tab.shows("#summary", "2x2x4x4 box");
    await tab.control("Layers").fill("400x400");
    await tab.control("Layers").blur();
    await tab.shows("#size-error", "250000 in all");
  },
  link("", "triangle:5"),
);

tabTest("a pasted box keeps its cells, and the copied command asks the same", async (tab) => {
  await tab.paste("shape 2x2x3\n#..\n...\n\n..R\n.._\ntopology torus");
  await tab.control("Piece").selectOption("wazir");
  await tab.shows("#summary", "2x2x3 torus");
  const number = await tab.page.locator("#number").textContent();
  assert.equal(String(byCommand(await tab.copied("Command"))).trim(), number);
});

tabTest(
  "a twisted board is asked about, and a piece that has no meaning says why",
  async (tab) => {
    await tab.control("Edges").selectOption("mobius");
    await tab.shows("#summary", "on the 8x8 Möbius strip");
    await tab.control("Piece").selectOption("pawn");
    await tab.control("Shape").selectOption("Triangle");
    await tab.shows(".error:not(:empty)", "the pawn has no meaning on hexagons");
  },
  link(),
);
