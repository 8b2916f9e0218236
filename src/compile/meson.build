sources += files(
  'both_ways.c',
  'bundle.c',
  'compilation.c',
  'compile.c',
  'host_file.c',
  'kernel_file.c',
  'policy.c',
  'preprocess.c',
  'record.c',
  'rewrite.c',
  'slurm.c',
  'workers.c',
)
