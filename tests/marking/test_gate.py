"""A repository that adopts the gate, on the command line."""

import json
import subprocess

from tests.documents.samples import zipped
from tests.in_process import call_cli
from tests.marking.samples import FILES, members, two_sheets, write


def test_known_findings_pass_after_lines_move_and_a_new_one_fails(keyless, tmp_path):
    known = "We need a salesman in Leeds.\n"
    write(tmp_path, {"docs/a.md": known, "docs/b.csv": "id,text\n1,Ask the chairman today.\n"})
    gate = ("analyze", "--fail-on", "low")
    done = call_cli(keyless.env, *gate, "docs", "--write-baseline", "known.json", cwd=tmp_path)
    assert done.returncode == 0 and "Wrote 2 known findings" in done.stderr
    entries = json.loads((tmp_path / "known.json").read_text())["findings"]
    assert [each["file"] for each in entries] == ["docs/a.md", "docs/b.csv"]

    write(tmp_path, {"docs/a.md": f"# Jobs\n\nHello.\n\n{known}"})
    done = call_cli(keyless.env, *gate, ".", "--baseline", "../known.json", cwd=tmp_path / "docs")
    assert done.returncode == 0 and "salesman" not in done.stdout

    write(tmp_path, {"docs/a.md": f"The salesman locks up.\n\n{known}"})
    done = call_cli(keyless.env, *gate, "docs/a.md", "--baseline", "known.json", cwd=tmp_path)
    assert done.returncode == 1 and "a.md:1:5" in done.stdout and "Leeds" not in done.stdout


def test_what_holds_no_prose_or_is_exempt_is_named_and_passes(keyless, tmp_path):
    files = {
        "fairsense.toml": 'exclude = ["archive/"]',
        "archive/old.md": "We need a salesman.",
        "quoted.md": "<!-- fairsense-ignore -->\nWe need a salesman.\n",
        "empty.md": "",
        "code.md": "```\nsalesman = 1\n```\n",
        "figures.csv": "id,amount\n1,20\n2,30\n",
        "header.csv": "id,text\n",
        "notes.csv": "id,text\n1,The shop opens at nine.\n2,\n",
        "tool.py": "salesman = 1",
    }
    write(tmp_path, files)
    done = call_cli(keyless.env, "analyze", ".", "--fail-on", "low", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "quoted.md: Warning: Comments in the text ignore 1 finding." in done.stdout
    for line in (
        "Skipped (excluded): archive/",
        "Skipped (not documents): tool.py",
        "figures): code.md, empty.md, figures.csv, header.csv",
    ):
        assert line in done.stderr


def test_a_folder_with_an_unread_document_is_never_clean(keyless, tmp_path):
    files = {
        "README": "We need a salesman in Leeds.",
        "roles.csv": "duties,needs\nAsk the chairman for the keys,Be on time for each shift\n",
        "two.xlsx": two_sheets(),
        "plan.pages": zipped({"Index/Document.iwa": "x"}),
    }
    write(tmp_path, files)
    (tmp_path / "gone.md").symlink_to("nowhere")
    done = call_cli(keyless.env, "analyze", ".", cwd=tmp_path)
    assert done.returncode == 2
    assert all(
        it in done.stdout for it in ("README:1:11", "roles.csv, row 2", "plan.pages: not analysed")
    )
    assert "foreman" in done.stdout and "manpower" in done.stdout
    assert "Not analysed: Cannot read gone.md" in done.stderr


def test_the_diff_applies_and_fix_makes_the_same_changes(keyless, tmp_path):
    files = {
        "docs/a.md": "---\r\ntitle: Jobs\r\n---\r\n\r\nA **salesman** for the café.\r\n".encode(
            "cp1252"
        ),
        "docs/b.html": b"\xef\xbb\xbf<p>Ask the <a href='/chairman'>chairman</a>.</p>",
        "c.txt": b"Plan our manpower.\n",
    }
    changes = {b"salesman": b"salesperson", b">chairman": b">chair"}
    write(patched := tmp_path / "patched", files)
    write(fixed := tmp_path / "fixed", files)
    call_cli(keyless.env, "analyze", patched, "--diff", "-o", tmp_path / "fix.diff", cwd=patched)
    subprocess.run(["patch", "-p1", "-i", "../fix.diff"], cwd=patched, check=True)

    (fixed / "c.txt").chmod(0o640)
    done = call_cli(keyless.env, "analyze", ".", "--fix", "--fail-on", "low", cwd=fixed)
    assert done.returncode == 0 and "Fixed 3 findings in 3 files." in done.stderr
    for name, data in files.items():
        assert (fixed / name).read_bytes() == (patched / name).read_bytes() != data
        for old, new in changes.items():
            if old in data:
                assert (fixed / name).read_bytes() == data.replace(old, new)
    assert (fixed / "c.txt").stat().st_mode & 0o777 == 0o640
    assert sorted(each.name for each in fixed.iterdir()) == ["c.txt", "docs"]


def test_fix_leaves_a_word_file_alone_and_the_gate_counts_its_findings(keyless, tmp_path):
    original = (FILES / "notes_and_headers.docx").read_bytes()
    write(tmp_path, {"a.docx": original})
    flags = ("--fix", "--fail-on", "low", "-o", "b.docx")
    done = call_cli(keyless.env, "analyze", "a.docx", *flags, cwd=tmp_path)
    assert done.returncode == 1 and "marked, or xlsx): a.docx" in done.stderr
    assert "2 findings." in done.stderr
    assert (tmp_path / "a.docx").read_bytes() == original
    assert "word/comments.xml" in members((tmp_path / "b.docx").read_bytes())
