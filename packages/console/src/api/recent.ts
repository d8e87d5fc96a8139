import { randomBytes } from 'node:crypto';

import { BoundedMap } from '@holdfast/core';

import { Refusal } from '../server/failure';

export const newId = (): string => randomBytes(6).toString('hex');

/** Keeps the most recent items, each under a random id. */
export class Recent<Item> {
  private readonly items: Map<string, Item>;

  constructor(
    limit: number,
    private readonly goneMessage: string,
  ) {
    this.items = new BoundedMap(limit);
  }

  add(item: Item): string {
    const id = newId();
    this.items.set(id, item);
    return id;
  }

  get(id: string): Item {
    const item = this.items.get(id);
    if (item === undefined) throw new Refusal('gone', this.goneMessage);
    return item;
  }

  /** Gives the item and removes it. */
  take(id: string): Item {
    const item = this.get(id);
    this.items.delete(id);
    return item;
  }
}
