import puppeteer from 'puppeteer-core';
import { describeWith, findOnPath } from './programs.js';

const executablePath = process.env.FIREFOX ?? findOnPath('firefox-esr', 'firefox');

export const describeInFirefox = describeWith(executablePath, 'Firefox, on PATH or named by FIREFOX');

/** A window, over WebDriver BiDi, with the few methods that `openWebKit` has too. */
export async function openFirefox() {
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath });
  const tab = await browser.newPage();
  return {
    goto: (address) => tab.goto(address),
    evaluate: (body, ...values) => tab.evaluate(body, ...values),
    click: (selector) => tab.click(selector),
    type: (selector, text) => tab.type(selector, text),
    press: (key) => tab.keyboard.press(key),
    close: () => browser.close(),
  };
}
