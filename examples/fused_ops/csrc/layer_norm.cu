#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

#include "kernels.h"

// One block works on each row, and sums in float whatever the tensor's type.
constexpr int kRowThreads = 256;
constexpr int kWarpSize = 32;

// Gives every thread of the block the sum of all their values.
__device__ float block_sum(float value) {
    __shared__ float of_warp[kRowThreads / kWarpSize];
    for (int offset = kWarpSize / 2; offset > 0; offset /= 2)
        value += __shfl_xor_sync(0xffffffff, value, offset);
    __syncthreads(); // an earlier call may still be reading
    if (threadIdx.x % kWarpSize == 0)
        of_warp[threadIdx.x / kWarpSize] = value;
    __syncthreads();
    float total = 0;
    for (int warp = 0; warp < kRowThreads / kWarpSize; warp++)
        total += of_warp[warp];
    return total;
}

template <typename T>
__global__ void forward_kernel(const T *x, const T *weight, const T *bias, T *y, float *means,
                               float *inverse_stds, int64_t width, float eps) {
    x += blockIdx.x * width;
    y += blockIdx.x * width;
    float total = 0, squares = 0;
    for (int64_t i = threadIdx.x; i < width; i += kRowThreads)
        total += float(x[i]);
    const float mean = block_sum(total) / width;
    for (int64_t i = threadIdx.x; i < width; i += kRowThreads)
        squares += (float(x[i]) - mean) * (float(x[i]) - mean);
    const float inverse_std = rsqrtf(block_sum(squares) / width + eps);
    for (int64_t i = threadIdx.x; i < width; i += kRowThreads)
        y[i] = T((float(x[i]) - mean) * inverse_std * float(weight[i]) + float(bias[i]));
    if (threadIdx.x == 0) {
        means[blockIdx.x] = mean;
        inverse_stds[blockIdx.x] = inverse_std;
    }
}

template <typename T>
__global__ void backward_kernel(const T *grad, const T *x, const T *weight, const float *means,
                                const float *inverse_stds, T *grad_x, float *grad_weight,
                                float *grad_bias, int64_t width) {
    const int64_t row = blockIdx.x * width;
    const float mean = means[blockIdx.x], inverse_std = inverse_stds[blockIdx.x];
    float total = 0, weighted = 0;
    for (int64_t i = threadIdx.x; i < width; i += kRowThreads) {
        const float g = float(grad[row + i]), normal = (float(x[row + i]) - mean) * inverse_std;
        total += g * float(weight[i]);
        weighted += g * float(weight[i]) * normal;
        atomicAdd(grad_weight + i, g * normal);
        atomicAdd(grad_bias + i, g);
    }
    const float shift = block_sum(total) / width, slope = block_sum(weighted) / width;
    for (int64_t i = threadIdx.x; i < width; i += kRowThreads) {
        const float normal = (float(x[row + i]) - mean) * inverse_std;
        grad_x[row + i] =
            T((float(grad[row + i]) * float(weight[i]) - shift - normal * slope) * inverse_std);
    }
}

static int64_t checked_rows(const at::Tensor &x, const at::Tensor &weight) {
    TORCH_CHECK(x.is_cuda() && weight.device() == x.device(), "expected tensors on one GPU");
    TORCH_CHECK(x.is_contiguous() && weight.is_contiguous(), "expected contiguous tensors");
    TORCH_CHECK(x.numel() > 0 && x.size(-1) == weight.numel(), "expected rows of ", weight.numel(),
                " values");
    return x.numel() / weight.numel();
}

std::vector<at::Tensor> layer_norm_forward(at::Tensor x, at::Tensor weight, at::Tensor bias,
                                           double eps) {
    const int64_t rows = checked_rows(x, weight);
    checked_rows(x, bias);
    const c10::cuda::CUDAGuard guard(x.device());
    at::Tensor y = at::empty_like(x), mean = at::empty({rows}, x.options().dtype(at::kFloat));
    at::Tensor inverse_std = at::empty_like(mean);
    AT_DISPATCH_FLOATING_TYPES_AND_HALF(x.scalar_type(), "layer_norm_forward", [&] {
        forward_kernel<<<rows, kRowThreads, 0, c10::cuda::getCurrentCUDAStream()>>>(
            x.data_ptr<scalar_t>(), weight.data_ptr<scalar_t>(), bias.data_ptr<scalar_t>(),
            y.data_ptr<scalar_t>(), mean.data_ptr<float>(), inverse_std.data_ptr<float>(),
            weight.numel(), float(eps));
    });
    C10_CUDA_KERNEL_LAUNCH_CHECK();
    return {y, mean, inverse_std};
}

std::vector<at::Tensor> layer_norm_backward(at::Tensor grad, at::Tensor x, at::Tensor weight,
                                            at::Tensor mean, at::Tensor inverse_std) {
    const int64_t rows = checked_rows(x, weight);
    TORCH_CHECK(checked_rows(grad, weight) == rows && mean.numel() == rows &&
                    inverse_std.numel() == rows,
                "expected the tensors of one forward pass");
    const c10::cuda::CUDAGuard guard(x.device());
    at::Tensor grad_x = at::empty_like(x),
               grad_weight = at::zeros({weight.numel()}, mean.options());
    at::Tensor grad_bias = at::zeros_like(grad_weight);
    AT_DISPATCH_FLOATING_TYPES_AND_HALF(x.scalar_type(), "layer_norm_backward", [&] {
        backward_kernel<<<rows, kRowThreads, 0, c10::cuda::getCurrentCUDAStream()>>>(
            grad.data_ptr<scalar_t>(), x.data_ptr<scalar_t>(), weight.data_ptr<scalar_t>(),
            mean.data_ptr<float>(), inverse_std.data_ptr<float>(), grad_x.data_ptr<scalar_t>(),
            grad_weight.data_ptr<float>(), grad_bias.data_ptr<float>(), weight.numel());
    });
    C10_CUDA_KERNEL_LAUNCH_CHECK();
    return {grad_x, grad_weight.to(weight.scalar_type()), grad_bias.to(weight.scalar_type())};
}
