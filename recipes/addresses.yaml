# Names that stand for a project's own address. They are never looked up on the package index,
# where the same name may belong to something unrelated.
addresses:
  - name: apex
    git: https://github.com/NVIDIA/apex
