import { tokenFileCard } from '../tokens/card.js';
import { TokenSource } from '../tokens/source.js';
import { batchesCard } from './batches-card.js';
import { windowsCard } from './windows-card.js';

export function createView(): HTMLElement[] {
  const cards = [windowsCard(), batchesCard()];
  for (const card of cards) card.update();
  const source: TokenSource = new TokenSource(() => fileCard.update());
  const fileCard = tokenFileCard(source);
  source.loadSample();
  return [...cards.map((card) => card.element), source.zone.element, fileCard.element];
}
