import { MienClient, type InputInit, type Pose, type Room } from '@mien/client';
import type { Browser, Page } from 'playwright-core';
import { Quaternion, Vector3 } from 'three';
import { expect, onTestFinished } from 'vitest';
import WebSocket from 'ws';
import type { Studio } from '../../client_sdk/studio/src/studio.js';
import type { Server } from '../web/support/server.js';

declare global {
  const studio: Studio;
  /** Whether the page may draw. Without a GPU, drawing starves its timers. */
  var drawing: boolean;
}

export interface Visit {
  page: Page;
  /** Uncaught errors, breaches of the page's security policy, and requests to other origins. */
  faults: string[];
}

/** The page does not draw until a test calls `draw`. */
export async function openStudio(browser: Browser, origin: string, room = ''): Promise<Visit> {
  const page = await browser.newPage({ viewport: { width: 900, height: 420 }, deviceScaleFactor: 0.5, reducedMotion: 'reduce' });
  page.setDefaultTimeout(60_000);
  const faults: string[] = [];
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
  return { page, faults };
}

/** Opens the studio for one test, which fails if the page commits a fault. */
export async function visit(browser: Browser, server: Server, room = ''): Promise<Page> {
  const { page, faults } = await openStudio(browser, server.url, room);
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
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

/** Another client of the server, for one test. */
export function connect(server: Server): MienClient {
  const client = new MienClient(server.wsUrl, { WebSocket });
  onTestFinished(() => client.close());
  return client;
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
