import { rolling } from 'ndwindow';
import { errorOf } from '../tour.mjs';

const attempt = () => errorOf(() => rolling([1, 2], 2).mean());
console.log(JSON.stringify([attempt(), attempt()]));
