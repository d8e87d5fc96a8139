import type { Typed } from 'rhea';

export interface Terminus {
  address?: string;
  filter?: Record<string, unknown>;
}

export interface Attach {
  name: string;
  handle: number;
  /** True if the client receives. */
  role: boolean;
  snd_settle_mode?: number;
  rcv_settle_mode?: number;
  source?: Typed;
  target?: Typed;
  properties?: Record<string, unknown>;
}

export interface Flow {
  next_incoming_id?: number;
  incoming_window: number;
  handle?: number;
  delivery_count?: number;
  link_credit?: number;
  drain?: boolean;
}

export interface Transfer {
  handle: number;
  delivery_id: number;
  message_format?: number;
  settled?: boolean;
  more?: boolean;
}

export interface Disposition {
  role: boolean;
  first: number;
  last?: number;
  settled?: boolean;
  state?: Typed;
}

/** The fields that the broker reads from each kind of frame. */
export interface Performatives {
  sasl_init: object;
  open: { idle_time_out?: number };
  begin: { next_outgoing_id: number; incoming_window: number };
  attach: Attach;
  flow: Flow;
  transfer: Transfer;
  disposition: Disposition;
  detach: { handle: number };
  end: object;
  close: object;
}

export interface Frame<Performative = { dispatch(handlers: FrameHandlers, frame: Frame): void }> {
  channel: number;
  /** Absent in a heartbeat. */
  performative: Performative;
  payload?: Buffer;
}

/** rhea calls the handler that is named after a frame's kind. */
export type FrameHandlers = {
  [Kind in keyof Performatives as `on_${Kind}`]: (frame: Frame<Performatives[Kind]>) => void;
};
