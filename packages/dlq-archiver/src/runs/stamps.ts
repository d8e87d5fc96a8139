// A record names its own runs, so that deleting it leaves no trace of the message in any run.

const MAX_STAMPS = 100;

export interface RunStamp {
  runId: string;
  /** For a replay: the count of replays that its copy carried. */
  replays?: number;
}

/** Oldest first. */
export function stampsOf({ runs }: { runs?: string }): RunStamp[] {
  return (runs?.match(/\S+/g) ?? []).map((stamp) => {
    const [runId = '', replays] = stamp.split(':');
    return { runId, replays: replays ? Number(replays) : undefined };
  });
}

/** An entry's `runs`, with one more. */
export function withStamp(entry: { runs?: string }, added: RunStamp): string {
  return [...stampsOf(entry), added]
    .slice(-MAX_STAMPS)
    .map(({ runId, replays }) => (replays ? `${runId}:${replays}` : runId))
    .join(' ');
}
