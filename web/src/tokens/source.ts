import { arange, toNpy } from 'ndwindow';
import { LIMITS } from '../files/limits.js';
import { address } from '../ui/address.js';
import { literal, optionsArgument, unlessDefault } from '../ui/code.js';
import { menu, numberBox } from '../ui/controls.js';
import { box, button, element } from '../ui/dom.js';
import { DropZone } from '../ui/drop-zone.js';
import { counted } from '../ui/format.js';
import { Settings } from '../ui/settings.js';
import type { TokenFile } from './jobs.js';
import type { Origin, RawLayout } from './open.js';
import { UrlForm } from './url-form.js';

const SAMPLE_LENGTH = 1000;
const RAW_DTYPES = ['uint8', 'int8', 'uint16', 'int16', 'uint32', 'int32', 'uint64', 'int64'] as const;

/** Lines that give `tokens`, and the names that they need from the package. */
export interface OpeningCode {
  imports: string[];
  lines: string[];
  /** Whether a batch of `tokens` must be awaited. */
  isAsync: boolean;
}

const SAMPLE_CODE: OpeningCode = {
  imports: ['arange', 'openSource', 'toNpy'],
  lines: [
    `const file = new Blob([toNpy(arange(${SAMPLE_LENGTH}, { dtype: 'uint16' }))]);`,
    'const tokens = await openSource(file); // or a File, or a URL',
  ],
  isAsync: true,
};

function codeOf(origin: Origin, raw?: RawLayout): OpeningCode {
  const options = optionsArgument(raw ?? {});
  if (typeof origin === 'string') {
    const lines = [`const tokens = await openSource(${literal(origin)}${options});`];
    return { imports: ['openSource'], lines, isAsync: true };
  }
  const lines = [
    "import { openFile } from 'ndwindow/node';",
    `const tokens = openFile(${literal(origin.name)}${options}); // in a page, await openSource(file)`,
  ];
  return { imports: [], lines, isAsync: false };
}

/** A URL's query is left out, as that of a signed URL is long and secret. */
const nameOf = (origin: Origin): string => (typeof origin === 'string' ? origin.replace(/[?#].*/, '') : origin.name);

/** Where the token file comes in: the sample, a file or a URL, with the type of a raw file's tokens. */
export class TokenSource {
  /** Valid while the zone's status is 'done'. */
  current!: { file: TokenFile; code: OpeningCode };
  readonly zone = new DropZone({
    prompt: 'Drop a token file, .bin or .npy',
    accept: '.bin,.npy',
    limit: LIMITS.tokens,
    actions: [button('Sample tokens', () => this.loadSample())],
    onFiles: ([file]) => {
      // The zone lies far down its view, and a file can be dropped anywhere.
      this.zone.element.scrollIntoView();
      this.urlForm.clear();
      this.open(file);
    },
    onRefusal: () => (this.asked = undefined),
  });
  private readonly urlForm = new UrlForm(
    (url) => this.open(url),
    (problem) => this.refuse(problem),
  );
  private readonly dtype = menu('A raw file holds', RAW_DTYPES, 'uint16');
  private readonly offset = numberBox('Header bytes to skip', 0, 0);
  private readonly settings = new Settings('file', { dtype: this.dtype, offset: this.offset });
  private readonly rawNote = element(
    'p',
    { className: 'hint', hidden: true },
    'A raw file does not say what it holds. If the ids below look wrong, choose another type above.',
  );
  /** What the visitor last asked to open, whether that went well or not. Absent for the sample. */
  private asked?: Origin;
  private openings = 0;

  constructor(private readonly onLoad: () => void) {
    const rawFields = box('raw-fields', this.dtype.element, this.offset.element);
    this.zone.status.element.before(box('token-fields', this.urlForm.element, rawFields));
    this.zone.status.element.after(this.rawNote);
    this.zone.status.onChange(
      () => (this.rawNote.hidden = this.zone.status.state !== 'done' || !this.current.file.raw),
    );
    rawFields.addEventListener('input', () => this.reopen());
    address.onChange(() => this.settings.restore() && this.reopen());
  }

  loadSample(): void {
    if (this.asked) this.urlForm.clear();
    this.asked = undefined;
    this.zone.runner.stop();
    const origin = new File([toNpy(arange(SAMPLE_LENGTH, { dtype: 'uint16' }))], 'sample.npy');
    this.use({ origin }, SAMPLE_CODE, `The sample: ${counted(SAMPLE_LENGTH, 'token')}, each equal to its position.`);
  }

  private reopen(): void {
    this.settings.save();
    if (this.asked) this.open(this.asked);
  }

  private open(origin: Origin): void {
    this.asked = origin;
    let layout: RawLayout;
    try {
      layout = { dtype: this.dtype.value, offset: unlessDefault(this.offset.value, 0) };
    } catch (error) {
      return this.refuse(error);
    }
    // A file that is still opening must not show up after this one was asked for.
    this.zone.runner.stop();
    this.zone.runner.run('describeTokens', { origin, raw: layout }, ({ length, dtype, isRaw }) => {
      const raw = isRaw ? layout : undefined;
      const type = isRaw ? `, read as raw little-endian ${dtype}` : ` of ${dtype}, as its .npy header says`;
      if (typeof origin === 'string') this.urlForm.keep(origin);
      this.use({ origin, raw }, codeOf(origin, raw), `${nameOf(origin)}: ${counted(length, 'token')}${type}.`);
    });
  }

  private refuse(problem: unknown): void {
    this.zone.runner.stop();
    this.zone.status.fail(problem);
  }

  private use(file: Omit<TokenFile, 'id'>, code: OpeningCode, summary: string): void {
    this.current = { file: { ...file, id: this.openings++ }, code };
    this.zone.status.say(summary);
    this.onLoad();
  }
}
