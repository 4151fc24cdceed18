import { LIMITS } from '../files/limits.js';
import { button } from '../ui/dom.js';
import { DownloadButton } from '../ui/download-button.js';
import { DropZone } from '../ui/drop-zone.js';
import { sourceOf, type Source } from './file-jobs.js';
import { filterCard } from './filter-card.js';
import { patchesCard } from './patches-card.js';
import { sampleImage } from './sample.js';
import { decodable } from './source.js';
import { tilesCard } from './tiles-card.js';

const SAMPLE_NAME = 'sample.png';

export function createView(): HTMLElement[] {
  let source: Source;
  let opening: File | undefined;
  // The code that the cards show for the sample needs this file.
  const sampleFile = new DownloadButton(`Download ${SAMPLE_NAME}`);

  function show(next: Source): void {
    const { name, image } = (source = next);
    zone.status.say(`${name}: ${image.width} × ${image.height} pixels.`);
    for (const card of cards) card.update();
  }

  function showSample(): void {
    zone.runner.stop();
    show(sourceOf(SAMPLE_NAME, sampleImage()));
    sampleFile.offer(SAMPLE_NAME, 'asPng', source.image);
    sampleFile.follow(true);
  }

  function open(file: File): void {
    zone.runner.stop();
    zone.status.work('Opening the picture');
    opening = file;
    // Cancel, a refusal, the sample or another file may come first.
    const isWanted = (): boolean => opening === file;
    decodable(file).then(
      (picture) => isWanted() && zone.runner.run('decodePicture', { name: file.name, picture }, show),
      (error) => isWanted() && zone.status.fail(error),
    );
  }

  const zone: DropZone = new DropZone({
    prompt: 'Drop a picture',
    accept: 'image/*',
    limit: LIMITS.picture,
    actions: [button('Sample picture', showSample), sampleFile.element],
    onFiles: ([file]) => open(file),
  });
  zone.element.append(sampleFile.status.element);
  zone.status.onChange(() => {
    opening = undefined;
    sampleFile.withdraw();
  });
  const cards = [patchesCard, filterCard, tilesCard].map((create) => create(() => source, zone.status));
  showSample();
  return [zone.element, ...cards.map((card) => card.element)];
}
