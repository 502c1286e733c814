import { spawn } from 'node:child_process';
import { MIEN } from './paths.js';

export interface Server {
  /** Such as http://127.0.0.1:41234. */
  url: string;
  wsUrl: string;
  grpc: string;
  port: number;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

export interface ServerOptions {
  command?: 'serve' | 'demo';
  /** The HTTP port. The default is a free one. */
  port?: number;
  flags?: string[];
  cwd?: string;
}

/** Runs the real server on loopback. */
export function startServer({ command = 'serve', port = 0, flags = [], cwd }: ServerOptions = {}): Promise<Server> {
  const child = spawn(MIEN, [command, '--grpc', '127.0.0.1:0', '--http', `127.0.0.1:${port}`, ...flags], { cwd });
  const kill = (): void => void child.kill('SIGKILL');
  process.once('exit', kill);
  const closed = new Promise<void>((resolve) => child.once('close', () => resolve()));
  void closed.then(() => process.off('exit', kill));
  const stop = (signal: NodeJS.Signals = 'SIGTERM'): Promise<void> => {
    child.kill(signal);
    return closed;
  };
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk: Buffer): void => {
      output = (output + chunk.toString()).slice(-10_000);
      const [, grpc, s, host, bound] = /Listening: gRPC (\S+), studio http(s?):\/\/([\d.]+:(\d+))\D/.exec(output) ?? [];
      if (host) resolve({ grpc, url: `http${s}://${host}`, wsUrl: `ws${s}://${host}/ws`, port: Number(bound), stop });
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    child.once('error', reject);
    // Its clients would only report a lost connection.
    child.once('close', (code, signal) => child.killed || console.error(`mien ${command} ended by itself (${signal ?? code}):\n${output}`));
    void closed.then(() => reject(new Error(`mien ${command} ended before it listened:\n${output}`)));
  });
}
