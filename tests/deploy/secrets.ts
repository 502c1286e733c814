import type { ClientOptions, MienClient } from '@mien/client';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { connect, testScratch } from '../web/support/fixtures.js';
import { bash, mien } from '../web/support/programs.js';

/** A folder for one test, with a key for tokens and a certificate for localhost. */
export class Secrets {
  readonly folder = testScratch().folder;
  readonly key = join(this.folder, 'mien.key');
  readonly certificate = join(this.folder, 'tls.crt');
  readonly privateKey = join(this.folder, 'tls.key');

  static async create(): Promise<Secrets> {
    const secrets = new Secrets();
    await Promise.all([mien('token', '--new-key', secrets.key), secrets.renewCertificate()]);
    return secrets;
  }

  async renewCertificate(): Promise<void> {
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1';
    await bash(`openssl ${request} -keyout tls.key -out tls.crt`, this.folder);
  }

  async token(role: string): Promise<string> {
    return (await mien('token', '--key', this.key, '--role', role)).trim();
  }

  /** It trusts only the certificate as it is now. */
  async connect(wsUrl: string, role: string, options: ClientOptions = {}): Promise<MienClient> {
    const ca = readFileSync(this.certificate);
    const trusting = class extends WebSocket {
      constructor(address: string) {
        super(address, { ca });
      }
    };
    return connect({ wsUrl }, { WebSocket: trusting, token: await this.token(role), ...options });
  }
}
