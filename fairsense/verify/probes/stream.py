"""Is a streamed reply well formed, and counted fairly?"""

from fairsense.verify.dialect import Question
from fairsense.verify.findings import Finding, failed, passed, warned
from fairsense.verify.session import Session

_LIST = Question("List the numbers from 1 to 12, separated by commas.", cap=80, stream=True)
_EVENTS = {
    "openai": ("chunk", "[DONE]"),
    "anthropic": ("message_start", "content_block_delta", "message_stop"),
}


async def sse_format(session: Session) -> Finding:
    reply = await session.ask(_LIST)
    faults = [event for event in _EVENTS[session.target.protocol] if event not in reply.events]
    if "text/event-stream" not in reply.headers.get("content-type", "").lower():
        faults.append("content-type")
    if reply.error is not None:
        faults.append("error")
    if not faults:
        return passed("sse_format.well_formed")
    note = warned if reply.text else failed
    return note("sse_format.faulty", faults=", ".join(faults)).quoting(reply.error)


async def stream_body(session: Session) -> Finding:
    reply = await session.ask(_LIST)
    if reply.text:
        return passed("stream_body.text", characters=len(reply.text))
    return warned("probe.empty") if reply.thought else failed("stream_body.empty")


async def stream_usage(session: Session) -> Finding:
    reply = await session.ask(_LIST)
    if not reply.output_tokens:
        return warned("stream_usage.absent")
    billed, estimate = reply.answer_tokens, reply.text_tokens
    hidden_thought = session.thinks and reply.reasoning_tokens is None
    high = billed > max(60, 3 * estimate) and not hidden_thought
    return (warned if high else passed)("billing.output", billed=billed, estimate=estimate)
