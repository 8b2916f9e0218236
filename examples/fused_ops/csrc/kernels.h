#pragma once

#include <ATen/ATen.h>

#include <vector>

void fused_adam_step(at::Tensor param, at::Tensor grad, at::Tensor mean, at::Tensor square,
                     int64_t step, double lr, double beta1, double beta2, double eps,
                     double weight_decay);

// Returns the output, and each row's mean and inverse standard deviation.
std::vector<at::Tensor> layer_norm_forward(at::Tensor x, at::Tensor weight, at::Tensor bias,
                                           double eps);

// Returns the gradients of the input, the weight and the bias.
std::vector<at::Tensor> layer_norm_backward(at::Tensor grad, at::Tensor x, at::Tensor weight,
                                            at::Tensor mean, at::Tensor inverse_std);
