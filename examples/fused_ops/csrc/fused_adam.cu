#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

#include "adam.h"
#include "kernels.h"

constexpr int kAdamThreads = 256;

__global__ void adam_kernel(AdamFactors f, float *param, const float *grad, float *mean,
                            float *square, int64_t count) {
    const int64_t i = int64_t(blockIdx.x) * kAdamThreads + threadIdx.x;
    if (i >= count)
        return;
    const float g = grad[i];
    const float m = mean[i] * f.beta1 + g * f.rest1;
    const float v = square[i] * f.beta2 + g * g * f.rest2;
    mean[i] = m;
    square[i] = v;
    param[i] = param[i] * f.decay - m * f.step_size / (sqrtf(v) * f.inverse_correction + f.eps);
}

void fused_adam_step(at::Tensor param, at::Tensor grad, at::Tensor mean, at::Tensor square,
                     int64_t step, double lr, double beta1, double beta2, double eps,
                     double weight_decay) {
    check_adam_tensors({param, grad, mean, square}, at::kCUDA);
    const int64_t count = param.numel();
    if (count == 0)
        return;
    const c10::cuda::CUDAGuard guard(param.device());
    const unsigned blocks = (count + kAdamThreads - 1) / kAdamThreads;
    adam_kernel<<<blocks, kAdamThreads, 0, c10::cuda::getCurrentCUDAStream()>>>(
        adam_factors(step, lr, beta1, beta2, eps, weight_decay), param.data_ptr<float>(),
        grad.data_ptr<float>(), mean.data_ptr<float>(), square.data_ptr<float>(), count);
    C10_CUDA_KERNEL_LAUNCH_CHECK();
}
