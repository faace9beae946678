"""The index of a large folder of NED files is kept, and must never be stale."""

import pytest

from rcpsim.errors import UserError
from rcpsim.omnet import ned
from rcpsim.omnet.library import NedLibrary


@pytest.fixture
def library(lab, monkeypatch):
    """Reads the folder as a new command would."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(lab.folder / "cache"))
    for number in range(40):
        lab.write(f"ned/T{number}.ned", f"package a.b;\n// simple Remark {{}}\nsimple T{number} like a.IThing {{}}\n")

    def read():
        ned._parsed.cache_clear()
        ned.read_types.cache_clear()
        return NedLibrary([lab.folder / "ned"])

    return read


def test_it_spares_the_parser_until_a_file_changes(lab, library):
    assert len(library().implementations("IThing")) == 40
    again = library()
    assert ned._parsed.cache_info().misses == 0
    assert again.is_name_of("a.b.T7", "T7")
    assert "Remark" not in again
    lab.write("ned/T7.ned", "simple Other extends T8 { @statistic[mine](); }")
    changed = library()
    assert ("T7" in changed, "Other" in changed.implementations("IThing")) == (False, True)
    assert changed.statistic_names == {"mine"}


def test_a_damaged_one_is_made_again(lab, library):
    library()
    (kept,) = (lab.folder / "cache").rglob("*.json")
    kept.write_text(kept.read_text()[:100])
    assert "T7" in library()


def test_a_file_that_cannot_be_read_is_named_only_when_a_type_is_missed(lab, library):
    lab.write("ned/Broken.ned", "\nsimple Broken {\n    int x = ;\n}")
    assert library().get("T7").kind == "simple"
    with pytest.raises(UserError, match=r"Broken\.ned:3: cannot read"):
        library().check_all_read()
