// The way in to the rolling statistics for programs that link `ndwindow::core`.
#pragma once

#include "rolling/fixed/rolling.hpp"
