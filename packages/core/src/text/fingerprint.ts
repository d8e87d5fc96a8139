/**
 * A short hash of several parts, which no other split of the same text shares. It is part of the
 * stored formats (idempotency keys, copy ids, archive keys), so its result must never change.
 */
export function fingerprint(parts: readonly (string | number)[], bytes?: Buffer): string {
  // Not imported, since a program that uses only the policies would pay for loading it.
  const { createHash, hash } = process.getBuiltinModule('node:crypto');
  const text = JSON.stringify(parts);
  const digest = bytes
    ? createHash('sha256').update(text).update(bytes).digest('hex')
    : hash('sha256', text);
  return digest.slice(0, 32);
}
