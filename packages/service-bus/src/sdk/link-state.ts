import { unsupportedSdk } from './shapes';
import type { SdkMessage } from './wire-bytes';

// The SDK's public types say nothing of a message's link.
interface Delivery {
  /** Absent for a message that is settled by its lock token: a deferred one, or one from `withoutLink`. */
  link?: { is_open(): boolean };
}

function deliveryOf(message: SdkMessage): Delivery {
  const { delivery } = message as { delivery?: Delivery };
  if (!delivery) throw unsupportedSdk('message.delivery');
  return delivery;
}

/** False once the link that brought the message has gone, even if the SDK has opened another. */
export function isLinkOpen(message: SdkMessage): boolean {
  const { link } = deliveryOf(message);
  return link === undefined || link.is_open();
}

/** The same message, which the SDK will settle by its lock token instead of on its link. */
export function withoutLink(message: SdkMessage): SdkMessage {
  return { ...message, delivery: {} } as SdkMessage;
}
