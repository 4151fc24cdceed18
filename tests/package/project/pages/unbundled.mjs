// The package's own files, with no bundler and no import map.
import * as nd from '../node_modules/ndwindow/dist/esm/index.js';
import * as utils from '../node_modules/ndwindow/dist/esm/utils.js';
import { tour } from '../tour.mjs';

export { nd };
export const takeTour = () => tour(nd, utils);
