/** Changes to Node's own objects, which can be undone. */
export class Patches {
  private readonly undos: (() => void)[] = [];

  set(target: object, name: string, value: unknown): void {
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
    this.set(target, name, function (this: Self, ...args: unknown[]) {
      const result = original.apply(this, args);
      observe(this, args, result);
      return result;
    });
  }

  undo(): void {
    for (const undo of this.undos.splice(0).reverse()) undo();
  }
}
