import type { LocalMessage } from '@holdfast/testing';

export interface Order {
  orderId: string;
  customer: { id: string; country: string };
  currency: string;
  totalCents: number;
  lines: { sku: string; quantity: number }[];
  note?: string;
}

const COUNTRIES = ['DE', 'FR', 'NL', 'ES', 'IE'];
const SKUS = ['KETTLE-17', 'MUG-BLUE', 'LAMP-ARC', 'DESK-MAT', 'CABLE-2M', 'NOTEBOOK-A5'];

/** Derived from its number alone, so every demo has the same data. */
function orderOf(number: number): Order {
  return {
    orderId: `order-${number}`,
    customer: {
      id: `C-${1_000 + ((number * 37) % 180)}`,
      country: COUNTRIES[number % COUNTRIES.length] as string,
    },
    currency: 'EUR',
    totalCents: 900 + ((number * 7_919) % 24_000),
    lines: SKUS.filter((_sku, index) => (number + index) % 4 === 0).map((sku) => ({
      sku,
      quantity: 1 + (number % 3),
    })),
  };
}

export function messageOf(kind: string, number: number, change?: Partial<Order>): LocalMessage {
  return {
    messageId: `${kind}-${number}`,
    correlationId: `checkout-${(number * 2_654_435_761).toString(16).slice(-8)}`,
    contentType: 'application/json',
    applicationProperties: { Channel: number % 3 === 0 ? 'app' : 'web', SchemaVersion: 3 },
    body: { ...orderOf(number), ...change },
  };
}
