// Data that comes in chunks.
#pragma once

#include "schema/window.hpp"
#include "stream/advance.hpp"

namespace ndwindow::schema {

NDWINDOW_STRUCT(StreamProgress, rows, first_held, emitted, has_ended);
NDWINDOW_STRUCT(StreamStep, windows, first_needed);

NDWINDOW_KERNEL(advance_stream, spec, boundary, progress);

}  // namespace ndwindow::schema
