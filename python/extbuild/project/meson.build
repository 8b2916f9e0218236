python_modules += {'extbuild/project': files(
  '__init__.py',
  'channel.py',
  'commands.py',
  'gpu.py',
  'inputs.py',
  'module.py',
  'needs.py',
  'nvml.py',
  'predict.py',
  'repeats.py',
  'setuptools.py',
  'stock.py',
)}
