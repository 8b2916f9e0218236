"""Each name that a release removed keeps its meaning. The libraries and the compilers are real."""

import pytest
from conda_envs import kept_environment
from support import DEV_HOME, TORCH_SITE, module_source, recipe_project, setup_project

WHEEL = ("--wheel-dir", "dist", "--arch", "9.0")
NUMPY = f"include_dirs: {TORCH_SITE}/numpy/_core/include"


def built(extbuild, tmp_path, files, value, more="", *options):
    """Builds files whose `int answer()` must give that value. Returns the repairs."""
    check = f"import tiny; assert tiny.value == {value}, tiny.value"
    smoke = f"smoke_tests: {{name: value, python: '{check}'}}"
    source = module_source("answer()", 'extern "C" int answer();')
    module = ", ".join(filter(None, [f"sources: {['tiny.cpp', *files]}", more]))
    project = recipe_project(tmp_path / "tiny", smoke, source, module, files)
    return " ".join(extbuild.json(project, *WHEEL, *options)["repairs"])


# These stand in for the runtime, so that what a repair calls can be seen without a GPU.
RUNTIME = """
    #include <cuda_runtime_api.h>
    #pragma GCC visibility push(protected)
    cudaError_t cudaDeviceSynchronize() { return cudaError_t(11); }
    cudaError_t cudaDeviceReset() { return cudaError_t(12); }
    cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit) { return *value = 13, cudaSuccess; }
    cudaError_t cudaGetDeviceCount(int *count) { return *count = 3, cudaSuccess; }
    cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr which, int device) {
        bool is_place = which == cudaDevAttrPciDomainId || which == cudaDevAttrPciDeviceId;
        *value = is_place ? 0 : which == cudaDevAttrPciBusId ? 40 + device : 1000 * device + which;
        return cudaSuccess;
    }
    cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, cudaMemLocation place) {
        return cudaError_t(10 * place.type + place.id);
    }
    cudaError_t cudaMemPrefetchAsync(const void *, size_t size, cudaMemLocation place,
                                     unsigned flags, cudaStream_t) {
        return cudaError_t(size + 10 * place.type + flags);
    }
"""
ONE_GPU = """
    #include <cuda_runtime_api.h>
    #pragma GCC visibility push(protected)
    cudaError_t cudaGetDevice(int *device) { return *device = 0, cudaSuccess; }
    cudaError_t cudaGetDeviceCount(int *count) { return *count = 1, cudaSuccess; }
    cudaError_t cudaGetLastError() { return cudaSuccess; }
    cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *of, const void *) {
        return of->ptxVersion = 90, cudaSuccess;
    }
"""
RUNTIME_CALLS = """
    #include <cuda_runtime.h>
    extern "C" int answer() {
        size_t limit = 0;
        cudaThreadGetLimit(&limit, cudaLimitStackSize);
        cudaDeviceProp gpu = {};
        gpu.pciBusID = 42;
        return (cudaThreadSynchronize() == 11) + (cudaThreadExit() == 12) + (limit == 13) +
               (gpu.clockRate == 2000 + cudaDevAttrClockRate) +
               ((&gpu)->computeMode == 2000 + cudaDevAttrComputeMode) +
               (cudaMemAdvise(&limit, 8, cudaMemAdviseSetReadMostly, 3) ==
                10 * cudaMemLocationTypeDevice + 3) +
               (cudaMemPrefetchAsync(&limit, 8, cudaCpuDeviceId) ==
                8 + 10 * cudaMemLocationTypeHost);
    }
"""


@pytest.mark.heavy
@pytest.mark.parametrize("suffix", ["cpp", "cu"])
def test_the_runtimes_calls_and_fields(extbuild, tmp_path, suffix):
    files = {f"old.{suffix}": RUNTIME_CALLS, "runtime.cpp": RUNTIME}
    said = built(extbuild, tmp_path, files, 7, "cuda: true, link_flags: ['-Wl,-Bsymbolic']")
    for part in ("cudaThreadSynchronize", "clockRate", "cudaMemAdvise"):
        assert part in said


@pytest.mark.heavy
def test_cubs_algorithms_take_their_debugging_flag(extbuild, tmp_path):
    """Given no space, they only tell how much they need."""
    kernel = """
        #define CUB_WRAPPED_NAMESPACE own
        #include <cub/cub.cuh>
        using namespace own;
        extern "C" int answer() {
            int *none = nullptr, count = 1 << 20;
            cudaStream_t stream = nullptr;
            size_t flagged[3] = {}, plain[3] = {};
            cub::DeviceScan::ExclusiveSum(nullptr, flagged[0], none, none, count, stream, false);
            cub::DeviceScan::ExclusiveSum(nullptr, plain[0], none, none, count, stream);
            cub::DeviceSelect::Unique(nullptr, flagged[1], none, none, none, count, 0, true);
            cub::DeviceSelect::Unique(nullptr, plain[1], none, none, none, count);
            cub::DoubleBuffer<int> keys;
            cub::DeviceRadixSort::SortKeys(nullptr, flagged[2], keys, 0, 0, 32, stream, false);
            cub::DeviceRadixSort::SortKeys(nullptr, plain[2], keys, 0, 0, 32, stream);
            int same = 0;
            for (int i = 0; i < 3; i++)
                same += flagged[i] && flagged[i] == plain[i];
            return same;
        }"""
    files = {"old.cu": kernel, "runtime.cpp": ONE_GPU}
    said = built(extbuild, tmp_path, files, 3, "link_flags: ['-Wl,-Bsymbolic']")
    assert "debug_synchronous" in said


@pytest.mark.heavy
def test_thrusts_functors_cubs_utilities_and_the_drivers_types(extbuild, tmp_path):
    kernel = """
        #include <cub/config.cuh>
        #include <cudaTypedefs.h>
        #include <nvToolsExt.h>
        #include <texture_fetch_functions.h>
        #include <thrust/functional.h>
        #include <type_traits>
        static_assert(std::is_same_v<PFN_cuTensorMapEncodeTiled,
                                     PFN_cuTensorMapEncodeTiled_v12000>);
        static_assert(std::is_same_v<PFN_cuGetProcAddress, PFN_cuGetProcAddress_v12000>);
        struct Twice : thrust::unary_function<int, long> {
            result_type operator()(argument_type x) const { return 2 * x; }
        };
        static_assert(std::is_same_v<Twice::result_type, long>);
        __global__ void vote(int *x) { *x = cub::WARP_BALLOT(*x, ~0u); }
        extern "C" int answer() {
            nvtxMarkA("here");
            return Twice()(thrust::identity<int>()(50)) + cub::DivideAndRoundUp(7, 2) +
                   10 * cub::Int2Type<2>::VALUE + (cub::FpLimits<float>::Lowest() < -1e38f);
        }"""
    said = built(extbuild, tmp_path, {"old.cu": kernel}, 125, "libraries: nvToolsExt")
    for part in (
        "thrust::unary_function",
        "cub::Int2Type",
        "PFN_",
        "CUDA has dropped",
        "-lnvToolsExt",
    ):
        assert part in said


@pytest.mark.heavy
def test_a_projects_own_atomic_add_is_the_one_that_it_calls(extbuild, tmp_path):
    kernel = """
        __global__ void before(double *x) { atomicAdd(x, 1.0); }
        static __host__ __device__ double atomicAdd(double *, double) { return 7; }
        extern "C" int answer() { return atomicAdd(static_cast<double *>(nullptr), 1.0); }"""
    assert "own atomicAdd" in built(extbuild, tmp_path, {"old.cu": kernel}, 7)


@pytest.mark.real
def test_torchs_macros_and_its_stand_ins_for_the_standard(extbuild, tmp_path):
    source = """
        #include <ATen/Dispatch.h>
        #include <c10/util/variant.h>
        extern "C" int answer() {
            c10::variant<int, float> either = 5;
            int thrown = 0;
            try { AT_INDEX_ERROR("out"); } catch (const c10::IndexError &) { thrown = 100; }
            return thrown + c10::get<int>(either) + *torch::make_unique<int>(10) +
                   c10::isIntegralType(at::kBool) + 1000 * c10::isIntegralType(at::kInt) +
                   AT_DISPATCH_ALL_TYPES_AND_HALF(at::kHalf, "n", [] { return sizeof(scalar_t); });
        }"""
    said = built(extbuild, tmp_path, {"old.cpp": "namespace torch {}\n" + source}, 1117)
    for part in ("AT_WARN", "c10::variant", "torch::make_unique", "isIntegralType"):
        assert part in said


@pytest.mark.real
def test_thcs_matrix_product_reaches_cublas(extbuild, tmp_path):
    source = """
        #include <cublas_v2.h>
        namespace at::cuda { cublasHandle_t getCurrentCUDABlasHandle(bool) { return nullptr; } }
        cublasStatus_t cublasSgemm(cublasHandle_t, cublasOperation_t ta, cublasOperation_t tb,
                                   int m, int n, int k, const float *alpha, const float *a,
                                   int lda, const float *b,
                                   int ldb, const float *beta, float *c, int ldc) {
            if (ldb < (tb ? n : k) || ldc < m)
                return CUBLAS_STATUS_INVALID_VALUE;
            for (int i = 0; i < m; i++) {
                c[i] *= *beta;
                for (int l = 0; l < k; l++)
                    c[i] += *alpha * a[ta ? i * lda + l : l * lda + i] * b[l];
            }
            return CUBLAS_STATUS_SUCCESS;
        }"""
    caller = """
        extern struct THCState *volatile state;
        extern "C" int answer() {
            float a[] = {1, 2, 3, 4}, b[] = {10, 100}, c[] = {1, 1};
            THCudaBlas_Sgemm(state, 't', 'n', 2, 1, 2, 2.f, a, 2, b, 1, 5.f, c, 1);
            return 1000 * c[0] + c[1];
        }"""
    files = {"cublas.cpp": source, "old.cpp": caller}
    more = "cuda: true, link_flags: ['-Wl,-Bsymbolic']"
    assert "THCudaBlas_Sgemm" in built(extbuild, tmp_path, files, 425_865, more)


@pytest.mark.heavy
def test_c10s_string_view(extbuild, tmp_path):
    source = 'namespace c10 {}\nextern "C" int answer() { return c10::string_view("four").size(); }'
    assert "c10::string_view" in built(extbuild, tmp_path, {"old.cpp": source}, 4)


@pytest.mark.real
@pytest.mark.parametrize("suffix", ["c", "cpp"])
def test_numpys_fields_and_names(extbuild, tmp_path, suffix):
    source = """
        #include <numpy/arrayobject.h>
        #ifdef __cplusplus
        extern "C"
        #endif
        int answer() {
            _import_array();
            return PyArray_DescrFromType(PyArray_FLOAT)->elsize +
                   10 * (NPY_IN_ARRAY == NPY_ARRAY_IN_ARRAY);
        }"""
    said = built(extbuild, tmp_path, {f"old.{suffix}": source}, 14, NUMPY)
    assert "elsize" in said
    assert "NumPy's oldest names" in said


def test_pythons_calls_and_headers(extbuild, tmp_path):
    source = """
        #include <Python.h>
        #include <longintrepr.h>
        #ifndef PyEval_CallMethod // as Python 3.13 would have it
        #error 'PyEval_CallMethod' was not declared in this scope
        #endif
        extern "C" int answer() {
            return PyLong_AsLong(PyEval_CallMethod(PyLong_FromLong(255), "__add__", "(i)", 1));
        }"""
    assert "PyEval_CallObject" in built(extbuild, tmp_path, {"old.cpp": source}, 256)


def test_two_c_files_may_define_one_variable(extbuild, tmp_path):
    files = {
        "a.c": "int shared; void set(void) { shared = 6; }",
        "b.c": "int shared; void set(void); int answer(void) { set(); return shared; }",
    }
    assert "before gcc 10" in built(extbuild, tmp_path, files, 6)


@pytest.mark.heavy
def test_what_the_newest_gcc_refuses_by_default(extbuild, tmp_path):
    prefix = kept_environment(DEV_HOME, "gxx_impl_linux-64 15.*", "sysroot_linux-64 2.28.*")
    files = {
        "a.c": "typedef int bool; int answer() { bool wide = 256; return abs(-2) + wide; }",
        "b.cpp": "template <class T> struct Unused { int f() { return this->gone; } };",
    }
    said = built(extbuild, tmp_path, files, 258, "", "--cxx", next(prefix.glob("bin/*-g++")))
    for part in ("C17", "loose C", "templates that nothing instantiates"):
        assert part in said


LATER_PYTHON = """
    import configparser
    if "imp" not in sys.modules:
        raise ModuleNotFoundError("No module named 'imp'", name="imp")
    if configparser.SafeConfigParser is not configparser.ConfigParser:
        raise AttributeError("module 'configparser' has no attribute 'SafeConfigParser'")
"""


def test_what_setup_py_imports(extbuild, tmp_path):
    body = """
    import imp, io
    parser = configparser.SafeConfigParser()
    parser.readfp(io.StringIO("[a]\\nb = 2"))
    extra["version"] = imp.load_source("about", "about.py").MAJOR + "." + parser["a"]["b"]
    assert include_paths(cuda=True) == include_paths("cuda") != include_paths(cuda=False)
    modules = [CUDAExtension("tiny", ["tiny.cpp"])]
    """
    project = setup_project(tmp_path / "tiny", LATER_PYTHON + body, {"about.py": "MAJOR = '3'"})
    result = extbuild.json(project, "--dry-run")
    assert result["version"] == "3.2"
    assert len(result["repairs"]) == 3
