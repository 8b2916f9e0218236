"""Shows the targets through pynvml too. NVML starts only for a question that they cannot answer."""

from typing import Any, Callable, List, NamedTuple

# How the names of the functions begin that need NVML to have started.
ASKING = ("nvmlInit", "nvmlDevice", "nvmlSystem", "nvmlUnit")


class Handle(NamedTuple):
    sm: str


def show_to_nvml(
    nvml: Any, shown: List[str], real: List[str], asked: Callable[[int], None]
) -> None:
    originals = {
        name: function
        for name, function in vars(nvml).items()
        if name.startswith(ASKING) and callable(function)
    }

    def real_handle(value: Any) -> Any:
        if not isinstance(value, Handle):
            return value
        if value.sm not in real:
            raise nvml.NVMLError(nvml.NVML_ERROR_NOT_SUPPORTED)
        return originals["nvmlDeviceGetHandleByIndex"](real.index(value.sm))

    def through_driver(function: Callable[..., Any]) -> Callable[..., Any]:
        def ask(*arguments: Any, **options: Any) -> Any:
            originals["nvmlInitWithFlags"](0)
            return function(*map(real_handle, arguments), **options)

        return ask

    def count() -> int:
        asked(-1)
        return len(shown)

    def handle(index: int) -> Handle:
        asked(index)
        return Handle(shown[min(index, len(shown) - 1)])

    def capability(gpu: Any) -> Any:
        if isinstance(gpu, Handle):
            return divmod(int(gpu.sm), 10)
        return originals["nvmlDeviceGetCudaComputeCapability"](gpu)

    vars(nvml).update({name: through_driver(each) for name, each in originals.items()})
    vars(nvml).update(
        nvmlInit=lambda: None,
        nvmlInitWithFlags=lambda flags: None,
        nvmlShutdown=lambda: None,
        nvmlDeviceGetCount=count,
        nvmlDeviceGetHandleByIndex=handle,
        nvmlDeviceGetCudaComputeCapability=capability,
    )
