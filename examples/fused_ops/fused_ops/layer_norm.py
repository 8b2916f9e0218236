"""LayerNorm over the last dimension, on a GPU."""

from typing import Any, Tuple

import torch

from . import native


class _LayerNorm(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, x: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor, eps: float
    ) -> Any:
        x = x.contiguous()
        y, mean, inverse_std = native.cuda().layer_norm_forward(x, weight, bias, eps)
        ctx.save_for_backward(x, weight, mean, inverse_std)
        return y

    @staticmethod
    def backward(ctx: Any, *grads: torch.Tensor) -> Tuple[Any, ...]:
        return (*native.cuda().layer_norm_backward(grads[0].contiguous(), *ctx.saved_tensors), None)


class FusedLayerNorm(torch.nn.Module):
    def __init__(self, width: int, eps: float = 1e-5) -> None:
        super().__init__()
        self.eps = eps
        self.weight = torch.nn.Parameter(torch.ones(width))
        self.bias = torch.nn.Parameter(torch.zeros(width))

    def forward(self, x: torch.Tensor) -> Any:
        return _LayerNorm.apply(x, self.weight, self.bias, self.eps)
