import { ConnectionError } from './connection';

/** App settings: the environment, or the values of a local.settings.json. */
export type Settings = Readonly<Record<string, string | undefined>>;

const canonical = (name: string): string => name.replaceAll(':', '__').toLowerCase();

/** Reads a setting as the Functions host does: in any letter case, with `:` and `__` alike. */
export function readSetting(name: string, settings: Settings = process.env): string | undefined {
  const wanted = canonical(name);
  const key = Object.hasOwn(settings, name)
    ? name
    : Object.keys(settings).find((other) => canonical(other) === wanted);
  return (key !== undefined && settings[key]?.trim()) || undefined;
}

/** Replaces each `%NAME%` with that setting. */
export function expandSettings(text: string, settings?: Settings): string {
  return text.replace(/%([^%]+)%/g, (_reference, name: string) => {
    const value = readSetting(name, settings);
    if (value === undefined)
      throw new ConnectionError(`The app setting "${name}", named in "${text}", is not set.`);
    return value;
  });
}
