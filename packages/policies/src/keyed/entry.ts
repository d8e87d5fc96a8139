import { annotate } from '@holdfast/classification';
import type { Evictable, KeyTag, PolicyOwner, Step } from '@holdfast/core';

/** One key: its policy, every policy that was made for it, and its calls in flight. */
export class Entry<Made> implements PolicyOwner {
  policy!: Made;

  private parts: Evictable[] = [];
  private calls = 0;
  private isRetired = false;

  /** `restore` is told when someone who has kept the policy uses it after its eviction. */
  constructor(
    readonly tag: KeyTag,
    private readonly restore: (entry: Entry<Made>) => void,
  ) {}

  get isIdle(): boolean {
    return this.calls === 0 && this.parts.every((part) => part.isIdle);
  }

  adopt(part: Evictable): void {
    // `push` would reserve room for sixteen more, in each of thousands of entries.
    this.parts = this.parts.concat(part);
  }

  track(part: Evictable, step: Step): Step {
    if (part !== this.policy) return step;
    return (call, scope, attempt) => {
      this.calls++;
      if (this.isRetired) {
        this.isRetired = false;
        this.restore(this);
      }
      return step(call, scope, attempt).then(
        (value) => {
          this.calls--;
          return value;
        },
        (error: unknown) => {
          this.calls--;
          annotate(error, { isOfOneKey: true });
          throw error;
        },
      );
    };
  }

  retire(): void {
    this.isRetired = true;
    for (const part of this.parts) part.retire();
  }
}
