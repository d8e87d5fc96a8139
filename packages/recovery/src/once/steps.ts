import { hasInChain } from '@holdfast/classification';
import { checkOptions, is, OptionError, optionError } from '@holdfast/core';

import type { HandlerContext, HandlerOptions } from '../handler/handler';
import { logRetriesTo } from '../handler/policy-log';
import type { Try } from '../handler/try';
import { checkStep, stepsIdOf, type Inbox, type Once } from './inbox';
import { StepBlockedError } from './step-blocked';

const onceRules = { idempotent: is.boolean };

/** Connects one handler's `once` to its inbox. */
export class Steps {
  private inbox: Inbox | Promise<Inbox> | undefined;

  /** `defaultInbox` is called at the first `once`, if the options have no inbox. */
  constructor(
    private readonly owner: string,
    private readonly options: Pick<HandlerOptions<never>, 'inbox' | 'classify' | 'idempotencyKey'>,
    private readonly maxAgeMs: number,
    private readonly defaultInbox?: () => Promise<Inbox>,
  ) {
    this.inbox = options.inbox && this.checked(options.inbox);
  }

  /** The `once` of one run of the handler. */
  onceFor(context: HandlerContext, attempt: Try): Once {
    const { source, messageId, history, beforeEdit } = attempt.delivery;
    const used = new Set<string>();
    return async (name, work, options = {}) => {
      checkStep('once', 'name', name, work);
      checkOptions('once', options, onceRules);
      const { signal, log } = context;
      const idempotencyKey = this.options.idempotencyKey ? attempt.ownKey : context.idempotencyKey;
      // Every message with an empty key, or a promise for one, would get the first one's result.
      if (idempotencyKey === undefined || !is.text.accepts(idempotencyKey))
        throw optionError(this.owner, 'what idempotencyKey returns', is.text.must, idempotencyKey);
      if (used.has(name))
        log.warn({ step: name }, 'A step was skipped, because this run has already used its name');
      const request = {
        stepsId: stepsIdOf(source, idempotencyKey),
        earlierStepsIds: beforeEdit?.stepsIds,
        name,
        source,
        messageId,
        idempotent: options.idempotent,
        rerunUpTo: history.rerunUpTo,
        signal,
        classify: this.options.classify,
        logger: log,
      };
      used.add(name);
      try {
        // A missing setting is no more the message's fault than a table that is down.
        const inbox = await this.open().catch((error: unknown) => {
          throw new StepBlockedError(name, 'unreachable', error);
        });
        return (await inbox.run(request, (step) => {
          logRetriesTo(context, step.signal);
          return work(step);
        })) as never;
      } catch (error) {
        used.delete(name);
        if (hasInChain(error, 'isOutcomeUnknownError', true)) attempt.stepInDoubt = error;
        throw error;
      }
    };
  }

  private async open(): Promise<Inbox> {
    this.inbox ??= this.defaultInbox?.().then((inbox) => this.checked(inbox));
    if (this.inbox) return this.inbox;
    throw new OptionError(
      `${this.owner}: once needs the inbox option. Pass tableInbox() from holdfast/inbox.`,
    );
  }

  private checked(inbox: Inbox): Inbox {
    if (inbox.keepMs > this.maxAgeMs) return inbox;
    const must = `more than retry.maxAgeMs (${this.maxAgeMs}), or a retry could repeat a forgotten step`;
    throw optionError(this.owner, "the inbox's keepMs", must, inbox.keepMs);
  }
}
