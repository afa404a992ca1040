import ast
import graphlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv

import pytest
import yaml

LAYERS = [
    ("messages", "machine", "storage", "result_files", "executors", "fonts"),
    ("languages", "seeds", "datasets", "reading", "seed_files"),
    ("corpus",),
    ("space",),
    ("methods",),
    ("lexicon",),
    ("analysis", "groups"),
    ("api",),
    ("plots", "report", "transformer", "cli"),
]


def test_imports_point_one_way(root):
    layer = {part: at for at, parts in enumerate(LAYERS) for part in parts}
    for path in (root / "socialsent_lib").rglob("*.py"):
        own = path.relative_to(root).parts[1].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("socialsent_lib."):
                assert layer[node.module.split(".")[1]] <= layer[own], path


def test_no_modules_import_each_other_in_a_circle(root):
    """Imports inside functions, and those for type checkers, count too."""
    modules = {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (root / "socialsent_lib").rglob("*.py")
    }
    imports = {name: set() for name in modules}
    for name, path in modules.items():
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imports[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                inner = (f"{node.module}.{alias.name}" for alias in node.names)
                imports[name] |= {part if part in modules else node.module for part in inner}
    graphlib.TopologicalSorter(imports).prepare()


def test_environment_yml_is_in_step_with_pyproject(root):
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    extras = [
        line
        for name, extra in project["optional-dependencies"].items()
        for line in extra
        if name != "pretrained" and not line.startswith("socialsent[")
    ]
    *conda, pip = yaml.safe_load((root / "environment.yml").read_text())["dependencies"]
    listed = {line.replace("-base", "") for line in conda + pip["pip"]} - {
        "python=3.11",
        "pip",
        "-e .",
    }
    assert listed == {line.partition(";")[0] for line in project["dependencies"] + extras}


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("route", ["wheel", "git"])
def test_installed_outside_the_checkout(route, root, reviews_file, tmp_path):
    def run(*line, **options):
        done = subprocess.run(
            line, capture_output=True, text=True, cwd=tmp_path, check=False, **options
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    source, home = tmp_path / "source", tmp_path / "env"
    shutil.copytree(
        root / "socialsent_lib",
        source / "socialsent_lib",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(root / name, source)
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "-m", "x"]):
        run(*git, *step)
    target, pip = f"git+{source.as_uri()}", [sys.executable, "-m", "pip"]
    if route == "wheel":
        run(*pip, "wheel", "--no-deps", source)
        target = next(tmp_path.glob("*.whl"))
    venv.create(home)
    python = home / "bin/python"
    packages = home / f"lib/python{sysconfig.get_python_version()}/site-packages"
    # The wheel brings its own dependencies; to save time, the other route borrows ours.
    run(
        *pip,
        "--python",
        python,
        "install",
        "--no-compile",
        target,
        *["--no-deps"] * (route == "git"),
    )
    if route == "git":
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    # Root ignores permissions, so a file in the place of each cache makes the folders unwritable.
    for module in (packages / "socialsent_lib").rglob("__init__.py"):
        (module.parent / "__pycache__").touch()
    (tmp_path / "blocked").touch()
    cache = tmp_path / ("blocked/cache" if route == "git" else "cache")
    environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
    summary = run(home / "bin/socialsent", "induce", reviews_file, "-o", "l.csv", env=environment)
    assert re.search("Most negative: .*dreary", summary)
    script = "import socialsent_lib as s, sys; print(s.__file__); "
    script += "s.write_report(s.induce(sys.argv[1]), 'r.html')"
    assert run(python, "-c", script, reviews_file, env=environment).startswith(str(packages))
