import { Card } from '../ui/card.js';
import { literal } from '../ui/code.js';
import { choice } from '../ui/controls.js';
import { box, button, element, span } from '../ui/dom.js';
import { duration, grouped } from '../ui/format.js';
import type { Timing } from './jobs.js';
import { WORKLOADS, type Workload } from './workloads.js';

/** Times closer than this ratio are within the noise of a browser. */
const LEVEL = 1.1;

function verdict({ oursMs, plainMs }: Timing): HTMLElement {
  const ratio = Math.max(oursMs, plainMs) / Math.min(oursMs, plainMs);
  if (ratio < LEVEL) return span('verdict', 'level');
  const outcome = oursMs < plainMs ? 'faster' : 'slower';
  return span(`verdict ${outcome}`, `${ratio.toFixed(1)}× ${outcome}`);
}

function racePicture({ name, method }: Workload, timing?: Timing): HTMLElement {
  const lane = (className: string, label: string, ms = 0): HTMLElement => {
    const share = timing ? ms / Math.max(timing.oursMs, timing.plainMs) : 0;
    return box(
      `lane ${className}`,
      span('', label),
      box('track', element('div', { style: `width: ${100 * share}%` })),
      span('time', timing ? duration(ms) : '–'),
    );
  };
  return box(
    'race',
    element('h3', {}, name, span('hint', `against ${method}`), ...(timing ? [verdict(timing)] : [])),
    lane('ours', 'ndwindow', timing?.oursMs),
    lane('plain', 'plain JS', timing?.plainMs),
  );
}

export function createView(): HTMLElement[] {
  const length = choice(
    'Values',
    [
      ['100000', '100,000'],
      ['1000000', '1 million'],
      ['4000000', '4 million'],
    ],
    '1000000',
  );
  const size = choice('Window size', ['10', '100', '1000'], '100');
  const races = box('races');

  function render(): void {
    const scale = { length: Number(length.value), size: Number(size.value) };
    const timings: Timing[] = [];
    const showAndGoOn = (): void => {
      races.replaceChildren(...WORKLOADS.map((workload, i) => racePicture(workload, timings[i])));
      if (timings.length === WORKLOADS.length)
        return card.status.say(
          `Best times for ${grouped(scale.length)} float64 values. Both sides gave the same results.`,
        );
      card.runner.run('race', { index: timings.length, ...scale }, (timing) => {
        timings.push(timing);
        showAndGoOn();
      });
    };
    card.code.show(
      ['array', 'rolling', 'windows'],
      [
        "import { typedRandom } from 'ndwindow/utils';",
        `const x = typedRandom('float64', [${scale.length}], { seed: 1 }).data;`,
        'const workloads = {',
        ...WORKLOADS.map(({ name, call }) => `  ${literal(name)}: () => ${call(scale)},`),
        '};',
        'for (const [name, work] of Object.entries(workloads)) {',
        '  const times = Array.from({ length: 10 }, () => {',
        '    const start = performance.now();',
        '    work();',
        '    return performance.now() - start;',
        '  });',
        "  console.log(name, Math.min(...times), 'ms');",
        '}',
      ],
    );
    // A result of the run before would carry that run on in place of this one.
    card.runner.stop();
    showAndGoOn();
  }

  const card = new Card({
    title: 'Speed',
    lead: 'Measured now, in your browser, beside careful plain JavaScript. Shorter bars are better.',
    controls: [
      length,
      size,
      box(
        'actions',
        button('Measure again', () => card.update(), 'primary'),
      ),
    ],
    settings: ['speed', { length, size }],
    stage: [races],
    render,
  });
  card.update();
  return [card.element];
}
