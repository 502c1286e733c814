import type { JsonObject, JsonValue } from '@bufbuild/protobuf';
import type { Settings } from '@mien/client';
import type { Session } from './session.js';

/** Another producer may change the profile too. */
const STALE_MS = 2000;

/** The settings of the watched room or of one of its characters. */
export class Profile {
  private latest: Settings | undefined;
  private scope = '';
  private askedMs = -Infinity;
  private asks = 0;

  /** `owner` gives a character's id, or nothing for the room. */
  constructor(
    private readonly session: Session,
    private readonly owner: () => string,
  ) {}

  /** The latest known. Reading it asks the server again when it is due. */
  read(): Settings | undefined {
    const scope = JSON.stringify([this.session.room.value.id, this.owner()]);
    if (scope !== this.scope || performance.now() - this.askedMs > STALE_MS) this.ask();
    this.scope = scope;
    return this.latest;
  }

  /** Null removes the override. */
  set(path: string, value: JsonValue): void {
    const overrides = path.split('.').reduceRight((inner, name) => ({ [name]: inner }), value) as JsonObject;
    this.change({ overrides });
  }

  change(change: { overrides?: JsonObject; preset?: string; reset?: boolean }): void {
    void this.session.send({ profile: { id: this.owner(), ...change } });
    this.ask();
  }

  private ask(): void {
    const { session } = this;
    if (!session.connected) return;
    const ask = ++this.asks;
    this.askedMs = performance.now();
    session.client.getSettings(session.room.value.id, this.owner()).then(
      (settings) => {
        if (ask === this.asks) this.latest = settings;
      },
      // The character has just left, or the connection is lost. The next read asks again.
      () => undefined,
    );
  }
}
