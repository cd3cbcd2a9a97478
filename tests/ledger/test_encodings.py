import bz2
import gzip
import io
import random
import tarfile
import zipfile

import pytest
from ledger.reading import ledger_of, refusal, skipped_lines


def table(names):
    return "id,name\n" + "".join(f"{n},{name}\n" for n, name in enumerate(names))


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_with_and_without_a_mark(mark, encoding):
    ledger = ledger_of((mark + table(["서울 😀"])).encode(encoding))
    assert list(ledger) == [{"id": "0", "name": "서울 😀"}]
    assert len(ledger.guesses) == (encoding != "utf-8")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["5 €", "“so”"]),
        ("cp1252", ["Müller", "Größe", "Gebühr 5 €"]),
        ("cp1250", ["Michał Wałęsa", "Łódź"]),
        ("cp1250", ["Dvořák", "Plzeň", "Děčín"]),
        ("cp1254", ["Yılmaz Çarşı", "İstanbul"]),
        ("cp1251", ["Иван Петров", "Москва"]),
        ("cp1253", ["Αθήνα", "Καλημέρα σας"]),
        ("cp932", ["東京都", "ありがとう"]),
        ("cp949", ["서울특별시", "김민준"]),
        ("gb18030", ["支付宝", "交易时间"]),
        ("cp950", ["臺北市政府", "交易時間"]),
        ("cp874", ["กรุงเทพมหานครเป็นเมืองหลวงของประเทศไทย", "สวัสดีครับยินดีต้อนรับ"]),
    ],
)
def test_code_pages_are_told_from_a_few_words(encoding, names):
    ledger = ledger_of(table(names).rstrip().encode(encoding))
    assert [row["name"] for row in ledger] == names
    assert "(--encoding)" in ledger.guesses[0]


def test_a_code_page_that_shows_late():
    names = ["x" * 2000] * 600 + ["Café Noir"]
    assert list(ledger_of(table(names).encode("cp1252")))[-1]["name"] == "Café Noir"


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [("a.csv", "1,é\n", b"2,\xff\n"), ("a.jsonl", '{"a": "é"}\n', b'{"a": "\xff"}\n')],
)
def test_a_bad_byte_among_utf8_breaks_only_its_line(name, good, bad):
    data = good.encode() * 300 + bad + good.encode() * 50
    assert refusal("bad-encoding", data, name).startswith(f"{name}:301: not valid utf-8")
    ledger = ledger_of(data, name, skip_bad=True)
    assert (len(list(ledger)), skipped_lines(ledger)) == (350, [301])


def test_encoding_can_be_given():
    for given, used in [("latin2", "latin2"), ("UTF-16", "utf-16-be"), ("cp1252", "utf-8-sig")]:
        ledger = ledger_of(table(["Győr"]).encode(used), encoding=given)
        assert list(ledger) == [{"id": "0", "name": "Győr"}]
    assert "not valid ascii" in refusal("bad-encoding", "é,b\n1,2\n", encoding="ascii")
    for unknown in ("klingon", "hex", "idna"):
        assert unknown in refusal("bad-settings", "a", encoding=unknown)


def test_gzip_with_several_members_and_padding():
    data = gzip.compress(b'{"a": 1}\n{"a"') + gzip.compress(b": 2}\n") + b"\0" * 9
    assert list(ledger_of(data, "a.jsonl.gz")) == [{"a": 1}, {"a": 2}]
    assert "cut short" in refusal("bad-gzip", data[:-15])
    assert "damaged" in refusal("bad-gzip", data + b"junk")


def archive(opener):
    file = io.BytesIO()
    with opener(file) as made:
        made.writestr("a.csv", "a") if opener is zipped else made.addfile(tarfile.TarInfo("a"))
    return file.getvalue()


def zipped(file):
    return zipfile.ZipFile(file, "w")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (archive(zipped), "application/zip"),
        (archive(lambda file: tarfile.open(fileobj=file, mode="w:gz")), "application/x-tar"),  # noqa: SIM115
        (bz2.compress(b"a"), "bzip2"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "export it as CSV"),
        (b"%PDF-1.4\n1 0 obj", "PDF"),
        (b"<!DOCTYPE html>\n<p>Sign in", "HTML"),
        (random.Random(1).randbytes(5000), "binary"),
        (b"\0" * 100, "binary"),
    ],
    ids=range(8),
)
def test_other_files_are_refused_by_name(data, words):
    assert words in refusal("not-a-ledger", data)
