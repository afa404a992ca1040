import hashlib
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import socialsent_lib as ss
from socialsent_lib.datasets import REGISTRY, Dataset, fetch

FILES = {"data/a b.txt": b"one\r\n", "data/ዜና [1].txt": b"two\n"}
LISTING = "".join(f"{hashlib.sha256(FILES[name]).hexdigest()}  {name}\n" for name in sorted(FILES))
TOY = partial(Dataset, r"data/.*\.txt", hashlib.sha256(LISTING.encode()).hexdigest())


@pytest.fixture
def upstream(tmp_path, monkeypatch):
    monkeypatch.setenv("SOCIALSENT_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("SOCIALSENT_MIRROR", raising=False)
    (tmp_path / "up/data").mkdir(parents=True)
    for name, content in FILES.items():
        (tmp_path / "up" / name).write_bytes(content)
    return tmp_path / "up"


def held(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_from_a_repository_and_again_once_damaged(upstream, monkeypatch):
    (upstream / "other.md").write_text("not wanted")
    (upstream / "data/large.txt").write_text("over the cap" * 9)
    git = ["git", "-C", upstream, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (
        ["init"],
        ["config", "uploadpack.allowFilter", "true"],
        ["add", "."],
        ["commit", "-m", "x"],
    ):
        subprocess.run([*git, *step], check=True, capture_output=True)
    commit = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    monkeypatch.setitem(REGISTRY, "toy", TOY(upstream.as_uri(), commit, max_file_bytes=50))
    assert held(fetch("toy")) == FILES
    (fetch("toy") / "data/a b.txt").write_text("damaged")
    assert held(fetch("toy")) == FILES


def test_from_a_url_whole_or_not_at_all(upstream, tmp_path, monkeypatch):
    shutil.make_archive(tmp_path / "toy", "zip", upstream)
    whole = (tmp_path / "toy.zip").read_bytes()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/toy.zip"
        monkeypatch.setitem(
            REGISTRY, "toy", TOY(url=url, url_sha256=hashlib.sha256(whole).hexdigest())
        )
        (tmp_path / "toy.zip").write_bytes(whole[:-20])
        with pytest.raises(ss.InputError, match=r"incomplete.*Fetch the files.*toy\.zip.*cache"):
            fetch("toy")
        assert not held(tmp_path / "cache")
        (tmp_path / "toy.zip").write_bytes(whole)
        assert held(fetch("toy")) == FILES
        server.shutdown()
    assert held(fetch("toy")) == FILES  # from the cache


def test_a_mirror_is_checked_too(upstream, tmp_path, monkeypatch):
    monkeypatch.setenv("SOCIALSENT_MIRROR", str(tmp_path))
    monkeypatch.setitem(REGISTRY, "toy", TOY(url="unused"))
    (upstream / "extra").touch()
    shutil.make_archive(tmp_path / "toy", "xztar", upstream)
    with pytest.raises(ss.InputError, match="digest"):
        fetch("toy")
    (upstream / "extra").unlink()
    shutil.make_archive(tmp_path / "toy", "xztar", upstream)
    assert held(fetch("toy")) == FILES


def test_stray_files_are_ignored_and_kept(upstream, tmp_path, monkeypatch):
    monkeypatch.setenv("SOCIALSENT_MIRROR", str(tmp_path))
    monkeypatch.setitem(REGISTRY, "toy", TOY(url="unused"))
    shutil.make_archive(tmp_path / "toy", "xztar", upstream)
    folder, strays = fetch("toy"), {".DS_Store": b"?", "data/my notes.txt": b"mine"}
    for name, content in strays.items():
        (folder / name).write_bytes(content)
    (folder / "data/a b.txt").unlink()
    assert held(fetch("toy")) == FILES | strays
    (tmp_path / "toy.tar.xz").unlink()  # so that a second fetch would fail
    assert held(fetch("toy")) == FILES | strays


def test_files_put_in_the_cache_by_hand_are_used(upstream, tmp_path, monkeypatch):
    monkeypatch.setenv("SOCIALSENT_MIRROR", str(tmp_path))
    monkeypatch.setitem(REGISTRY, "toy", TOY(url="unused"))
    (upstream / "data/._a b.txt").touch()
    shutil.copytree(upstream, tmp_path / "cache/toy")
    assert held(fetch("toy")) == held(upstream)


def test_each_data_set_is_described(root):
    described = (root / "data/README.md").read_text("utf-8")
    assert [name for name in REGISTRY if f"`{name}`" not in described] == []
