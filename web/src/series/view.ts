import { address } from '../ui/address.js';
import { LiveCard } from './live-card.js';
import { RollingCard } from './rolling-card.js';
import { Source } from './source.js';
import { TrainingCard } from './training-card.js';

export function createView(): HTMLElement[] {
  const source: Source = new Source(() => tools.forEach((tool) => tool.reset()));
  const tools = [new RollingCard(source), new LiveCard(source), new TrainingCard(source)];
  const cards = tools.map(({ card }) => card);
  // The first card holds the choice of columns and of a group, which the others follow.
  const follow = (): void => cards.slice(1).forEach((card) => card.update());
  for (const { element } of [source.ticks, source.group]) element.addEventListener('input', follow);
  address.onChange(() => address.view === 'series' && follow());
  for (const card of cards) card.element.classList.add('series-card');
  source.loadSample();
  return [source.element, ...cards.map((card) => card.element)];
}
