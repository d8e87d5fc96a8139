import type { SdkMessage } from '../codec/sdk';

// The SDK's public types say nothing of a message's link. This file is the one place that looks.
interface WithDelivery {
  delivery?: { remote_settled?: boolean; link?: { is_open(): boolean } };
}

/** False once the link that brought the message has gone, even if the SDK has opened another. */
export function isLinkOpen(message: SdkMessage): boolean {
  return (message as WithDelivery).delivery?.link?.is_open() ?? true;
}

/** Whether the broker answered a settlement on the link, which frees the message's slot there. */
export function isSlotFree(message: SdkMessage): boolean {
  return (message as WithDelivery).delivery?.remote_settled ?? true;
}

/** The same message, which the SDK will settle by its lock token instead of on its link. */
export function withoutLink(message: SdkMessage): SdkMessage {
  return { ...message, delivery: {} } as SdkMessage;
}
