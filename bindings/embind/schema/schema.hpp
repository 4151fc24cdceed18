// Everything that JavaScript can call or name. declare.hpp explains the macros.
//
// Each of these headers is also a part of the WebAssembly binary, which a user's bundler leaves out unless one of its
// functions is called. A part needs the parts whose headers it includes. Code that several parts use goes to a part
// that all of them need, so include a header to share its code, and not only its types. See scripts/lib/parts.mjs.
#pragma once

#include "schema/array.hpp"
#include "schema/batch.hpp"
#include "schema/ewm.hpp"
#include "schema/expanding.hpp"
#include "schema/fold.hpp"
#include "schema/groups.hpp"
#include "schema/npy.hpp"
#include "schema/patches.hpp"
#include "schema/ranged.hpp"
#include "schema/rolling.hpp"
#include "schema/rows.hpp"
#include "schema/runtime.hpp"
#include "schema/shift.hpp"
#include "schema/stacks.hpp"
#include "schema/statistic.hpp"
#include "schema/stream.hpp"
#include "schema/tapers.hpp"
#include "schema/text.hpp"
#include "schema/times.hpp"
#include "schema/utils.hpp"
#include "schema/window.hpp"
