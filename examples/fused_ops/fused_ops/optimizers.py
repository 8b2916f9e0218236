"""AdamW, with each step done in one pass over memory."""

from typing import Any, Callable, Iterable, Optional, Tuple

import torch

from . import native


class _Adam(torch.optim.Optimizer):
    def __init__(
        self,
        params: Iterable[torch.Tensor],
        lr: float = 1e-3,
        betas: Tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 1e-2,
    ) -> None:
        defaults = {"lr": lr, "betas": betas, "eps": eps, "weight_decay": weight_decay}
        super().__init__(params, defaults)

    def _module(self) -> Any:
        raise NotImplementedError

    def step(self, closure: Optional[Callable[[], Any]] = None) -> Any:
        loss = closure() if closure else None
        for group in self.param_groups:
            settings = (group["lr"], *group["betas"], group["eps"], group["weight_decay"])
            for param in group["params"]:
                if param.grad is None:
                    continue
                state = self.state[param]
                if not state:
                    state.update(
                        step=0, mean=torch.zeros_like(param), square=torch.zeros_like(param)
                    )
                state["step"] += 1
                tensors = (param.data, param.grad.contiguous(), state["mean"], state["square"])
                self._module().adam_step(*tensors, state["step"], *settings)
        return loss


class CPUAdam(_Adam):
    """For float32 parameters on the CPU, with SIMD and OpenMP."""

    def _module(self) -> Any:
        return native.cpu()


class FusedAdam(_Adam):
    """For float32 parameters on a GPU."""

    def _module(self) -> Any:
        return native.cuda()
