#include <torch/extension.h>

#include "kernels.h"

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) {
    module.def("adam_step", &fused_adam_step, "One AdamW step, in place");
    module.def("layer_norm_forward", &layer_norm_forward, "LayerNorm over the last dimension");
    module.def("layer_norm_backward", &layer_norm_backward, "Its gradients");
}
