// A real server and a real Chromium, and what the tests do with them.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const BEZZEL = resolve(process.env.BEZZEL ?? "target/release/bezzel");
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

export async function startServer(port = 0, ...flags) {
  const child = spawn(BEZZEL, ["web", "--port", port, "--no-open", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await once(createInterface(child.stdout), "line");
  const exited = once(child, "exit");
  const stop = () => {
    child.kill();
    return exited;
  };
  return { address, pid: child.pid, stop };
}

export function startBrowser() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** An address's fields for a question on an empty board, unless `fields` say more. */
export const link = (fields = "", size = "8x8") =>
  `#${[fields.includes("kind=") ? "" : "kind=pack", fields.includes("piece=") ? "" : "piece=queen", fields, `size=${size}-board`].filter(Boolean).join("&")}`;

/** A tab, with the errors of its console and the requests that left the server. */
export class Tab {
  errors = [];

  static async open(browser, server, address = "", options = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, permissions, ...options });
    const tab = Object.assign(new Tab(), { context, server, page: await context.newPage() });
    tab.page.setDefaultTimeout(30_000);
    tab.page.on("console", (message) => message.type() === "error" && tab.errors.push(message.text()));
    tab.page.on("pageerror", (error) => tab.errors.push(error.stack));
    tab.page.on("request", (request) => request.url().includes(server.address) || tab.errors.push(request.url()));
    await tab.page.goto(server.address + address);
    await tab.page.locator("nav [aria-current=page]").waitFor();
    return tab;
  }

  go = (address) => this.page.goto(this.server.address + address);
  press = (name) => this.page.getByRole("button", { name, exact: true }).click();
  control = (label) => this.page.getByLabel(label, { exact: true });
  pick = (name) => this.page.getByRole("radio", { name, exact: true }).check();
  fields = async () => new URLSearchParams((await this.page.evaluate(() => location.hash)).slice(1));
  frame = () =>
    this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

  /** Waits until an element that is not out of date shows this. */
  async shows(selector, text) {
    const current = this.page.locator(`${selector}:not([aria-busy=true], [aria-busy=true] *)`);
    try {
      await current.filter({ hasText: text }).waitFor();
    } catch {
      assert.fail(`${selector} has "${await this.page.locator(selector).textContent()}", not ${text}`);
    }
  }

  async proves(number) {
    await this.shows("#standing", /^Proved$/);
    await this.shows("#number", new RegExp(`^${number}$`));
  }

  /** Where a square such as "d4" is on the screen, if the board is not zoomed. */
  async spot(name) {
    await this.frame();
    const canvas = this.page.locator("#surface canvas");
    await canvas.scrollIntoViewIfNeeded();
    const [box, rows] = [await canvas.boundingBox(), Number(await this.control("Rows").inputValue())];
    const [, file, rank] = /([a-z]+)(\d+)/.exec(name);
    const column = [...file].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0);
    const side = (box.height - 18) / rows;
    return [box.x + 26 + (column - 0.5) * side, box.y + (rows - rank + 0.5) * side];
  }

  async click(...names) {
    for (const name of names) await this.page.mouse.click(...(await this.spot(name)));
  }

  async hover(name) {
    await this.page.mouse.move(...(await this.spot(name)));
  }

  async drag(from, to) {
    await this.hover(from);
    await this.page.mouse.down();
    await this.hover(to);
    await this.page.mouse.up();
  }

  async pixels() {
    await this.frame();
    return this.page.locator("#surface canvas").evaluate((canvas) => canvas.toDataURL());
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.locator("#surface").press("Control+v");
  }

  async copied(form) {
    await this.press(form);
    await this.shows("#copy-status", "Copied.");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}
