type Listener = (...args: never) => void;

/** `Events` maps each event's name to its listeners' arguments. */
export class Emitter<Events extends { [Name in keyof Events]: unknown[] }> {
  // Each list is replaced and never changed, so a listener may add or remove one.
  private readonly listeners = new Map<keyof Events, readonly Listener[]>();

  /** Returns a function that removes the listener. */
  on<Name extends keyof Events>(name: Name, listener: (...args: Events[Name]) => void): () => void {
    this.listeners.set(name, [...this.listenersOf(name), listener]);
    return () => {
      this.listeners.set(
        name,
        this.listenersOf(name).filter((other) => other !== listener),
      );
    };
  }

  /** Returns whether anyone listens. */
  protected emit<Name extends keyof Events>(name: Name, ...args: Events[Name]): boolean {
    const listeners = this.listenersOf(name);
    for (const listener of listeners) {
      try {
        listener(...(args as never));
      } catch (error) {
        // Thrown from here, it would lose the rest of a message.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
    return listeners.length > 0;
  }

  private listenersOf(name: keyof Events): readonly Listener[] {
    return this.listeners.get(name) ?? [];
  }
}
