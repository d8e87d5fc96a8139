/** A map that forgets its oldest entries, for what is worth remembering but may never be asked for again. */
export class BoundedMap<Key, Value> extends Map<Key, Value> {
  // Kept between evictions, since a new iterator must first step over all that were evicted.
  private oldest: Iterator<Key> | undefined;

  constructor(private readonly maxSize: number) {
    super();
  }

  override set(key: Key, value: Value): this {
    super.set(key, value);
    if (this.size > this.maxSize) super.delete((this.oldest ??= this.keys()).next().value as Key);
    return this;
  }

  override delete(key: Key): boolean {
    // An iterator that is not advanced holds on to the map's past storage.
    this.oldest = undefined;
    return super.delete(key);
  }
}
