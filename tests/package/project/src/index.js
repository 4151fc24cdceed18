// The entry point that the bundlers are given.
import * as nd from 'ndwindow';
import * as utils from 'ndwindow/utils';
import { report } from '../pages/report.mjs';
import { tour } from '../tour.mjs';

report(() => tour(nd, utils));
