import nbformat
import pytest


@pytest.fixture
def cells_until(root, tmp_path):
    """Run a notebook's cells in this process until one defines `name`; returns what they define."""

    def run(notebook, name, **parameters):
        defined = {}
        for cell in nbformat.read(root / f"notebooks/{notebook}.ipynb", 4).cells:
            if cell.cell_type == "code":
                exec(cell.source, defined)
            if "parameters" in cell.metadata.get("tags", []):
                assert parameters.keys() <= defined.keys()
                defined |= parameters | {"output": str(tmp_path)}
            if name in defined:
                return defined
        raise LookupError(f"{notebook} never defines {name}")

    return run
