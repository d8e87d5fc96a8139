import type { ComponentChildren, InputHTMLAttributes, VNode } from 'preact';

interface Labelled<Value> {
  label: string;
  value: Value;
  onValue(value: Value): void;
}

type FieldProps = Labelled<string> &
  Pick<InputHTMLAttributes, 'required' | 'placeholder' | 'min' | 'max' | 'step'> & {
    type?: 'number' | 'datetime-local';
  };

/** A browser would otherwise remember what is typed, or send it to a spelling service. */
export const PRIVATE = { autocomplete: 'off', spellcheck: false } as const;

export const Field = ({ label, onValue, ...input }: FieldProps): VNode => (
  <label class={input.type === 'datetime-local' ? 'field narrow' : 'field'}>
    <span>{label}</span>
    <input
      {...(input as InputHTMLAttributes)}
      {...PRIVATE}
      onInput={(event) => onValue(event.currentTarget.value)}
    />
  </label>
);

export function Choice<Value extends string>(
  props: Labelled<Value> & { choices: Record<Value, string> },
): VNode {
  const { label, value, onValue, choices } = props;
  return (
    <label class="field narrow">
      <span>{label}</span>
      <select value={value} onChange={(event) => onValue(event.currentTarget.value as Value)}>
        {Object.entries<string>(choices).map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface TickProps {
  value?: boolean;
  onValue(value: boolean): void;
  children: ComponentChildren;
}

export const Tick = ({ value = false, onValue, children }: TickProps): VNode => (
  <label class="row">
    <input
      type="checkbox"
      checked={value}
      onChange={(event) => onValue(event.currentTarget.checked)}
    />
    <span>{children}</span>
  </label>
);
