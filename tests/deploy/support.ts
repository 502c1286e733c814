import { MienClient, type ClientOptions } from '@mien/client';
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import WebSocket from 'ws';
import { MIEN } from '../web/support/paths.js';

export function mien(...flags: string[]): string {
  return execFileSync(MIEN, flags, { encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** A folder for one test, with a key for tokens and a certificate for localhost. */
export class Secrets {
  readonly folder = mkdtempSync(join(tmpdir(), 'mien-'));
  readonly key = join(this.folder, 'mien.key');
  readonly certificate = join(this.folder, 'tls.crt');
  readonly privateKey = join(this.folder, 'tls.key');

  constructor() {
    onTestFinished(() => rmSync(this.folder, { recursive: true }));
    mien('token', '--new-key', this.key);
    this.renewCertificate();
  }

  renewCertificate(): void {
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1'.split(' ');
    execFileSync('openssl', [...request, '-keyout', this.privateKey, '-out', this.certificate], { stdio: 'ignore' });
  }

  token(role: string): string {
    return mien('token', '--key', this.key, '--role', role);
  }

  /** It trusts only the certificate as it is now. */
  connect(url: string, options: ClientOptions): MienClient {
    const ca = readFileSync(this.certificate);
    const trusting = class extends WebSocket {
      constructor(address: string) {
        super(address, { ca });
      }
    };
    const client = new MienClient(url, { WebSocket: trusting, ...options });
    onTestFinished(() => client.close());
    return client;
  }
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await new Promise((resolve) => server.once('listening', resolve));
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Runs a program until the test ends. */
export function background(program: string, flags: string[]): void {
  const child = spawn(program, flags, { stdio: ['ignore', 'ignore', 'inherit'], env: { PATH: `${process.env.PATH}:/usr/sbin` } });
  onTestFinished(() => void child.kill());
}
