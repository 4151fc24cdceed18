// The entry point that Vite and webpack are given.
import * as parallel from 'ndwindow/parallel';
import { report } from '../../pages/report.mjs';
import { tourOfCores } from '../tour.mjs';

report(() => tourOfCores(parallel));
