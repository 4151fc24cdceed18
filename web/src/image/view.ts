import { LIMITS } from '../files/limits.js';
import { button } from '../ui/dom.js';
import { DropZone } from '../ui/drop-zone.js';
import { filterCard } from './filter-card.js';
import { patchesCard } from './patches-card.js';
import { toImageData } from './picture.js';
import { sampleImage } from './sample.js';
import { tilesCard } from './tiles-card.js';

export function createView(): HTMLElement[] {
  let image: ImageData;
  const cards = [patchesCard, filterCard, tilesCard].map((create) => create(() => image));

  function show(next: ImageData, name: string, isScaled = false): void {
    image = next;
    zone.status.say(`${name}: ${isScaled ? 'scaled down to ' : ''}${image.width} × ${image.height} pixels.`);
    for (const card of cards) card.update();
  }

  function showSample(): void {
    zone.runner.stop();
    show(sampleImage(), 'Sample');
  }

  const zone: DropZone = new DropZone({
    prompt: 'Drop a picture',
    accept: 'image/*',
    limit: LIMITS.picture,
    actions: [button('Sample picture', showSample)],
    onFiles: ([file]) =>
      zone.runner.run('readPicture', file, (picture) => show(toImageData(picture), file.name, picture.isScaled)),
  });
  showSample();
  return [zone.element, ...cards.map((card) => card.element)];
}
