// What belongs to an instance of the module, and not to a call.
#pragma once

#include "instance.hpp"
#include "schema/declare.hpp"

namespace ndwindow::schema {

NDWINDOW_CONSTANT(kBufferLength);
NDWINDOW_CONSTANT(kMaxArrays);
NDWINDOW_CONSTANT(kMaxResults);
NDWINDOW_SCALAR(buffer_address);
NDWINDOW_SCALAR(set_aside, bytes);
NDWINDOW_SCALAR(set_tile_bytes, bytes);

}  // namespace ndwindow::schema
