// A real browser on a real server.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, vi } from 'vitest';
import { sharedInstallation } from '../support/installation.ts';

export const PASSWORD = 'four plain words together';
const DESKTOP = { width: 1360, height: 900 };
export const PHONE = { width: 390, height: 844 };

const PATIENCE_MS = 90_000;
/** What each page has asked for and not yet had. */
const LOADING = new WeakMap();

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)),
  );
  const found = process.env.CLOSEBOOK_CHROMIUM || onPath.find(existsSync);
  if (!found) throw new Error('Put Chromium on PATH, or name it in CLOSEBOOK_CHROMIUM.');
  return found;
}

/** One browser for a test file. `installation.url` is read when a page opens. Pages may also go to the `others`. */
export function sharedBrowser(installation, others = []) {
  let browser: Browser;
  const faults = [];
  const withPassword = new Set();
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium() });
  });
  afterEach(() => expect(faults.splice(0)).toEqual([]));
  afterAll(() => browser?.close());

  /** A page with cookies of its own, as another person has. */
  async function visit() {
    const context = await browser.newContext({ baseURL: installation.url, viewport: DESKTOP, locale: 'en-GB' });
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    const loading = LOADING.set(page, new Set()).get(page);
    page.on('request', (request) => request.method() === 'GET' && loading.add(request));
    for (const end of ['requestfinished', 'requestfailed']) page.on(end, (request) => loading.delete(request));
    page.on('domcontentloaded', () => loading.clear());
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      // A refusal is logged as a failed load, and is no fault.
      if (message.type() === 'error' && !/status of 4\d\d/.test(message.text())) faults.push(message.text());
    });
    page.on('request', (request) => {
      if (![installation.url, ...others].some((url) => request.url().startsWith(`${url}/`)))
        faults.push(`A request went to ${request.url()}`);
    });
    return page;
  }

  /** A page signed in as the holder of one of the installation's tokens. */
  async function signIn(name) {
    const { id, email } = await installation.as(name).get('/me');
    const page = await visit();
    const post = (route, data) => page.request.post(`/api/v1${route}`, { data: { ...data, password: PASSWORD } });
    // A second link would reset the password, which ends the person's tokens.
    const link = !withPassword.has(id) && (await installation.api.post(`/users/${id}/link`, {}));
    const answer = await (link
      ? post('/links/accept', { secret: link.path.split('#')[1] })
      : post('/session', { email }));
    withPassword.add(id);
    expect(answer.status()).toBe(200);
    return page;
  }

  return { installation, visit, signIn };
}

/** A server with an admin, a reviewer and an owner, and a browser. */
export const sharedApp = (env = {}) => sharedBrowser(sharedInstallation(env));

export async function settled(page) {
  await page.locator('h1').waitFor();
  await page.evaluate('new Promise(requestAnimationFrame)');
  await page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
  await vi.waitUntil(() => !LOADING.get(page)?.size, { timeout: PATIENCE_MS });
  await page.evaluate('new Promise(requestAnimationFrame)');
}

/**
 * Goes by clicking: an entry of the menu, then a link on each page in turn. Typing an address would load the app
 * afresh, and hide what goes wrong on leaving a screen.
 */
export async function go(page, entry, ...links) {
  if (page.url() === 'about:blank') await page.goto('/');
  await settled(page);
  if ((await page.locator('dialog[open]').count()) > 0) await page.keyboard.press('Escape');
  const first = page.locator('.side, .top').getByRole('link', { name: new RegExp(`^${entry}\\b`) });
  if (!(await first.isVisible())) await page.getByRole('button', { name: 'Menu' }).click();
  await first.click();
  await settled(page);
  const main = page.getByRole('main');
  const next = main.getByRole('button', { name: 'Next', exact: true, disabled: false });
  for (const name of links) {
    const link = main.getByRole('link', { name, exact: true }).first();
    // As time passes, a month moves down its list and onto later pages.
    while ((await link.count()) === 0 && (await next.count()) === 1) {
      await next.click();
      await settled(page);
    }
    await link.click();
    await settled(page);
  }
}

/** No serious accessibility violation and no sideways scroll, at desktop and at phone width. */
export async function checkScreen(page, name) {
  await settled(page);
  if (!(await page.evaluate('Boolean(window.axe)'))) await page.evaluate(axe.source);
  for (const [suffix, size] of [
    ['-phone', PHONE],
    ['', DESKTOP],
  ]) {
    await page.setViewportSize(size);
    if (process.env.CLOSEBOOK_SCREENSHOTS) {
      const fullPage = (await page.locator('dialog[open]').count()) === 0;
      await page.screenshot({ path: `test-results/screens/${name}${suffix}.png`, fullPage });
    }
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
    expect.soft(serious, `accessibility of ${name}${suffix}`).toEqual([]);
    const width = await page.evaluate('document.documentElement.scrollWidth');
    expect.soft(width, `width of ${name}${suffix}`).toBeLessThanOrEqual(size.width);
  }
}

/** An open dialog hides the page behind it. */
const frontOf = async (page) =>
  (await page.locator('dialog[open]').count()) > 0 ? page.locator('dialog[open]').last() : page;

export const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();

/** Clicks the first button or link with this name. */
export async function press(page, name) {
  const front = await frontOf(page);
  const [button, link] = ['button', 'link'].map((role) => front.getByRole(role, { name, exact: true }));
  await button.or(link).first().click();
}

/** Fills fields by their labels, and picks options by their text. */
export async function fill(page, values) {
  for (const [label, value] of Object.entries(values)) {
    const field = (await frontOf(page)).getByLabel(label, { exact: true });
    if ((await field.evaluate(({ tagName }) => tagName)) === 'SELECT') await field.selectOption({ label: value });
    else await field.fill(value);
  }
}

export const upload = (page, label, files) =>
  page
    .getByLabel(label, { exact: true })
    .setInputFiles(
      Object.entries(files).map(([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) })),
    );
