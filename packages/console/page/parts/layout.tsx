import { Fragment, type ComponentChildren, type VNode } from 'preact';
import { useEffect, useId } from 'preact/hooks';

import { printableLines } from './text';

interface HeadedProps {
  title: string;
  /** Beside the title, on the right. */
  aside?: ComponentChildren;
  children?: ComponentChildren;
}

interface PageProps extends HeadedProps {
  /** The browser's title. Never a message's text: the browser's history would outlive its erasure. */
  tab: string;
  back?: { label: string; address: string };
}

export function Page({ title, tab, back, aside, children }: PageProps): VNode {
  useEffect(() => void (document.title = `${tab} · holdfast`), [tab]);
  return (
    <>
      <div class="page-head">
        <div>
          {back && (
            <a class="back" href={back.address}>
              <span aria-hidden="true">← </span>
              {back.label}
            </a>
          )}
          <h1>{printableLines(title)}</h1>
        </div>
        <div class="row">{aside}</div>
      </div>
      {children}
    </>
  );
}

export function Card({ title, aside, children }: HeadedProps): VNode {
  const id = useId();
  return (
    <section class="card" aria-labelledby={id}>
      <div class="card-head">
        <h2 id={id}>{title}</h2>
        <div class="row muted">{aside}</div>
      </div>
      {children}
    </section>
  );
}

export type Tone = 'bad' | 'warn' | 'good' | 'plain';

export const Badge = ({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode => (
  <span class={`badge ${tone}`}>{children}</span>
);

export type Fact = [name: string, value: ComponentChildren];

/** Names and values. One without a value is left out. */
export function Facts({ facts }: { facts: Fact[] }): VNode {
  return (
    <dl class="facts">
      {facts
        .filter(([, value]) => value !== undefined && value !== false)
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt>{printableLines(name)}</dt>
            <dd>{typeof value === 'string' ? printableLines(value) : value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

/** Someone else's text, which can be scrolled by keyboard. */
export const Code = ({
  label,
  children,
}: {
  label: string;
  children: ComponentChildren;
}): VNode => (
  <pre class="code" tabIndex={0} role="group" aria-label={label}>
    {typeof children === 'string' ? printableLines(children) : children}
  </pre>
);
