"""Three small ops that show what extbuild builds."""

from .layer_norm import FusedLayerNorm
from .optimizers import CPUAdam, FusedAdam

__all__ = ["CPUAdam", "FusedAdam", "FusedLayerNorm"]
