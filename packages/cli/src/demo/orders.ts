export interface Order {
  id: string;
  cents: number;
  currency: string;
}

export const ORDER_COUNT = 300;
export const NEW_CURRENCY = 'NOK';

/** A few are in a currency that the payment API does not take yet, and a few are cut short. */
export function orderMessage(number: number): { messageId: string; body: Buffer } {
  const id = `order-${number}`;
  const order: Order = {
    id,
    cents: 500 + number,
    currency: number % 60 === 17 ? NEW_CURRENCY : 'EUR',
  };
  const text = JSON.stringify(order);
  return { messageId: id, body: Buffer.from(number % 150 === 40 ? text.slice(0, 20) : text) };
}
