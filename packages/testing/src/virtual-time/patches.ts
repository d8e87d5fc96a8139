/** Changes to Node's own objects, which can be undone. */
export class Patches {
  private readonly undos: (() => void)[] = [];

  set(target: object, name: PropertyKey, value: unknown): void {
    const before = Object.getOwnPropertyDescriptor(target, name);
    Object.defineProperty(target, name, { value, configurable: true, writable: true });
    this.undos.push(() => {
      if (before) Object.defineProperty(target, name, before);
      else Reflect.deleteProperty(target, name);
    });
  }

  /** Shows `observe` each call of a method, once the call has returned. */
  watch<Self>(
    target: object,
    name: string,
    observe: (self: Self, args: unknown[], result: unknown) => void,
  ): void {
    const original = Reflect.get(target, name) as (...args: unknown[]) => unknown;
    function watched(this: Self, ...args: unknown[]): unknown {
      const result = original.apply(this, args);
      observe(this, args, result);
      return result;
    }
    // It inherits what hangs on the original, such as its form for `promisify`.
    this.set(target, name, Object.setPrototypeOf(watched, original));
  }

  undo(): void {
    for (const undo of this.undos.splice(0).reverse()) undo();
  }
}
