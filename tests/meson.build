if get_option('tests')
  executable(
    'unit-tests',
    'fuzz/targets.c',
    'unit/support.c',
    'unit/test_base.c',
    'unit/test_format.c',
    'unit/test_gpu.c',
    'unit/test_held_paths.c',
    'unit/test_lean.c',
    'unit/test_meaning.c',
    'unit/test_plan.c',
    'unit/test_properties.c',
    'unit/test_recipe.c',
    'unit/test_recorder.c',
    'unit/test_resolve.c',
    'unit/test_run.c',
    'unit/test_schedule.c',
    'unit/test_secrets.c',
    'unit/test_solver.c',
    'unit/test_source.c',
    'unit/test_steps.c',
    'unit/test_symptoms.c',
    'unit/test_undo.c',
    c_args: '-DTEST_DATA="@0@/tests/data"'.format(meson.project_source_root()),
    dependencies: [core, dependency('cmocka')],
  )
endif

if get_option('fuzz')
  executable(
    'fuzzer', 'fuzz/fuzz.c', 'fuzz/targets.c',
    dependencies: core,
    link_args: '-fsanitize=fuzzer',
  )
endif
