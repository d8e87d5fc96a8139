import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';

import type { ServiceBusClient, ServiceBusSessionReceiver } from '@azure/service-bus';
import { TroubleLog, waitUnless } from '@holdfast/core';
import { brokerBackoff, LOOK_AGAIN_MS } from '@holdfast/recovery';

import { receiverOptions } from '../codec/sdk';
import { hasCode } from '../errors';
import { opening } from './opening';
import { SessionTurn } from './session-turn';
import { Suspects } from './suspects';
import type { Consumer, Workshop } from './workshop';

// Each holds a link and a lock, and one connection allows 5,000 links.
const MAX_WAITING_SESSIONS = 2_000;

/** Accepts sessions, in as many lanes as there are handlers. A session that must wait leaves its lane. */
export class SessionConsumer implements Consumer {
  private readonly trouble = new TroubleLog();
  private readonly suspects = new Suspects();
  private readonly halted = new AbortController();

  constructor(
    private readonly client: ServiceBusClient,
    private readonly workshop: Workshop,
    private readonly entity: string,
  ) {}

  async start(): Promise<void> {
    // Asking for the next session would wait for one. An unused name is answered at once.
    await opening(this.entity, async () => {
      const unused = await this.client.acceptSession(this.entity, `holdfast-${randomUUID()}`, {
        ...receiverOptions,
      });
      await unused.close();
    });
    setMaxListeners(0, this.halted.signal);
    for (let lane = 0; lane < this.workshop.concurrency; lane++) void this.runLane();
  }

  halt(): void {
    this.halted.abort();
  }

  private async runLane(): Promise<void> {
    const { inFlight, logger, concurrency } = this.workshop;
    const { signal } = this.halted;
    let failures = 0;
    while (!signal.aborted) {
      try {
        if (this.workshop.allowance > 0 && inFlight.size < concurrency + MAX_WAITING_SESSIONS) {
          await this.serve(await this.acceptNext());
        } else {
          await waitUnless(signal, LOOK_AGAIN_MS);
        }
        failures = 0;
        this.trouble.recovered();
      } catch (error) {
        const noneIsFree = hasCode(error, 'SessionCannotBeLocked', 'ServiceTimeout');
        if (!noneIsFree && !signal.aborted) {
          this.trouble.failed(
            logger,
            { entity: this.entity },
            error,
            'Accepting a session failed and will be tried again',
          );
        }
        await waitUnless(signal, noneIsFree ? LOOK_AGAIN_MS : brokerBackoff.delayMs(++failures));
      }
    }
  }

  // The SDK cannot abort the wait itself. The signal keeps it from reopening a closed connection.
  private acceptNext(): Promise<ServiceBusSessionReceiver> {
    const abortSignal = this.halted.signal;
    return this.client.acceptNextSession(this.entity, { ...receiverOptions, abortSignal });
  }

  /** Resolves when the session ends or starts to wait. */
  private serve(receiver: ServiceBusSessionReceiver): Promise<void> {
    return new Promise((leaveLane) => {
      void this.workshop.inFlight.run((interruption) =>
        new SessionTurn(receiver, this.workshop, interruption, leaveLane, this.suspects).run(),
      );
    });
  }
}
