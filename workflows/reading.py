"""Reads an uploaded file. Scanned pages go through OCR one by one, a few at a time."""

from temporalio import workflow

from activities import documents
from activities.documents import Scan, ScanRef, Scans
from fairsense.contracts.steps import RowRef
from workflows.context import Context, map_concurrently


async def read_document(context: Context, ref: RowRef) -> None:
    """Turn a subject's file into its saved document, or fail."""
    scans = await context.call(documents.read_file, ref, "Read the file")
    if not scans.pages:
        return
    # Several files may be read at once, so their pages add up.
    context.progress.total += len(scans.pages)
    scans.at_once = context.plan.concurrency.pages
    if len(scans.pages) <= context.plan.concurrency.inline_pages:
        await _recognise(context, scans)
    else:
        await _recognise_in_children(context, scans)
    await context.call(documents.join_pages, ref, "Join the pages")


async def _recognise(context: Context, scans: Scans) -> None:
    async def one(page: Scan) -> None:
        ref = ScanRef(job=scans.job, row=scans.row, page=page)
        await context.call(documents.read_scanned_page, ref, f"OCR of page {page.number}")
        context.advance()

    await map_concurrently(one, scans.pages, scans.at_once)


async def _recognise_in_children(context: Context, scans: Scans) -> None:
    limits = context.plan.concurrency

    async def group(start: int) -> None:
        pages = scans.pages[start : start + limits.group_pages]
        await workflow.execute_child_workflow(
            ReadPages.run,
            scans.model_copy(update={"pages": pages}),
            id=context.child_id(f"read-{scans.row}-{pages[0].number}"),
            static_summary=f"OCR of pages {pages[0].number} to {pages[-1].number}",
        )
        context.advance(len(pages))

    await map_concurrently(
        group, range(0, len(scans.pages), limits.group_pages), limits.page_groups
    )


@workflow.defn(name="fairsense.ReadPages")
class ReadPages:
    """OCR of a group of pages, which keeps a long scan's history short."""

    @workflow.run
    async def run(self, scans: Scans) -> None:
        await _recognise(Context(scans.job), scans)
