// What these start ends with the test that calls them.
import { MienClient, type ClientOptions } from '@mien/client';
import { spawn } from 'node:child_process';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { Scratch } from './scratch.js';
import { startServer, type Server, type ServerOptions } from './server.js';

export async function serve(options?: ServerOptions): Promise<Server> {
  const server = await startServer(options);
  onTestFinished(() => server.stop());
  return server;
}

export function connect({ wsUrl }: { wsUrl: string }, options: ClientOptions = {}): MienClient {
  const client = new MienClient(wsUrl, { WebSocket, ...options });
  onTestFinished(() => client.close());
  return client;
}

export function testScratch(): Scratch {
  const scratch = new Scratch();
  onTestFinished(() => scratch.remove());
  return scratch;
}

export function background(program: string, flags: string[]): void {
  const child = spawn(program, flags, { stdio: ['ignore', 'ignore', 'inherit'], env: { PATH: `${process.env.PATH}:/usr/sbin` } });
  onTestFinished(() => void child.kill());
}
