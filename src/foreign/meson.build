sources += files(
  'backend.c',
  'backend_request.c',
  'command.c',
  'copy.c',
  'cuda_home.c',
  'cuda_view.c',
  'derive.c',
  'jit_inputs.c',
  'mending.c',
  'setting.c',
  'stand_in.c',
  'tree_map.c',
)
