import type { Logger } from '@holdfast/core';

/** A logger that keeps its lines, each with its `level`, its `msg` and its bindings. */
export function memoryLogger(): { logger: Logger; lines: Record<string, unknown>[] } {
  const lines: Record<string, unknown>[] = [];
  const bound = (bindings: object): Logger => {
    const write = (level: string) => (fields: object | string, msg?: string) =>
      void lines.push({
        level,
        ...bindings,
        ...(typeof fields === 'string' ? { msg: fields } : { ...fields, msg }),
      });
    return {
      debug: write('debug'),
      info: write('info'),
      warn: write('warn'),
      error: write('error'),
      child: (more) => bound({ ...bindings, ...more }),
    };
  };
  return { logger: bound({}), lines };
}
