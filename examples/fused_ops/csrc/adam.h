#pragma once

#include <ATen/ATen.h>

#include <cmath>

// One AdamW step, reduced to the factors that every element shares.
struct AdamFactors {
    float beta1, beta2, rest1, rest2, eps, decay, step_size, inverse_correction;
};

inline AdamFactors adam_factors(int64_t step, double lr, double beta1, double beta2, double eps,
                                double weight_decay) {
    return {float(beta1),
            float(beta2),
            float(1 - beta1),
            float(1 - beta2),
            float(eps),
            float(1 - lr * weight_decay),
            float(lr / (1 - std::pow(beta1, step))),
            float(1 / std::sqrt(1 - std::pow(beta2, step)))};
}

inline void check_adam_tensors(std::initializer_list<at::Tensor> tensors, at::DeviceType device) {
    const at::Tensor &param = *tensors.begin();
    for (const at::Tensor &tensor : tensors) {
        TORCH_CHECK(tensor.device().type() == device && tensor.device() == param.device(),
                    "expected tensors on one ", device, " device");
        TORCH_CHECK(tensor.scalar_type() == at::kFloat && tensor.is_contiguous(),
                    "expected contiguous float32 tensors");
        TORCH_CHECK(tensor.numel() == param.numel(), "expected tensors of one size");
    }
}
