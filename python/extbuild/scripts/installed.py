"""Lists the installed distributions whose versions are known."""

import json

from extbuild.installed import installed_versions

known = {name: version for name, version in installed_versions().items() if version}
print("\n@extbuild " + json.dumps(known))
