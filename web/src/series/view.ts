import { RollingCard } from './rolling-card.js';
import { Source } from './source.js';
import { TrainingCard } from './training-card.js';

export function createView(): HTMLElement[] {
  const source: Source = new Source(() => {
    rolling.reset();
    training.reset();
  });
  const rolling = new RollingCard(source);
  const training = new TrainingCard(source);
  source.controls.addEventListener('input', () => training.card.update());
  source.loadSample();
  return [source.element, rolling.card.element, training.card.element];
}
