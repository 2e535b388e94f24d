import pytest

from fairsense.bias.listing import place_in_words
from fairsense.documents.model import Document, Place


@pytest.mark.parametrize(
    ("place", "words"),
    [
        (Place(line=3, column=2), "line 3"),
        (Place(page=2), "page 2"),
        (Place(part="header"), "header"),
        (Place(part="footnote", heading="Leave"), "footnote, under “Leave”"),
        (Place(part="slide", page=4), "slide 4"),
        (Place(part="notes", page=4, heading="Hiring"), "slide 4 “Hiring”, notes"),
        (Place(part="attachment", heading="a.pdf", page=2), "attachment “a.pdf”, page 2"),
        (Place(), ""),
    ],
)
def test_a_place_in_words(place, words):
    assert place_in_words(place) == words


def test_a_word_document_that_the_first_release_stored_keeps_its_places():
    stored = '{"text":"A\\nBoys","anchors":[[0,1,1,null,null,"text"],[2,2,1,null,null,"text"]]}'
    assert Document.model_validate_json(stored).places([(3, 5)]) == [Place(line=2, column=2)]
