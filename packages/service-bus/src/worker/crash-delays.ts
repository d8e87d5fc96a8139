// Another worker may accept a session next, and its entry here is then never taken.
const MAX_REMEMBERED = 100_000;

/**
 * Sessions whose next message may be what kills the process. A crash uses a delivery of every
 * message that is held, so such a session is handed back, and spends its delay holding none.
 */
export class CrashDelays {
  private readonly delaysMs = new Map<string, number>();

  add(sessionId: string, delayMs: number): void {
    if (this.delaysMs.size >= MAX_REMEMBERED) this.delaysMs.clear();
    this.delaysMs.set(sessionId, delayMs);
  }

  take(sessionId: string): number | undefined {
    const delayMs = this.delaysMs.get(sessionId);
    this.delaysMs.delete(sessionId);
    return delayMs;
  }
}
