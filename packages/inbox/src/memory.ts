import { checkOptions } from '@holdfast/core';
import type { Inbox } from '@holdfast/recovery';

import { createInbox } from './inbox';
import { inboxRules, type InboxOptions } from './settings';
import type { InboxStore, StoredStep } from './store';

export function memoryStore(): InboxStore {
  const steps = new Map<string, StoredStep>();
  let writes = 0;
  return {
    read: async (id) => steps.get(id),
    async write(record, expected) {
      if (steps.get(record.id)?.version !== expected) return undefined;
      const version = String(++writes);
      steps.set(record.id, { record, version });
      return version;
    },
    list: async (prefix) =>
      Array.from(steps.values(), ({ record }) => record).filter(({ id }) => id.startsWith(prefix)),
    async sweep(now) {
      for (const [id, { record }] of steps) if ((record.keepUntil ?? now) < now) steps.delete(id);
    },
  };
}

/** An inbox for tests. It forgets everything when the process ends. */
export function memoryInbox(options: InboxOptions = {}): Inbox {
  checkOptions('memoryInbox', options, inboxRules);
  return createInbox({ ...options, store: memoryStore() });
}
