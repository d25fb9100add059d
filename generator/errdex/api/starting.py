"""`init` and `import`: the ways into errdex."""

from errdex.adopt import Adoption
from errdex.adopt import adopt as import_module
from errdex.scaffold import init

__all__ = ["Adoption", "import_module", "init"]
