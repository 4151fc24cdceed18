// The call behind a result, ready to copy.
import { box, button, element, span, type Child } from './dom.js';

/** A value as JavaScript source. Properties that are undefined are left out. */
export function literal(value: unknown): string {
  if (typeof value === 'string') {
    const escaped = JSON.stringify(value).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'");
    // JSON leaves these two line ends as they are, and either would end a comment.
    return `'${escaped.replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}'`;
  }
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  return entries.length === 0 ? '{}' : `{ ${entries.map(([key, each]) => `${key}: ${literal(each)}`).join(', ')} }`;
}

/** The last argument of a call with its comma, or nothing when no option is set. `variables` lead, in shorthand. */
export function optionsArgument(options: object, variables: readonly string[] = []): string {
  const parts = [...variables, literal(options).slice(1, -1).trim()].filter(Boolean);
  return parts.length === 0 ? '' : `, { ${parts.join(', ')} }`;
}

/** Leaves an option out of the call where it has its default value. */
export const unlessDefault = <T>(value: T, byDefault: T): T | undefined => (value === byDefault ? undefined : value);

const TOKEN =
  /(?<comment>\/\/.*)|(?<string>'[^'\\]*(?:\\.[^'\\]*)*')|\b(?<keyword>import|from|const|let|for|of|if|new|await|return|true|false)\b(?!\()|\b(?<number>\d[\d.]*)|(?<call>\w+)(?=\()/g;

function highlighted(source: string): Child[] {
  const parts: Child[] = [];
  let end = 0;
  for (const match of source.matchAll(TOKEN)) {
    const [kind] = Object.entries(match.groups!).find(([, text]) => text !== undefined)!;
    parts.push(source.slice(end, match.index), span(kind, match[0]));
    end = match.index + match[0].length;
  }
  return [...parts, source.slice(end)];
}

export class CodeBlock {
  private readonly code = element('code');
  private readonly copyButton = button('Copy', () => void this.copy());
  readonly element = box(
    'code',
    element('pre', { tabIndex: 0, role: 'group', ariaLabel: 'The call' }, this.code),
    this.copyButton,
  );

  /** `imports` are names from the package. Lines that import from elsewhere are moved up beside them. */
  show(imports: readonly string[], lines: readonly string[]): void {
    const isImport = (line: string): boolean => line.startsWith('import ');
    const source = [
      ...lines.filter(isImport),
      `import { ${imports.join(', ')} } from 'ndwindow';`,
      '',
      ...lines.filter((line) => !isImport(line)),
    ].join('\n');
    this.code.replaceChildren(...highlighted(source));
    this.copyButton.textContent = 'Copy';
  }

  /** Code that no longer matches the controls or the file cannot be copied. */
  follow(isResultCurrent: boolean): void {
    this.copyButton.disabled = !isResultCurrent;
  }

  private async copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.code.textContent);
      this.copyButton.textContent = 'Copied';
    } catch {
      // Pages served over plain HTTP have no clipboard.
      getSelection()?.selectAllChildren(this.code);
      this.copyButton.textContent = 'Press Ctrl+C';
    }
  }
}
