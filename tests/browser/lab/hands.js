// What a user does with the lab, and reads from it.

import { readFileSync } from "node:fs";

export const clock = async (page) => parseFloat(await page.getByRole("timer").textContent());

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const choose = (page, name, label) => page.getByRole("combobox", { name, exact: true }).selectOption({ label });

export async function type(page, name, value) {
  const box = page.getByRole("spinbutton", { name: `${name}, exact value`, exact: true });
  await box.fill(String(value));
  await box.press("Enter");
}

export async function pause(page) {
  await page.evaluate(() => {
    const play = document.getElementById("play");
    if (play.textContent === "Pause") play.click();
  });
  await settled(page);
}

/** Waits until the engine has answered, and the page stands still. */
export async function settled(page) {
  for (let before = null; before !== (before = await clock(page)); ) await page.waitForTimeout(120);
}

/** Plays fast until the clock has passed the time, or the lesson has ended; and pauses. */
export async function playTo(page, time, speed = "20×") {
  await choose(page, "Speed", speed);
  await page.evaluate(async (time) => {
    const [play, timer] = ["play", "clock"].map((id) => document.getElementById(id));
    if (play.textContent !== "Pause") play.click();
    while (play.textContent === "Pause" && parseFloat(timer.textContent) < time) await new Promise(requestAnimationFrame);
  }, time);
  await pause(page);
}

export async function save(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return download;
}

/** The rows of the CSV. */
export async function data(page) {
  const text = readFileSync(await (await save(page, "Save the data as CSV")).path(), "utf8");
  return text.trim().split("\n").slice(1).map((line) => {
    const [config, kind, module, name, time, value] = line.split(",");
    return { config, kind, module, name, time: Number(time), value: Number(value) };
  });
}

/** The mean of the first side's samples in the last so many seconds. */
export async function recent(page, module, name, seconds = 2) {
  const [rows, now] = [await data(page), await clock(page)];
  const values = rows.filter((row) => row.config === "General" && row.module.endsWith(module) && row.name === name && row.time > now - seconds);
  return values.reduce((sum, row) => sum + row.value, 0) / values.length;
}

export const lessonsOf = (page) => page.locator("#lessons option").evaluateAll((options) => options.map((option) => option.value));

export async function open(page, address) {
  await page.goto("about:blank");
  await page.goto(address);
  await page.locator("#lab").waitFor();
}

/** Simulated seconds in each real one, and in how many frames of each the picture is drawn anew. */
export const measurePace = (page, seconds) =>
  page.evaluate(async (seconds) => {
    const [timer, context] = [document.getElementById("clock"), document.querySelector("#pictures canvas").getContext("2d")];
    let isDrawn = false;
    context.clearRect = (...area) => {
      isDrawn = true;
      CanvasRenderingContext2D.prototype.clearRect.apply(context, area);
    };
    const [start, first] = [await new Promise(requestAnimationFrame), parseFloat(timer.textContent)];
    let [now, frames] = [start, 0];
    for (; now - start < 1000 * seconds; frames += Number(isDrawn)) {
      isDrawn = false;
      now = await new Promise(requestAnimationFrame);
    }
    const passed = (now - start) / 1000;
    return { pace: (parseFloat(timer.textContent) - first) / passed, frameRate: frames / passed };
  }, seconds);
