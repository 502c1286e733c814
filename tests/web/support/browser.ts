import { chromium, type Browser } from 'playwright-core';
import { findProgram } from './programs.js';

/** Headless Chromium from PATH, drawing without a GPU. */
export function launchBrowser(flags: string[] = []): Promise<Browser> {
  const executablePath = findProgram('chromium');
  if (!executablePath) throw new Error('There is no chromium on PATH');
  return chromium.launch({
    executablePath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', ...flags],
  });
}
