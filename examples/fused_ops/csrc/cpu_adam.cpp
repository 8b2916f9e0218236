#include <torch/extension.h>

#include "adam.h"
#include "simd.h"

namespace {

constexpr int64_t kLanes = sizeof(Widest::Value) / sizeof(float);
constexpr int64_t kWorthThreads = 1 << 15;

template <typename Simd>
void update(const AdamFactors &f, float *param, const float *grad, float *mean, float *square) {
    auto g = Simd::load(grad);
    auto m = Simd::load(mean) * f.beta1 + g * f.rest1;
    auto v = Simd::load(square) * f.beta2 + g * g * f.rest2;
    Simd::store(mean, m);
    Simd::store(square, v);
    Simd::store(param, Simd::load(param) * f.decay -
                           m * f.step_size / (Simd::root(v) * f.inverse_correction + f.eps));
}

void adam_step(torch::Tensor param, torch::Tensor grad, torch::Tensor mean, torch::Tensor square,
               int64_t step, double lr, double beta1, double beta2, double eps,
               double weight_decay) {
    check_adam_tensors({param, grad, mean, square}, at::kCPU);
    const AdamFactors factors = adam_factors(step, lr, beta1, beta2, eps, weight_decay);
    float *p = param.data_ptr<float>(), *g = grad.data_ptr<float>(), *m = mean.data_ptr<float>(),
          *v = square.data_ptr<float>();
    const int64_t count = param.numel(), whole = count - count % kLanes;
#pragma omp parallel for if (count >= kWorthThreads)
    for (int64_t i = 0; i < whole; i += kLanes)
        update<Widest>(factors, p + i, g + i, m + i, v + i);
    for (int64_t i = whole; i < count; i++)
        update<Scalar>(factors, p + i, g + i, m + i, v + i);
}

} // namespace

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) {
    module.def("adam_step", &adam_step, "One AdamW step, in place");
    module.attr("simd") = std::string(Widest::name);
}
