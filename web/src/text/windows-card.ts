import { Card } from '../ui/card.js';
import { literal, unlessDefault } from '../ui/code.js';
import { choice, slider } from '../ui/controls.js';
import { box } from '../ui/dom.js';
import { counted, firstShown } from '../ui/format.js';
import type { Status } from '../ui/status.js';
import type { Corpus } from './documents.js';
import type { TextTask } from './windows-job.js';
import { documentPicture } from './windows-picture.js';

const callOf = ({ split, size, options }: TextTask): string[] => [
  `const { windows, mask } = raggedWindows(ids, ${size}, ${literal(options)});`,
  split === 'byte'
    ? 'console.log(windows.toArray(), mask.toArray());'
    : 'console.log(decode(windows, vocabulary, { mask }));',
];

export function windowsCard(current: () => Corpus, source: Status): Card {
  const controls = {
    split: choice(
      'Tokens',
      [
        ['whitespace', 'words'],
        ['grapheme', 'characters'],
        ['byte', 'bytes'],
      ],
      'whitespace',
    ),
    size: slider('Size', 4, 1, 16),
    step: slider('Step', 3, 1, 16),
    pad: choice('Pad', ['none', 'cover', 'start'], 'cover'),
  };
  const pictures = box('documents grows');

  function render(): void {
    const task: TextTask = {
      corpus: current(),
      split: controls.split.value === 'whitespace' ? undefined : controls.split.value,
      size: controls.size.value,
      options: {
        step: unlessDefault(controls.step.value, 1),
        pad: controls.pad.value === 'none' ? undefined : controls.pad.value,
        mask: true,
      },
    };
    const isBytes = task.split === 'byte';
    card.runner.run('cutDocuments', task, ({ documents, tokens, windows, shown, code }) => {
      pictures.replaceChildren(...shown.map((each) => documentPicture(each, isBytes)));
      card.code.show([...(isBytes ? [] : ['decode']), 'raggedWindows', 'tokenize'], [...code, ...callOf(task)]);
      card.status.say(
        `${counted(windows, 'window')} from ${counted(tokens, 'token')} in ${counted(documents, 'document')}.${firstShown(shown.length, documents)}`,
      );
    });
  }

  const card = new Card({
    title: 'Token windows',
    lead: 'Each document is windowed on its own, so no window spans two. The pad “cover” fills out the last one.',
    controls: Object.values(controls),
    settings: ['tokens', controls],
    source,
    stage: [pictures],
    render,
  });
  return card;
}
