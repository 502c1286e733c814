import type { InputInit, MienClient, Pose, Room } from '@mien/client';
import type { Browser, Page } from 'playwright-core';
import { Quaternion, Vector3 } from 'three';
import { expect, onTestFinished } from 'vitest';
import type { Studio } from '../../client_sdk/studio/src/studio.js';
import { connect } from '../web/support/fixtures.js';
import type { Server } from '../web/support/server.js';

declare global {
  const studio: Studio;
  /** Whether the page may draw. Without a GPU, drawing starves its timers. */
  var drawing: boolean;
}

/**
 * Opens the studio for one test, which fails on an uncaught error, a breach of the page's security policy or a request
 * to another origin. The page does not draw until the test calls `draw`.
 */
export async function visit(browser: Browser, { url: origin }: Server, room = ''): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 900, height: 420 }, deviceScaleFactor: 0.5, reducedMotion: 'reduce' });
  page.setDefaultTimeout(60_000);
  const faults: string[] = [];
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  const check = (url: string) => {
    if (!url.startsWith('data:') && new URL(url.replace(/^ws/, 'http')).origin !== origin) faults.push(url);
  };
  page.on('request', (request) => check(request.url()));
  page.on('websocket', (socket) => check(socket.url()));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => {
      const attempt = () => (window.drawing ? request(callback) : setTimeout(attempt, 50));
      return attempt() as number;
    };
  });
  await page.goto(`${origin}/?fps=2&room=${encodeURIComponent(room)}`);
  await until(page, () => studio.session.room.value.tick > 0);
  return page;
}

export async function until(page: Page, condition: () => unknown): Promise<void> {
  await page.waitForFunction(condition, undefined, { polling: 100 });
}

/** Lets the page draw while `action` runs. */
export async function draw(page: Page, action: () => Promise<unknown>): Promise<void> {
  await page.evaluate(() => (window.drawing = true));
  await action();
  await page.evaluate(() => (window.drawing = false));
}

export async function openTab(page: Page, name: string): Promise<void> {
  await page.getByRole('tab', { name }).click();
}

export async function press(page: Page, name: string): Promise<void> {
  await page.getByRole('button', { name, exact: true }).click();
}

export function textOf(page: Page, section: string): Promise<string> {
  return page.getByRole('region', { name: section, exact: true }).innerText();
}

export async function produce(server: Server, roomId: string, inputs: InputInit[]): Promise<[MienClient, Room]> {
  const client = connect(server);
  await client.send(roomId, inputs);
  return [client, client.subscribe(roomId, { diagnostics: true })];
}

export function character(id: string, x: number, z: number, heading = 0, name = id): InputInit {
  const rotation = { y: Math.sin(heading / 2), w: Math.cos(heading / 2) };
  const rig = { source: { case: 'avatar' as const, value: 'builtin/0' } };
  return { join: { id, name, rig, placement: { position: { x, z }, rotation } } };
}

/** Degrees about Y, from +Z toward +X. The first six bones lead from the hips to the head. */
export function headYawDeg(pose: Pose): number {
  const rotation = new Quaternion().fromArray(pose.rotation);
  for (let bone = 0; bone < 6; bone++) rotation.multiply(new Quaternion().fromArray(pose.bones, 4 * bone));
  const { x, z } = new Vector3(0, 0, 1).applyQuaternion(rotation);
  return (Math.atan2(x, z) * 180) / Math.PI;
}
