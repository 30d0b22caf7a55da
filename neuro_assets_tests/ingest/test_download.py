import gzip
import hashlib
import io
import os
import random
import shutil
import subprocess
import sys
import tarfile
import threading
import zipfile

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuro_assets.catalog.hosts import mirrored
from neuro_assets.catalog.sources import Source
from neuro_assets.catalog.spec import validate
from neuro_assets.errors import InputError, MissingFile
from neuro_assets.ingest import archives, download, transfer
from neuro_assets.ingest.download import fetch, read_record, revalidate
from neuro_assets_tests.loopback import LFS_POINTER, VERIFICATION_PAGE, Mirror, tarball

TABLE = b"gene\tS1\n" + random.Random(0).randbytes(100_000).hex().encode()
DIGEST = hashlib.sha256(TABLE).hexdigest()


@pytest.fixture(autouse=True)
def mirror(monkeypatch):
    monkeypatch.setattr(transfer, "BACKOFF_SECONDS", 0)
    with Mirror() as server:
        monkeypatch.setenv("NEURO_ASSETS_MIRROR", server.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield server


@pytest.fixture
def source(tmp_path):
    def build(path="a/table.tsv", host="xena", raw="raw", **fields):
        return validate(Source, {"path": path, "host": host, **fields}, tmp_path / "spec.yaml", tmp_path / raw)

    return build


def test_a_download_is_recorded_under_its_public_address_and_made_once(mirror, source):
    table, seen = source(sha256=DIGEST.upper(), expect="gene\t"), []
    mirror.publish(table, TABLE)
    fetch(table, offline=False, progress=lambda *step: seen.append(step))
    fetch(source(), offline=False)
    record = read_record(table)
    assert table.location.read_bytes() == TABLE
    assert record.address == "https://gdc-hub.s3.us-east-1.amazonaws.com/download/a/table.tsv"
    assert (record.sha256, record.size, record.from_mirror, record.by_hand) == (DIGEST, len(TABLE), True, False)
    assert seen[-1] == ("table.tsv", len(TABLE), len(TABLE))
    assert len(mirror.requests) == 1


def test_passing_faults_are_retried_and_a_broken_transfer_is_resumed(mirror, source):
    mirror.publish(source(), TABLE, 503, 429, *["drop"] * 6)
    fetch(source(), offline=False)
    assert source().location.read_bytes() == TABLE
    assert mirror.requests[3][1]["Range"] == f"bytes={len(TABLE) // 2}-"


def test_waits_double_and_follow_retry_after(mirror, source, monkeypatch):
    waits = []
    monkeypatch.setattr(transfer, "BACKOFF_SECONDS", 1)
    monkeypatch.setattr("tenacity.nap.time.sleep", waits.append)
    mirror.publish(source(), TABLE, 503, 503, lambda handler: handler.answer(429, b"", {"Retry-After": "30"}))
    fetch(source(), offline=False)
    assert waits == [1, 2, 30]


@pytest.mark.parametrize(("second", "resumed"), [(TABLE, True), (TABLE[::-1], False)], ids=["same", "changed"])
def test_a_later_run_continues_only_the_same_version(mirror, source, second, resumed):
    mirror.publish(source(), TABLE, "drop", *[500] * 5)
    with pytest.raises(MissingFile, match="500"):
        fetch(source(), offline=False)
    assert not source().location.exists()
    mirror.publish(source(), second)
    seen = []
    fetch(source(), offline=False, progress=lambda _, done, total: seen.append(done))
    assert source().location.read_bytes() == second
    assert (seen[0] > len(TABLE) // 2) == resumed


def test_a_server_without_validators_starts_again(mirror, source):
    mirror.validators = False
    mirror.publish(source(), TABLE, "drop")
    fetch(source(), offline=False)
    assert source().location.read_bytes() == TABLE
    assert not revalidate(source())


def test_a_stalled_answer_times_out_and_is_tried_again(mirror, source, monkeypatch):
    monkeypatch.setattr(transfer, "TIMEOUT", httpx.Timeout(1))
    released = threading.Event()
    mirror.publish(source(), TABLE, lambda _: released.wait(30))
    fetch(source(), offline=False)
    released.set()
    assert source().location.read_bytes() == TABLE


@pytest.mark.parametrize(("name", "kept"), [("t.tsv", TABLE), ("t.tsv.gz", gzip.compress(TABLE, mtime=0))], ids=len)
def test_redirects_are_followed_and_only_a_transport_encoding_is_undone(mirror, source, name, kept):
    mirror.publish(source(name), b"", lambda handler: handler.answer(302, b"", {"Location": "/moved"}))
    packed = gzip.compress(TABLE, mtime=0)
    mirror.faults["moved"] = [lambda handler: handler.answer(200, packed, {"Content-Encoding": "gzip"})]
    fetch(source(name), offline=False)
    assert source(name).location.read_bytes() == kept


@pytest.mark.parametrize(("host", "requests"), [("geo", 4), ("xena", 1)])
def test_only_geo_is_asked_again_after_404(mirror, source, host, requests):
    with pytest.raises(MissingFile, match="404"):
        fetch(source(host=host), offline=False)
    assert len(mirror.requests) == requests


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def linking_tar():
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as tar:
        link = tarfile.TarInfo("s/link")
        link.type, link.linkname = tarfile.SYMTYPE, "../.."
        tar.addfile(link)
    return buffer.getvalue()


REFUSALS = {
    "web page": ({}, VERIFICATION_PAGE),
    "web page, probably": ({"unwrap": True, "expect": "MIMAT"}, VERIFICATION_PAGE),
    "LFS pointer": ({}, LFS_POINTER),
    "empty": ({}, b""),
    "not the expected": ({"sha256": "0" * 64}, TABLE),
    "expected 'ID_REF', and starts 'gene": ({"expect": "ID_REF"}, TABLE),
    "whole gzip": ({"path": "t.gz"}, gzip.compress(TABLE)[:-100]),
    "whole xlsx": ({"path": "t.xlsx"}, zipped({"a": TABLE})[:-100]),
    "whole tar or zip": ({"path": "t.tar", "member": "."}, gzip.decompress(tarball({"a": TABLE}))[:5000]),
    "'../out' would leave": ({"path": "t.tar.gz", "member": "s"}, tarball({"s/a": b"1", "../out": b"2"})),
    "'s/../../out' would leave": ({"path": "t.zip", "member": "s"}, zipped({"s/../../out": b"2"})),
    "is a link": ({"path": "t.tar", "member": "s"}, linking_tar()),
}


@pytest.mark.parametrize("reason", REFUSALS)
def test_what_is_not_the_file_is_refused_and_leaves_nothing(mirror, source, reason):
    fields, content = REFUSALS[reason]
    wanted = source(**fields)
    mirror.publish(wanted, content)
    with pytest.raises(MissingFile) as error:
        fetch(wanted, offline=False)
    assert reason in str(error.value)
    assert f"save {wanted.address} as {wanted.download}" in str(error.value)
    assert {path.suffix for path in wanted.download.parent.iterdir()} <= {".lock"}


def test_size_limits(mirror, source, monkeypatch):
    monkeypatch.setattr(transfer, "MAX_BYTES", 1000)
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1000)
    for wanted, content in [(source(), TABLE), (source("t.tgz", member="."), tarball({"a": bytes(2000)}))]:
        mirror.publish(wanted, content)
        with pytest.raises(MissingFile, match="GB"):
            fetch(wanted, offline=False)


def test_offline_asks_nothing_and_a_placed_file_is_used_and_never_replaced(mirror, source):
    mirror.publish(source(), TABLE)
    with pytest.raises(MissingFile, match="offline"):
        fetch(source(), offline=True)
    source().download.write_bytes(VERIFICATION_PAGE)
    with pytest.raises(MissingFile, match="cannot be used: it is a web page"):
        fetch(source(), offline=True)
    source().download.write_bytes(b"gene\tmine\n")
    fetch(source(sha256=DIGEST), offline=False)
    assert not revalidate(source())
    assert source().location.read_bytes() == b"gene\tmine\n"
    assert read_record(source()).by_hand
    assert not mirror.requests


def test_a_new_pin_is_downloaded(mirror, source):
    mirror.publish(source(), TABLE, b"old")
    fetch(source(), offline=False)
    fetch(source(sha256=DIGEST), offline=False)
    assert source().location.read_bytes() == TABLE


@pytest.mark.parametrize("pack", [tarball, zipped])
def test_members_share_one_download_and_a_wrong_one_lists_the_others(mirror, source, pack):
    folder, file = source("s.bin", member="s"), source("s.bin", member="s/a.txt")
    mirror.publish(folder, pack({"s/a.txt": b"1", "s/._a.txt": b"x", "s/lists/b.txt": b"2"}))
    fetch(folder, offline=False)
    fetch(file, offline=False)
    assert file.location == folder.location / "a.txt"
    assert file.location.read_bytes() == b"1"
    with pytest.raises(InputError, match=r"holds: s/a.txt, s/lists/b.txt$"):
        fetch(source("s.bin", member="s/c.txt"), offline=False)
    folder.download.write_bytes(pack({"s/a.txt": b"placed"}))
    fetch(file, offline=True)
    folder.download.unlink()
    fetch(file, offline=True)
    assert file.location.read_bytes() == b"placed"
    assert len(mirror.requests) == 1


@pytest.mark.parametrize("served", [b">a MIMAT1 x&y\nUGA\n", b"<p>&gt;a MIMAT1 x&amp;y<br>UGA<br></p>"])
def test_mirbase_text_is_the_same_wrapped_or_not(mirror, source, served):
    mature = source("mature.fa", "mirbase", unwrap=True, expect="MIMAT")
    mirror.publish(mature, served)
    fetch(mature, offline=False)
    assert mature.location.read_bytes() == b">a MIMAT1 x&y\nUGA\n"


def test_a_refresh_replaces_only_with_a_good_new_copy(mirror, source, caplog):
    study = source("s.tar.gz", member="s/a")
    mirror.publish(study, tarball({"s/a": b"1"}))
    fetch(study, offline=False)
    assert not revalidate(study)
    assert mirror.requests[-1][1]["If-None-Match"]
    for fault in (404, VERIFICATION_PAGE, tarball({"s/renamed": b"2"}), tarball({"s/a": b"2", "../out": b""})):
        mirror.publish(study, tarball({"s/a": b"3"}), fault)
        assert not revalidate(study)
        fetch(study, offline=True)
        assert study.location.read_bytes() == b"1"
    assert caplog.text.count("Keeping the last copy") == 4
    assert revalidate(study)
    assert study.location.read_bytes() == b"3"


def test_a_copied_workspace_still_refreshes(mirror, source, tmp_path):
    mirror.publish(source(), TABLE, b"old")
    fetch(source(), offline=False)
    shutil.copytree(tmp_path / "raw", tmp_path / "copy")
    os.utime(source(raw="copy").download, (1, 1))
    assert revalidate(source(raw="copy"))


def test_a_closed_port_is_tried_once(source, monkeypatch):
    with Mirror() as gone:
        monkeypatch.setenv("NEURO_ASSETS_MIRROR", gone.url)
    monkeypatch.setattr("tenacity.nap.time.sleep", pytest.fail)
    with pytest.raises(MissingFile, match="cannot be reached"):
        fetch(source(), offline=False)


def test_a_silent_network_is_waited_for_a_few_times_not_once_per_file(source, monkeypatch):
    tried = []

    def time_out(_, request):
        tried.append(request.url.path)
        raise httpx.ConnectTimeout("timed out")

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", time_out)
    hosts = ("geo", "xena", "string", "hgnc", "ucsc")
    monkeypatch.setenv(
        "NEURO_ASSETS_MIRROR", " ".join(f"{h}=http://127.0.0.1:{i + 1}/{h}" for i, h in enumerate(hosts))
    )
    for host in hosts:
        for name in "ab":
            with pytest.raises(MissingFile, match="cannot be reached"):
                fetch(source(name, host), offline=False)
    assert tried == ["/geo/a", "/xena/a", "/string/a"]
    monkeypatch.setattr(download, "SILENCE_SECONDS", 0)
    with pytest.raises(MissingFile):
        fetch(source("a", "geo"), offline=False)
    assert len(tried) == 4


def test_a_server_that_connects_but_never_answers_is_given_up_for_all_its_files(mirror, source, monkeypatch):
    monkeypatch.setattr(transfer, "TIMEOUT", httpx.Timeout(0.1, connect=30))
    released = threading.Event()
    mirror.publish(source("a"), TABLE, *[lambda _: released.wait(30)] * 9)
    mirror.publish(source("b"), TABLE)
    for name in "ab":
        with pytest.raises(MissingFile, match="cannot be reached"):
            fetch(source(name), offline=False)
    released.set()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"path": "https://me:secret@lab.test/a.tsv", "host": ""}, "no login"),
        ({"host": "goe"}, "not a known host"),
        ({"member": "../a"}, "inside the archive"),
        ({"host": "", "member": "a"}, "for downloads"),
        ({"unwrap": True}, "needs `expect`"),
    ],
)
def test_invalid_sources(source, fields, cause):
    with pytest.raises(InputError, match=cause) as error:
        source(**fields)
    assert "secret" not in str(error.value)


def test_two_processes_make_one_download(mirror, source, tmp_path):
    mirror.publish(source(), TABLE, lambda handler: (threading.Event().wait(1), handler.answer(200, TABLE)))
    code = (
        "from neuro_assets.ingest.download import Source, fetch;"
        "fetch(Source(host='xena', path='a/table.tsv'), offline=False)"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    workers = [subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, env=environment) for _ in range(2)]
    assert [worker.wait() for worker in workers] == [0, 0]
    assert source(raw=".").location.read_bytes() == TABLE
    assert len(mirror.requests) == 1


def test_a_local_file_is_only_looked_for(source):
    with pytest.raises(MissingFile, match=r"mine\.tsv does not exist"):
        fetch(source("mine.tsv", host=""), offline=False)
    assert not revalidate(source("mine.tsv", host=""))


def test_a_variable_is_read_from_the_working_directory_and_named_when_unset(source, tmp_path, monkeypatch):
    with pytest.raises(MissingFile, match="Set the environment variable LAB_FILES"):
        fetch(source("$LAB_FILES/a.tsv", host=""), offline=True)
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setenv("LAB_FILES", "files")
    assert source("$LAB_FILES/a.tsv", host="").location == tmp_path / "here" / "files" / "a.tsv"


@pytest.mark.parametrize(("revision", "requests"), [("81ded07f98", 1), ("main", 2)])
def test_a_file_at_a_commit_is_not_asked_for_again(mirror, source, revision, requests):
    table = source(f"lab/tables/{revision}/a.tsv", "github")
    mirror.publish(table, TABLE)
    fetch(table, offline=False)
    assert not revalidate(table)
    assert len(mirror.requests) == requests


def test_mirror_entries(monkeypatch):
    monkeypatch.setenv("NEURO_ASSETS_MIRROR", "http://all.test/m/, geo=http://geo.test")
    assert mirrored("geo", "https://ftp.ncbi.nlm.nih.gov/geo/series/a") == "http://geo.test/series/a"
    assert mirrored("", "https://lab.test/a?b=1") == "http://all.test/m/lab.test/a?b=1"
    monkeypatch.setenv("NEURO_ASSETS_MIRROR", "goe=http://geo.test")
    with pytest.raises(InputError, match="The hosts are"):
        mirrored("geo", "https://ftp.ncbi.nlm.nih.gov/geo/a")


@given(st.lists(st.sampled_from(["..", "/", "%2e%2e", "%2F", "\\", "a", "?q=1", ":", " "]), min_size=1).map("".join))
def test_any_address_is_kept_inside_the_downloads_folder(path):
    wanted = Source(host="geo", path=path)
    assert wanted.location.resolve().is_relative_to(wanted.downloads.resolve() / "geo")


def test_addresses_that_differ_only_in_their_query_are_kept_apart(source):
    assert source("get?id=1", save_as="t.gmt").location != source("get?id=2", save_as="t.gmt").location
