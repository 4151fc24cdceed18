// The code that gives what `filterImage` gives.
import { literal } from '../ui/code.js';
import { alphaMethodOf, HIDDEN, rollingOptionsOf, type FilterTask } from './filter-job.js';

function callOf(task: FilterTask, cells: string, resultOptions: string): string[] {
  const { size, statistic } = task;
  return [
    `const pixels = array(${cells}, { shape: [image.height, image.width, 4] });`,
    `const windows = rolling(pixels, [${size}, ${size}], ${literal(rollingOptionsOf(task))});`,
    `await windows.${statistic}({ ${resultOptions}, onProgress }); // it takes a signal too, to cancel`,
  ];
}

function stepsOf(task: FilterTask): string[] {
  switch (alphaMethodOf(task)) {
    case 'plain':
      return callOf(task, 'image.data', 'out: result.data');
    case 'masked':
      return [
        '// The colour of a transparent pixel is missing, or it would count as black.',
        'const cells = new Int16Array(image.data);',
        `for (let i = 0; i < cells.length; i += 4) if (cells[i + 3] === 0) cells.fill(${HIDDEN}, i, i + 3);`,
        ...callOf(task, 'cells', 'out: result.data, empty: 0'),
      ];
    case 'premultiplied':
      return [
        '// Colours are weighed by alpha, which is byte i | 3, or transparent pixels would count as black.',
        'const cells = new Uint16Array(image.data.length);',
        'for (let i = 0; i < cells.length; i++) cells[i] = image.data[i | 3] * (i % 4 < 3 ? image.data[i] : 255);',
        'const out = new Uint16Array(cells.length);',
        ...callOf(task, 'cells', 'out'),
        'for (let i = 0; i < out.length; i++) result.data[i] = i % 4 < 3 ? (255 * out[i]) / out[i | 3] : out[i] / 255;',
      ];
  }
}

/** Needs `image`, and `array` from the package. */
export const filterCode = (task: FilterTask): string[] => [
  "import { rolling } from 'ndwindow/parallel';",
  'const result = new ImageData(image.width, image.height);',
  "const onProgress = (done, total) => console.log(done, 'of', total);",
  ...stepsOf(task),
  'console.log(result);',
];
