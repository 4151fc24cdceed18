import { address } from './address.js';

/** Anything whose state can be written as text. Given text that it cannot hold, it stays as it is. */
export interface Setting {
  text: string;
}

/** Keeps settings in the address, as `prefix.name=text`, wherever they differ from their defaults. */
export class Settings {
  private readonly entries: { key: string; setting: Setting; byDefault: string }[];

  constructor(prefix: string, settings: Record<string, Setting>) {
    this.entries = Object.entries(settings).map(([name, setting]) => ({
      key: `${prefix}.${name}`,
      setting,
      byDefault: setting.text,
    }));
    this.restore();
  }

  /** Sets everything as the address has it, and tells whether that changed anything. */
  restore(): boolean {
    const changed = this.entries.filter(({ key, setting, byDefault }) => {
      const before = setting.text;
      setting.text = byDefault;
      setting.text = address.get(key) ?? byDefault;
      return setting.text !== before;
    });
    return changed.length > 0;
  }

  save(): void {
    for (const { key, setting, byDefault } of this.entries) {
      address.set(key, setting.text === byDefault ? undefined : setting.text);
    }
  }

  /** Gives a setting the default that suits new data. A value that the visitor chose stays, if it still can. */
  suggest(setting: Setting, byDefault: string | number): void {
    const entry = this.entries.find((each) => each.setting === setting)!;
    setting.text = entry.byDefault = `${byDefault}`;
    setting.text = address.get(entry.key) ?? entry.byDefault;
  }
}
