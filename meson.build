project(
  'extbuild', 'c',
  version: '0.1.0',
  meson_version: '>=0.56',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DEXTBUILD_VERSION="@0@"'.format(meson.project_version()),
  '-Wshadow', '-Wconversion', '-Wstrict-prototypes', '-Wmissing-prototypes',
  '-Wno-missing-field-initializers',
  language: 'c',
)

if get_option('b_sanitize') != 'none'
  add_project_arguments('-fno-sanitize-recover=all', language: 'c')
endif

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', '-DEXTBUILD_FUZZ', language: 'c')
endif

libraries = [meson.get_compiler('c').find_library('dl', required: false)]
lacking_on_debian = []
lacking_on_red_hat = []
foreach name, packages : {
  'yaml-0.1': ['libyaml-dev', 'libyaml-devel'],
  'libcurl': ['libcurl4-openssl-dev', 'libcurl-devel'],
  'libarchive': ['libarchive-dev', 'libarchive-devel'],
  'libcrypto': ['libssl-dev', 'openssl-devel'],
  'jansson': ['libjansson-dev', 'jansson-devel'],
  'libelf': ['libelf-dev', 'elfutils-libelf-devel'],
}
  library = dependency(name, method: 'pkg-config', include_type: 'system', required: false)
  libraries += library
  if not library.found()
    lacking_on_debian += packages[0]
    lacking_on_red_hat += packages[1]
  endif
endforeach
if lacking_on_debian.length() > 0
  error('''extbuild needs development packages that pkg-config does not find. Install them:
  Debian, Ubuntu:  apt install pkg-config @0@
  Fedora, RHEL:    dnf install pkgconf @1@
or take the released wheel, which needs none.'''.format(
    ' '.join(lacking_on_debian), ' '.join(lacking_on_red_hat),
  ))
endif

embedded = custom_target(
  'embedded',
  input: files(
    'build.ninja.in',
    'recipes/addresses.yaml',
    'recipes/deepspeed.yaml',
    'src/python/capture.py',
    'src/python/conda.py',
    'src/python/distributions.py',
    'src/python/extbuild_project.py',
    'src/python/installed.py',
    'src/python/jit_lock.py',
    'src/python/own_build.py',
    'src/python/pip_settings.py',
    'src/python/probe.py',
    'src/python/switches.py',
    'src/python/trial.py',
    'toolchains/architectures.yaml',
    'toolchains/canary/canary.cpp',
    'toolchains/canary/canary.cu',
    'toolchains/compilers.yaml',
    'toolchains/cpu.yaml',
    'toolchains/cuda.yaml',
    'toolchains/diagnosis.yaml',
    'toolchains/downloads.yaml',
    'toolchains/errors.yaml',
    'toolchains/flags.yaml',
    'toolchains/known-bad.yaml',
    'toolchains/lean.yaml',
    'toolchains/pip-errors.yaml',
    'toolchains/places.yaml',
    'toolchains/repairs-cuda.yaml',
    'toolchains/repairs-includes.yaml',
    'toolchains/repairs-torch.yaml',
    'toolchains/setup-helpers.yaml',
    'toolchains/tracebacks.yaml',
  ),
  output: 'embedded.c',
  command: [find_program('scripts/embed'), meson.project_source_root(), '@INPUT@'],
  capture: true,
)

sources = files(
  'src/base/arena.c',
  'src/base/diag.c',
  'src/base/map.c',
  'src/base/path.c',
  'src/base/shell.c',
  'src/base/str.c',
  'src/base/suggest.c',
  'src/base/version.c',
  'src/cache/entry.c',
  'src/cache/key.c',
  'src/cache/prune.c',
  'src/cache/team.c',
  'src/cache/tree.c',
  'src/cache/wheels.c',
  'src/cli/build.c',
  'src/cli/cache.c',
  'src/cli/canary.c',
  'src/cli/checkup.c',
  'src/cli/configure.c',
  'src/cli/console.c',
  'src/cli/deliver.c',
  'src/cli/doctor.c',
  'src/cli/explain.c',
  'src/cli/features.c',
  'src/cli/import.c',
  'src/cli/inputs.c',
  'src/cli/list.c',
  'src/cli/locking.c',
  'src/cli/make.c',
  'src/cli/mending.c',
  'src/cli/obtain.c',
  'src/cli/options.c',
  'src/cli/own.c',
  'src/cli/planning.c',
  'src/cli/project.c',
  'src/cli/rebuild.c',
  'src/cli/report.c',
  'src/cli/reuse.c',
  'src/cli/run.c',
  'src/cli/targets.c',
  'src/cli/timing.c',
  'src/cli/toolchain.c',
  'src/cli/workers.c',
  'src/diagnose/device.c',
  'src/diagnose/distribution.c',
  'src/diagnose/examine.c',
  'src/diagnose/explain.c',
  'src/diagnose/linking.c',
  'src/diagnose/paste.c',
  'src/diagnose/remedy.c',
  'src/format/elf.c',
  'src/format/fatbin.c',
  'src/format/json.c',
  'src/format/log.c',
  'src/format/node.c',
  'src/format/schema.c',
  'src/format/sha256.c',
  'src/format/yaml.c',
  'src/jit/cuda_home.c',
  'src/jit/setting.c',
  'src/jit/stand_in.c',
  'src/jit/tools.c',
  'src/lean/head.c',
  'src/lean/lean.c',
  'src/lean/outline.c',
  'src/lean/reach.c',
  'src/lean/scopes.c',
  'src/lean/signatures.c',
  'src/lean/tokens.c',
  'src/lean/uses.c',
  'src/os/archives.c',
  'src/os/assets.c',
  'src/os/demangle.c',
  'src/os/document.c',
  'src/os/fs.c',
  'src/os/http.c',
  'src/os/limits.c',
  'src/os/mirror.c',
  'src/os/packages.c',
  'src/os/process.c',
  'src/os/python.c',
  'src/os/usage.c',
  'src/plan/emit.c',
  'src/plan/flags.c',
  'src/plan/link.c',
  'src/plan/places.c',
  'src/plan/plan.c',
  'src/plan/reconcile.c',
  'src/plan/repairs.c',
  'src/probe/banners.c',
  'src/probe/compilers.c',
  'src/probe/driver.c',
  'src/probe/facts.c',
  'src/probe/probe.c',
  'src/probe/recall.c',
  'src/probe/toolkits.c',
  'src/provision/conda.c',
  'src/provision/redist.c',
  'src/provision/store.c',
  'src/recipe/cuda_view.c',
  'src/recipe/derive.c',
  'src/recipe/lock.c',
  'src/recipe/outline.c',
  'src/recipe/recipe.c',
  'src/recipe/select.c',
  'src/recipe/tree.c',
  'src/recipe/variables.c',
  'src/resolve/arch.c',
  'src/resolve/cpu.c',
  'src/resolve/limits.c',
  'src/resolve/offers.c',
  'src/resolve/reasons.c',
  'src/resolve/resolve.c',
  'src/resolve/rules.c',
  'src/resolve/search.c',
  'src/resolve/symptoms.c',
  'src/run/budget.c',
  'src/run/bundle.c',
  'src/run/compile.c',
  'src/run/depfile.c',
  'src/run/edge.c',
  'src/run/embed.c',
  'src/run/includes.c',
  'src/run/ninja.c',
  'src/run/preflight.c',
  'src/run/record.c',
  'src/run/slurm.c',
  'src/run/supplies.c',
  'src/run/twins.c',
  'src/source/archive.c',
  'src/source/git.c',
  'src/source/index.c',
  'src/source/listing.c',
  'src/source/requirement.c',
  'src/source/target.c',
  'src/verify/files.c',
  'src/verify/kernels.c',
  'src/verify/links.c',
  'src/verify/loader.c',
  'src/verify/trials.c',
  'src/wheel/editable.c',
  'src/wheel/install.c',
  'src/wheel/journal.c',
  'src/wheel/stage.c',
)

headers = include_directories('src')
core = declare_dependency(
  link_with: static_library('core', sources, embedded, include_directories: headers, dependencies: libraries),
  include_directories: headers,
  dependencies: libraries,
)

# An RPATH outranks LD_LIBRARY_PATH, whose old libraries doctor has to survive in order to name them.
own_libraries = dependency('libarchive').get_variable(pkgconfig: 'libdir')
program = executable(
  'extbuild', 'src/cli/main.c',
  dependencies: core,
  link_args: '-Wl,--disable-new-dtags',
  build_rpath: own_libraries,
  install_rpath: own_libraries,
  install: true,
)

# A wheel's data lands in the environment's prefix, not in its share folder.
share = get_option('wheel') ? get_option('datadir') / 'share' : get_option('datadir')
custom_target(
  'manpage',
  output: 'extbuild.1',
  command: [find_program('scripts/manpage'), program],
  capture: true,
  install: true,
  install_dir: share / 'man/man1',
)
install_data('share/extbuild.bash', rename: 'extbuild', install_dir: share / 'bash-completion/completions')
install_data('share/extbuild.zsh', rename: '_extbuild', install_dir: share / 'zsh/site-functions')
install_data('LICENSE', 'NOTICE', install_dir: share / 'doc/extbuild')

if get_option('wheel')
  import('python').find_installation().install_sources(
    'python/extbuild/__init__.py',
    'python/extbuild/backend.py',
    'python/extbuild/metadata.py',
    'python/extbuild/target.py',
    subdir: 'extbuild',
  )
endif

if get_option('tests')
  executable(
    'unit-tests',
    'tests/fuzz/targets.c',
    'tests/unit/support.c',
    'tests/unit/test_base.c',
    'tests/unit/test_format.c',
    'tests/unit/test_lean.c',
    'tests/unit/test_plan.c',
    'tests/unit/test_properties.c',
    'tests/unit/test_recipe.c',
    'tests/unit/test_resolve.c',
    'tests/unit/test_run.c',
    'tests/unit/test_solver.c',
    'tests/unit/test_source.c',
    'tests/unit/test_symptoms.c',
    c_args: '-DTEST_DATA="@0@/tests/data"'.format(meson.project_source_root()),
    dependencies: [core, dependency('cmocka')],
  )
endif

if get_option('fuzz')
  executable(
    'fuzzer', 'tests/fuzz/fuzz.c', 'tests/fuzz/targets.c',
    dependencies: core,
    link_args: '-fsanitize=fuzzer',
  )
endif
