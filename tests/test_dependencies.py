import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
from packaging.utils import canonicalize_name


def test_every_library_that_the_source_imports_is_declared():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    lists = [project["dependencies"], *project["optional-dependencies"].values()]
    declared = {canonicalize_name(re.match(r"[\w-]+", line)[0]) for lines in lists for line in lines}
    graph = grimp.build_graph("fitreel", include_external_packages=True, cache_dir=None)
    imported = {name.partition(".")[0] for name in graph.modules} - {"fitreel", *sys.stdlib_module_names}
    providers = packages_distributions()
    assert "manim" in imported
    assert not {name for name in imported if declared.isdisjoint(map(canonicalize_name, providers[name]))}
