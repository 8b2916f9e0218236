"""Times torch's load_inline and a CMake project, without extbuild and under `extbuild run`."""

import argparse
import os
import shutil
from pathlib import Path

from benchmark import CORES, EXTBUILD, ROOT, Bench, Subject, output_of
from measure import measure

INLINE = '''
import sys
from torch.utils.cpp_extension import load_inline
kernel = """
__global__ void scale(float *x, int n) { if (threadIdx.x < n) x[threadIdx.x] *= FACTOR; }
torch::Tensor scaled(torch::Tensor x) {
    scale<<<1, 256>>>(x.data_ptr<float>(), x.numel());
    return x;
}
""".replace("FACTOR", sys.argv[1])
name = sys.argv[2]
kernel, declaration = kernel.replace("scaled", name), f"torch::Tensor {name}(torch::Tensor x);"
getattr(load_inline(name, declaration, kernel, functions=[name]), name)
'''
CMAKE = """cmake_minimum_required(VERSION 3.18)
project(four CXX CUDA)
find_package(Python COMPONENTS Interpreter Development.Module REQUIRED)
add_library(four MODULE 0.cu 1.cu 2.cu 3.cu)
target_compile_features(four PRIVATE cuda_std_20)
set_target_properties(four PROPERTIES CUDA_ARCHITECTURES 90)
target_compile_options(four PRIVATE --expt-relaxed-constexpr)
target_include_directories(four SYSTEM PRIVATE ${Python_INCLUDE_DIRS} ${TORCH}/include
                           ${TORCH}/include/torch/csrc/api/include)
"""
PART = """#include <torch/extension.h>
__global__ void add{0}(float *x) {{ x[threadIdx.x] += {0}; }}
torch::Tensor part{0}(torch::Tensor x) {{
    add{0}<<<1, 32>>>(x.data_ptr<float>());
    return x.sin();
}}
"""
BINDING = 'PYBIND11_MODULE(four, m) { m.def("part", part0); }\n'


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", required=True, help="one that has torch")
    parser.add_argument("--scratch", type=Path, required=True)
    parser.add_argument("--without-audit", action="store_true")
    options = parser.parse_args()

    subject = Subject(str(ROOT / "examples/fused_ops"), ["--cuda-ext"], helpers=["cmake"])
    bench = Bench(subject, options.python, options.scratch)
    folder, python = bench.folder / "routes", bench.python
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "four").mkdir(parents=True)
    (folder / "four/CMakeLists.txt").write_text(CMAKE)
    for number in range(4):
        (folder / f"four/{number}.cu").write_text(PART.format(number) + BINDING * (not number))

    toolchain = bench.plan["toolchain"]
    env = {**os.environ, "EXTBUILD_HOME": str(folder / "home"), "MAX_JOBS": CORES}
    env |= {"PATH": f"{python.parent}:{env['PATH']}", "TORCH_EXTENSIONS_DIR": str(folder / "jit")}
    plain = env | {"CUDA_HOME": toolchain["toolkit"]["path"], "TORCH_CUDA_ARCH_LIST": "9.0"}
    plain |= {"CXX": toolchain["compiler"]["path"], "TORCH_NO_COMPILER_WRAPPER": "1"}
    plain |= {"CUDACXX": toolchain["toolkit"]["path"] + "/bin/nvcc"}
    prefix = [EXTBUILD, "run", "--python", python, "--arch", "9.0", "--"]
    output_of(*prefix, "true", env=env)  # so that the toolchain is known
    torch = output_of(python, "-c", "import torch; print(torch.__path__[0])")

    def compare(title, command):
        theirs = measure(command("plain"), folder / "plain.log", env=plain)[0]["wall"]
        ours = measure([*prefix, *command("ours")], folder / "ours.log", env=env)[0]["wall"]
        print(f"| {title} | {theirs:.1f} s | {ours:.1f} s | {theirs / ours:.1f} |", flush=True)
        if not options.without_audit:  # not timed; a difference ends the run
            audit = [*prefix[:-1], "--audit", "--", *command("audited")]
            measure(audit, folder / "audited.log", env=env)

    def cmake(side):
        build = f"cmake -S {folder}/four -B {folder}/{side} -GNinja -DCMAKE_BUILD_TYPE=Release"
        build += f" -DTORCH={torch} -DPython_EXECUTABLE={python}"
        return ["sh", "-c", f"{build} && cmake --build {folder}/{side} -j {CORES}"]

    print("| Build | Without | Under extbuild run | Times faster |\n" + "|---" * 4 + "|")
    compare("load_inline", lambda _: [python, "-c", INLINE, "2", "first"])
    compare("after an edit to the kernel", lambda _: [python, "-c", INLINE, "3", "first"])
    compare("another kernel", lambda _: [python, "-c", INLINE, "4", "second"])
    compare("CMake, four kernel files", cmake)


if __name__ == "__main__":
    main()
