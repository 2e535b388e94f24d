"""What the commands of `fairsense eval` share."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from fairsense.cli.progress import follow
from fairsense.client.blocking import FairSense, RunHandle
from fairsense.client.runs import raise_for_failure
from fairsense.settings import get_settings

file_argument = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))


def finished_batches(
    client: FairSense, texts: Sequence[str], kind: str, options: dict[str, Any]
) -> Iterator[RunHandle]:
    """Analyse the texts in order, in as few batches as the service takes."""
    size = get_settings().max_batch_items
    for first in range(0, len(texts), size):
        batch = client.start_batch(texts[first : first + size], kind, **options)
        raise_for_failure(follow(batch))
        yield batch
