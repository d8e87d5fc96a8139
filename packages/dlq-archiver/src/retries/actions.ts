import type { ServiceBusSender } from '@azure/service-bus';
import { checkOptions, fingerprint, safeText, withMessage } from '@holdfast/core';
import { encodeMessage, hasCode, Outbox } from '@holdfast/service-bus';

import type { NewRecord } from '../archive/store';
import { createIfMissing, requireLastingArchive } from '../drain/destination';
import { Links } from '../namespace/links';
import { RunRecorder } from '../runs/recorder';
import {
  cancelRules,
  hurryRules,
  type CancelOptions,
  type HurryOptions,
  type RetryResult,
} from './options';
import { CopyRemover, type Refusals } from './remover';
import { checkRetryFilter, retryQueues, type WaitingCopy } from './waiting';

type Secure = (
  copies: WaitingCopy[],
  sender: ServiceBusSender,
  run?: RunRecorder,
) => Promise<Refusals>;

const MAX_WHY_LENGTH = 1_024;

const sendNow: Secure = async (copies, sender) => {
  const outbox = new Outbox(sender);
  const errors = new Map<WaitingCopy, unknown>();
  const send = (copy: WaitingCopy): Promise<unknown> => {
    const { message } = copy;
    // Under the copy's own id, duplicate detection would drop it. Under this one it drops only a repeat of it.
    const messageId = fingerprint(['hurried', message.messageId, message.sequenceNumber]);
    return outbox
      .send({ ...message, messageId })
      .catch((error: unknown) => errors.set(copy, error));
  };
  await Promise.all(copies.map(send));
  const [first] = errors.values();
  if (errors.size > 0 && errors.size === copies.length && !hasCode(first, 'MessageSizeExceeded'))
    throw first;
  return errors;
};

function storeIn({ archive, why }: CancelOptions): Secure {
  const description = safeText(why, MAX_WHY_LENGTH);
  function recordOf({ entry, message }: WaitingCopy, run?: RunRecorder): NewRecord {
    const bytes = encodeMessage(message);
    const now = new Date();
    // Discarded, so that the replay after the next outage does not send it along.
    const stored = {
      status: 'discarded',
      archivedAt: now,
      discardedAt: now,
      discardReason: description,
      sizeBytes: bytes.length,
      timesReplayed: 0,
    } as const;
    return {
      entry: { ...entry, ...stored, ...run?.stamp(entry), description },
      bytes,
      body: message.body,
    };
  }
  return async (copies, _sender, run) => {
    const refused = await archive.store.insert(copies.map((copy) => recordOf(copy, run)));
    const left = copies.filter(({ entry }) => refused.has(entry.id));
    return new Map(left.map((copy) => [copy, refused.get(copy.entry.id)]));
  };
}

async function removeCopies(
  kind: 'hurry' | 'cancel',
  options: HurryOptions,
  secure: Secure,
): Promise<RetryResult> {
  const owner = `${kind}Retries`;
  const { connection, archive, signal, logger, why, by } = options;
  const filter = checkRetryFilter(owner, options.filter);
  if (archive) requireLastingArchive(owner, archive, connection);
  const links = new Links(connection, logger);
  try {
    const remover = new CopyRemover(await retryQueues(owner, options, links), links, options);
    const ids = await remover.choose(filter);
    const result = (): RetryResult => ({ ...remover.totals, sources: [...remover.sources] });
    if (options.dryRun) return { ...result(), ids };
    if (ids.length === 0) return result();
    if (archive) await createIfMissing(archive, signal);
    const run = archive && new RunRecorder(archive.store.runs, { kind, why, by, filter, logger });
    if (run) run.totals = remover.totals;
    await run?.begin();
    const stopped = await remover.remove(ids, (copies, sender) => {
      for (const { entry } of copies) run?.sources.add(entry.source);
      return secure(copies, sender, run);
    });
    await run?.end(stopped?.reason);
    return { ...result(), runId: run?.id, stopped };
  } catch (error) {
    throw withMessage(error);
  } finally {
    await links.close();
  }
}

/** Makes waiting retries due now. Each is sent again with its counters as they are, and its scheduled copy then cancelled. */
export async function hurryRetries(options: HurryOptions): Promise<RetryResult> {
  checkOptions('hurryRetries', options, hurryRules);
  return removeCopies('hurry', options, sendNow);
}

/** Moves waiting retries into the archive, as `discarded` records. Each is stored before it is cancelled. */
export async function cancelRetries(options: CancelOptions): Promise<RetryResult> {
  checkOptions('cancelRetries', options, cancelRules);
  return removeCopies('cancel', options, storeIn(options));
}
