import itertools
from xml.etree import ElementTree

import pytest

import bezzel


def labels(svg):
    return {element.get("aria-label") for element in ElementTree.fromstring(svg).iter()}


def test_a_notebook_draws_each_thing():
    answer = bezzel.trap("queen", king="b7")
    assert {"new queen", "black king"} <= labels(answer.placement._repr_svg_())
    assert "fault" in labels(bezzel.check("pack", "rook", 3, {"rook": ["a1", "a2"]})._repr_svg_())
    assert "hole" in labels(bezzel.Board(3, hole="a1")._repr_svg_())
    counted = bezzel.pack("queen", 8, count=True)._repr_html_()
    assert "92" in counted.split("</p>")[0]
    assert bezzel.safe(10**6)._repr_svg_() is None and "<svg" not in bezzel.safe(10**6)._repr_html_()


def test_each_format_and_look(tmp_path):
    picture = bezzel.pack("knight", 4).picture(style="print", overlay="certificate", coordinates=False, width=300)
    assert "groups" in labels(picture.svg()) and "coordinates" not in labels(picture.svg())
    assert int.from_bytes(picture.png()[16:20], "big") == 300
    assert picture.pdf().startswith(b"%PDF") and "tikzpicture" in picture.tex()
    picture.save(tmp_path / "a.PDF")
    assert (tmp_path / "a.PDF").read_bytes() == picture.pdf()
    for name, words in [("a.gif", "must end in"), ("no/a.svg", "can't write")]:
        with pytest.raises(bezzel.Error, match=words):
            picture.save(tmp_path / name)
    assert len(list(tmp_path.iterdir())) == 1
    assert "attacked" in labels(bezzel.Board(3, put="rook@a1").picture(overlay=(3, 1)).svg())


def test_a_sheet_takes_what_fits_of_an_endless_list():
    assert "placement 12" in labels(bezzel.sheet(bezzel.placements("pack", "queen", distinct=True)).svg())
    assert "only the first 104" in bezzel.sheet(bezzel.placements("pack", "rook", 25)).svg()
    mixed = itertools.chain(*(bezzel.placements("pack", "king", 2, hole=hole) for hole in ["a1", "b1"]))
    with pytest.raises(bezzel.Error, match="one board"):
        bezzel.sheet(mixed)
