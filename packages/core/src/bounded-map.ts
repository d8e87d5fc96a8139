/** A map that forgets its oldest entries, for what is worth remembering but may never be asked for again. */
export class BoundedMap<Key, Value> extends Map<Key, Value> {
  constructor(private readonly maxSize: number) {
    super();
  }

  override set(key: Key, value: Value): this {
    super.set(key, value);
    if (this.size > this.maxSize) this.delete(this.keys().next().value as Key);
    return this;
  }
}
