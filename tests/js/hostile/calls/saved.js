import * as nd from 'ndwindow';
import { add, series, times } from './common.js';

/** The object is used after `restore`, since what it was given may do harm only then. */
function restoring(name, options, isTimed) {
  const fed = (live, delay) => {
    series().forEach((value, i) => live.add(value, isTimed ? times()[i] + delay : undefined));
    return live;
  };
  add(
    `${name}.restore`,
    (saved) => {
      const live = nd[name](options);
      live.restore(saved);
      return [live.std(), fed(live, 1e301).std()];
    },
    () => [fed(nd[name](options), 0).save()],
  );
}

restoring('liveWindow', { size: 3 }, false);
restoring('liveWindow', { span: 6 }, true);
restoring('liveEwm', { span: 3 }, false);
restoring('liveEwm', { halfLife: 3, start: 'first' }, true);
