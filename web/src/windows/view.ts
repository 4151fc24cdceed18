import { batchesCard } from './batches-card.js';
import { windowsCard } from './windows-card.js';

export function createView(): HTMLElement[] {
  const cards = [windowsCard(), batchesCard()];
  for (const card of cards) card.update();
  return cards.map((card) => card.element);
}
