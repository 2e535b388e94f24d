"""Lists what needs a label: `python -m training.bias.review DATA`.

These are the real sentences that the keyless detector flags and that nobody has read yet.
"""

from pathlib import Path

import click

from fairsense.bias import keyless
from fairsense.contracts.options import Options
from fairsense.documents.model import overlap
from training.bias.real import read_documents


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """Print the id, offsets and surroundings of each finding that has no label."""
    for document in read_documents(data):
        [found] = keyless.detect([document.text], Options(sensitivity="high"))
        for start, end in ((it.start_char, it.end_char) for it in found.findings):
            if not any(overlap((it.start, it.end), (start, end)) for it in document.labels):
                text = document.text
                around = f"{text[:start][-150:]}[[{text[start:end]}]]{text[end : end + 150]}"
                print(document.id, start, end, " ".join(around.split()), sep="\t")


if __name__ == "__main__":
    main()
