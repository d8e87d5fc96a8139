import type { Inbox } from '@holdfast/recovery';

import { appStorage } from './timers/timer';

/** A table in the app's own storage account. Its code is loaded here, so that other apps start without it. */
export async function defaultInbox(): Promise<Inbox> {
  const { tableInbox } = await import('@holdfast/inbox');
  return tableInbox({ connection: appStorage() });
}
