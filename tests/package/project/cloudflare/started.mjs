import * as nd from 'ndwindow';
import * as utils from 'ndwindow/utils';
import { tour } from '../tour.mjs';

nd.arange(1);

export default {
  fetch() {
    const inArena = nd
      .rolling(nd.arena(4096).array([1, 2, 3]), 2, { pad: 'none' })
      .sum()
      .toArray();
    return Response.json({ tour: tour(nd, utils), inArena });
  },
};
