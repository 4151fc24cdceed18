// Blending the parts of several tiles that lie on the same cells, with no running totals outside working memory.
#pragma once

#include "fold/canvas.hpp"

namespace ndwindow {

/// Blends `layers`, [n, ...out.shape], each of which covers all of `out`. The blend's weights are those of a whole
/// tile, which was cut on the k `axes`. `starts` is a list of n · k: the cell of its tile at which each layer begins.
void blend_layers(Context& context, const Array& layers, const Array& starts, const Dims& axes, const Blend& blend,
                  const Array& out);

}  // namespace ndwindow
