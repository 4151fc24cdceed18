import * as nd from 'ndwindow';
import * as files from 'ndwindow/node';
import * as utils from 'ndwindow/utils';
import { report } from './report.mjs';

report(nd, utils, files);
