from published import reaches


def test_published_terms_within_a_second(shared):
    for reach in reaches(shared / "published.tsv", seconds=1):
        assert not reach.wrong
        assert len(reach.reproduced) >= 3, reach.source
