// Blending the parts of several tiles that lie on the same cells, with no running totals outside working memory.
#pragma once

#include "fold/canvas.hpp"

namespace ndwindow {

/// Blends the `earlier` layers, [n - 1, ...out.shape], and the `last`, which need not have been copied beside them. The
/// blend's weights are those of a whole tile, which was cut on the k `axes`. `starts` is a list of n · k: the cell of
/// its tile at which each layer begins.
void blend_layers(Context& context, const Array& earlier, const Array& last, const Array& starts, const Dims& axes,
                  const Blend& blend, const Array& out);

}  // namespace ndwindow
