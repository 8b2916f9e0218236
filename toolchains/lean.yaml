# The fast path drops each library declaration that a file cannot reach. docs/performance.md has
# the rules; these are the facts about compilers and libraries that it needs.
lean_settings:
  # Names that a compiler uses without their being written: in range-for, structured bindings,
  # <=>, typeid, new, coroutines, and the host code that nvcc generates.
  implied: [std, __cxxabiv1, initializer_list, begin, end, get, tuple_size, tuple_element, type, value,
            strong_ordering, weak_ordering, partial_ordering, less, greater, equivalent, unordered,
            type_info, bad_cast, bad_typeid, bad_alloc, bad_array_new_length, align_val_t, nothrow_t,
            destroying_delete_t, nullptr_t, size_t, __impl, coroutine_traits, coroutine_handle,
            atexit, exit]
  # nvcc's generated code needs the first of these. The others instantiate kernels in functions
  # that nobody calls, and the set of kernels must not change.
  whole: ["*/crt/*", "*/cuda_runtime*.h", "*/cuda_device_runtime_api.h", "*/device_launch_parameters.h",
          "*/vector_types.h", "*/cub/*", "*/thrust/system/cuda/*", "*.cuh"]
  # Their constants are __device__ variables in the device pass only, and the host pass registers them.
  with_device_variables: ["*/cuda/std/*", "*/cuda/__*", "*/thrust/*"]
  # An overload, by its first parameter, that stays only if something else uses that type. This one
  # is many files' only way to IValue, a quarter of their time; a call that needs it falls back.
  optional_overloads: {device_of: ITensorListRef}
  # Classes whose constructors and operator() stay only if the project names them or a class
  # derives from them, for the same reason. torch::empty reaches this one only to destroy it.
  seldom_made: [Node]
  # Compilers spend a fifth of their time on memory. These trade some of it for speed and leave
  # the output as it is: huge pages for malloc, and no garbage collection in gcc's first gigabyte.
  env: {GLIBC_TUNABLES: "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864"}
  gcc_flags: [--param=ggc-min-heapsize=1048576]
  # What a file is taken to need until its own peak is known.
  megabytes: 1300
  exact_megabytes: 3300
