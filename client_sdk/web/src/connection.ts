/** What the client needs of a WebSocket. Browsers' and the `ws` package's both fit. */
export interface Socket {
  binaryType: string;
  addEventListener(type: 'open' | 'error', listener: () => void): void;
  addEventListener(type: 'close', listener: (event: { reason: string }) => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  send(data: Uint8Array<ArrayBuffer>): void;
  close(): void;
  /** Drops the connection without waiting for the peer. */
  terminate?(): void;
}

export interface ConnectionOptions {
  /** The class to connect with. The default is the global one, which Node lacks before version 22. */
  WebSocket?: new (url: string) => Socket;
  /** How long a silent server is given. It sends a heartbeat every second. The default is 5000. */
  silenceTimeoutMs?: number;
  /** The longest wait between attempts to connect. The default is 5000. */
  maxRetryMs?: number;
}

export type ConnectionStatus = 'connecting' | 'open' | 'reconnecting' | 'closed';

export interface ConnectionListener {
  opened(): void;
  received(message: Uint8Array): void;
  lost(cause: string): void;
}

const FIRST_RETRY_MS = 250;
/**
 * Silence is counted in checks and not on the clock. A tab that wakes from a freeze
 * may run a timer before the messages that are waiting for it.
 */
const SILENT_CHECKS = 5;

/** Keeps a WebSocket connected until it is closed. */
export class Connection {
  private readonly WebSocket: new (url: string) => Socket;
  private socket: Socket | undefined;
  private failures = 0;
  private silentChecks = 0;
  private watchdog: ReturnType<typeof setInterval> | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly url: string,
    private readonly options: ConnectionOptions,
    private readonly listener: ConnectionListener,
  ) {
    this.WebSocket = options.WebSocket ?? globalThis.WebSocket;
    if (!this.WebSocket) throw new TypeError('There is no global WebSocket: pass one in, such as that of "ws"');
    this.connect();
  }

  send(message: Uint8Array): void {
    this.socket?.send(message as Uint8Array<ArrayBuffer>);
  }

  /** Gives up on the current socket, and tries another after a wait. */
  drop(cause: string): void {
    if (!this.socket) return;
    this.close();
    const waitMs = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, this.options.maxRetryMs ?? 5000);
    // Spread out, so that the clients of a restarted server do not all return at once.
    this.retry = setTimeout(() => this.connect(), waitMs * (0.5 + Math.random() / 2));
    this.listener.lost(cause);
  }

  close(): void {
    clearInterval(this.watchdog);
    clearTimeout(this.retry);
    const { socket } = this;
    this.socket = undefined;
    if (this.silentChecks >= SILENT_CHECKS && socket?.terminate) socket.terminate();
    else socket?.close();
  }

  private connect(): void {
    const socket = new this.WebSocket(this.url);
    this.socket = socket;
    socket.binaryType = 'arraybuffer';
    socket.addEventListener('open', () => {
      if (this.socket === socket) this.listener.opened();
    });
    socket.addEventListener('message', ({ data }) => {
      if (this.socket !== socket) return;
      this.silentChecks = 0;
      if (typeof data === 'string') this.drop('the server sent text, so it is not a Mien server');
      else this.listener.received(new Uint8Array(data as ArrayBuffer));
    });
    // A close always follows, but `ws` throws an error that has no listener.
    socket.addEventListener('error', () => undefined);
    socket.addEventListener('close', ({ reason }) => {
      if (this.socket === socket) this.drop(reason || `no connection to ${this.url}`);
    });
    this.watch();
  }

  private watch(): void {
    const timeoutMs = this.options.silenceTimeoutMs ?? 5000;
    let checks = 0;
    this.silentChecks = 0;
    this.watchdog = setInterval(() => {
      if (++this.silentChecks > SILENT_CHECKS) this.drop(`the server has been silent for ${timeoutMs} ms`);
      // Only a connection that lasts ends the back-off.
      else if (++checks > SILENT_CHECKS) this.failures = 0;
    }, timeoutMs / SILENT_CHECKS);
  }
}
