sources += files(
  'capture.c',
  'command.c',
  'cuda_home.c',
  'cuda_view.c',
  'derive.c',
  'setting.c',
  'stand_in.c',
)
