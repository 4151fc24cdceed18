import { arange } from 'ndwindow';
import { errorOf } from '../tour.mjs';

export default { fetch: () => Response.json(errorOf(() => arange(3))) };
