/** An item's place in a `LinkedQueue`. */
export interface Place<Item> {
  readonly item: Item;
  previous: Place<Item> | undefined;
  next: Place<Item> | undefined;
}

/**
 * First in, first out, and any item can leave early: each in constant time. It also suits items that
 * come and go quickly, since a `Set` keeps what was deleted from it alive until a full collection.
 */
export class LinkedQueue<Item> {
  size = 0;
  first: Place<Item> | undefined;
  private last: Place<Item> | undefined;

  add(item: Item): Place<Item> {
    const place: Place<Item> = { item, previous: this.last, next: undefined };
    if (this.last) this.last.next = place;
    else this.first = place;
    this.last = place;
    this.size++;
    return place;
  }

  /** The items that are in it now. */
  toArray(): Item[] {
    const items: Item[] = [];
    for (let place = this.first; place; place = place.next) items.push(place.item);
    return items;
  }

  /** Says false for a place that was already given up. */
  remove(place: Place<Item>): boolean {
    const { previous, next } = place;
    if (!previous && this.first !== place) return false;
    if (previous) previous.next = next;
    else this.first = next;
    if (next) next.previous = previous;
    else this.last = previous;
    place.previous = place.next = undefined;
    this.size--;
    return true;
  }
}
