import pytest

from socialsent_lib.reading.sources import Reader


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True, parents=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture(scope="session")
def texts_of():
    def read(source, **options):
        return [text for batch in Reader(**options).batches(source) for text in batch.documents]

    return read
