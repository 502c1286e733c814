import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

export interface Proxy {
  wsUrl: string;
  /** How many connections it has taken. */
  connections: number;
  /** Stops or resumes carrying bytes, without telling either end. */
  stall(stalled: boolean): void;
  /** Breaks every connection. */
  cut(): void;
  close(): void;
}

/** Stands between a client and a server on loopback. With `idleMs`, it hangs up when the server is quiet for that long. */
export async function startProxy(port: number, idleMs = 0): Promise<Proxy> {
  const sockets = new Set<Socket>();
  const carry = (from: Socket, to: Socket): void => {
    sockets.add(from);
    from.on('data', (bytes) => to.write(bytes));
    from.on('error', () => undefined);
    from.on('close', () => sockets.delete(from) && to.destroy());
  };
  const server = createServer((client) => {
    proxy.connections++;
    const upstream = connect(port, '127.0.0.1');
    carry(client, upstream);
    carry(upstream, client);
    if (idleMs > 0) upstream.setTimeout(idleMs, () => upstream.destroy());
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const proxy: Proxy = {
    wsUrl: `ws://127.0.0.1:${(server.address() as AddressInfo).port}/ws`,
    connections: 0,
    stall: (stalled) => sockets.forEach((socket) => (stalled ? socket.pause() : socket.resume())),
    cut: () => sockets.forEach((socket) => socket.destroy()),
    close() {
      server.close();
      proxy.cut();
    },
  };
  return proxy;
}
