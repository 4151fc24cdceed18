// Everything that crosses between JavaScript and the core. declare.hpp explains the words.
#pragma once

#include "schema/array.hpp"
#include "schema/batch.hpp"
#include "schema/blend.hpp"
#include "schema/npy.hpp"
#include "schema/numeric.hpp"
#include "schema/prefix.hpp"
#include "schema/ragged.hpp"
#include "schema/ranged.hpp"
#include "schema/rolling.hpp"
#include "schema/runtime.hpp"
#include "schema/statistic.hpp"
#include "schema/stream.hpp"
#include "schema/text.hpp"
#include "schema/window.hpp"
