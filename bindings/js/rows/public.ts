// What this folder exports from `ndwindow`.
export { packRows, type PackedRows, type PackRowsOptions } from './pack-rows.js';
export { padRows, type PaddedRows, type PadRowsOptions } from './pad-rows.js';
export { paddedBatches, type PaddedBatch, type PaddedBatches, type PaddedBatchesOptions } from './padded-batches.js';
export { raggedWindows, type RaggedWindows, type RaggedWindowsOptions } from './ragged-windows.js';
