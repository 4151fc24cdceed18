// Everything that crosses between JavaScript and the core. declare.hpp explains the words.
#pragma once

#include "schema/array.hpp"
#include "schema/batch.hpp"
#include "schema/fold.hpp"
#include "schema/npy.hpp"
#include "schema/prefix.hpp"
#include "schema/ranged.hpp"
#include "schema/rolling.hpp"
#include "schema/rows.hpp"
#include "schema/runtime.hpp"
#include "schema/statistic.hpp"
#include "schema/stream.hpp"
#include "schema/text.hpp"
#include "schema/utils.hpp"
#include "schema/window.hpp"
