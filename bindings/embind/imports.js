// The core's imports. Each forwards to bindings/js/core/host.ts.
/* global addToLibrary, Module */
addToLibrary({
  ndwindow_read: (slot, offsets, count, bytes, to, pitch) =>
    Module['host'].read(slot, offsets, count, bytes, to, pitch),
  ndwindow_write: (slot, offsets, count, bytes, from, pitch) =>
    Module['host'].write(slot, offsets, count, bytes, from, pitch),
  ndwindow_send: (slot, offsets, count, bytes, sink, sinkOffsets) =>
    Module['host'].send(slot, offsets, count, bytes, sink, sinkOffsets),
  ndwindow_is_exclusive: (slot) => Module['host'].isExclusive(slot),
  ndwindow_fail: (status, detail, high, low, dtype) => Module['host'].noteFailure(status, detail, high, low, dtype),
  ndwindow_next_text: (slot, to, capacity) => Module['host'].nextText(slot, to, capacity),
});
