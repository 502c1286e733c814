import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../web/support/browser.js';
import { startServer } from '../web/support/server.js';
import { character, openTab, press, produce, textOf, visit } from './support.js';

test('commands move the body, show their layers and end with the connection', async () => {
  const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  onTestFinished(async () => void (await Promise.all([browser.close(), server.stop()])));
  await produce(server, 'body', [character('ann', 0, 0)]);
  const page = await visit(browser, server, 'body');
  await openTab(page, 'Body');
  await press(page, 'Jog');
  await expect.poll(() => textOf(page, 'Commands')).toMatch(/jog\s*completed/);
  await page.getByRole('checkbox', { name: 'Hold until stopped' }).check();
  await press(page, 'Point');
  const pointing = page.getByRole('progressbar', { name: 'pointing, final' });
  await expect.poll(() => pointing.evaluate((bar: HTMLProgressElement) => bar.value)).toBeGreaterThan(0.99);
  await press(page, 'Stop');
  await expect.poll(() => textOf(page, 'Commands')).toMatch(/stop\s*completed/);

  await press(page, 'Point');
  await expect.poll(() => textOf(page, 'Commands')).toMatch(/point at .*\s*settled/);
  await server.stop('SIGKILL');
  await expect.poll(() => textOf(page, 'Commands')).toMatch(/point at .*\s*interrupted \(connection lost\)/);
});
