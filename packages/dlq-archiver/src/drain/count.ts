import { openSource, type DeadLetterSource } from './source';

/** How many dead letters a drain would find. With `isPartial` there may be more. */
export async function countDeadLetters(
  options: DeadLetterSource,
): Promise<{ count: number; isPartial: boolean }> {
  const { source, transport } = openSource('countDeadLetters', options);
  try {
    return await transport.countDeadLetters(source);
  } finally {
    await transport.close();
  }
}
