"""Compares each op with torch's own. Each check returns the largest difference."""

import sys
from typing import Any

import torch

from . import CPUAdam, FusedAdam, FusedLayerNorm, native

SIZE = 100_003  # not a multiple of any vector or block width
STEPS = 10


def _compare(ours: torch.Tensor, theirs: torch.Tensor, tolerance: float) -> float:
    torch.testing.assert_close(ours, theirs, rtol=tolerance, atol=tolerance)
    return float((ours - theirs).detach().abs().max())


def _adam(optimizer: Any, device: str) -> float:
    torch.manual_seed(0)
    ours = torch.nn.Parameter(torch.randn(SIZE, device=device))
    theirs = torch.nn.Parameter(ours.detach().clone())
    optimizers = [optimizer([ours], lr=0.01), torch.optim.AdamW([theirs], lr=0.01)]
    for _ in range(STEPS):
        ours.grad = theirs.grad = torch.randn_like(ours)
        for each in optimizers:
            each.step()
    return _compare(ours, theirs, 1e-5)


def cpu_adam() -> float:
    return _adam(CPUAdam, "cpu")


def fused_adam() -> float:
    return _adam(FusedAdam, "cuda")


def layer_norm() -> float:
    torch.manual_seed(0)
    width = 1000
    ours, theirs = FusedLayerNorm(width).cuda(), torch.nn.LayerNorm(width).cuda()
    for parameter in theirs.parameters():
        torch.nn.init.normal_(parameter)
    ours.load_state_dict(theirs.state_dict())
    x = torch.randn(3, 11, width, device="cuda", requires_grad=True)
    upstream = torch.randn_like(x)
    results = []
    for layer in (ours, theirs):
        y = layer(x)
        results.append([y, *torch.autograd.grad(y, [x, *layer.parameters()], upstream)])
    return max(_compare(results[0][i], results[1][i], 1e-4) for i in range(len(results[0])))


def main() -> None:
    """Checks cpu_adam, and with --gpu the kernels too."""
    checks = {f"cpu_adam ({native.cpu().simd})": cpu_adam}
    if "--gpu" in sys.argv:
        checks.update(fused_adam=fused_adam, layer_norm=layer_norm)
    for name, check in checks.items():
        print(f"{name} agrees with torch: largest difference {check():.1e}")


if __name__ == "__main__":
    main()
