"""Who stands between the caller and the model? These read the headers and ids already seen."""

from fairsense.verify.findings import Finding, failed, passed, warned
from fairsense.verify.session import Session

# A mark is the start of a header's name, of a message's id (`id:`) or of a request's (`request:`).
_GATEWAYS = {
    "openrouter": ("id:gen-", "x-generation-id"),
    "cloudflare": ("cf-aig-",),
    "azure": ("apim-request-id",),
    "litellm": ("x-litellm-",),
    "helicone": ("helicone-",),
    "portkey": ("x-portkey-",),
    "kong": ("x-kong-",),
    "dashscope": ("x-dashscope-",),
    "new-api": ("x-new-api-version",),
    "one-api": ("x-oneapi-request-id",),
    "fastly": ("x-served-by",),
}
_SOURCES: dict[str, dict[str, float]] = {
    "bedrock": {"x-amzn-bedrock-": 1, "id:msg_bdrk_": 1},
    "vertex": {"x-goog-": 1, "id:msg_vrtx_": 1},
    "anthropic": {"anthropic-ratelimit-": 0.95, "request:req_": 0.6},
    "openai": {"openai-organization": 0.9, "openai-processing-ms": 0.9},
    "aws-gateway": {"x-amz-apigw-id": 0.8},
}
_OFFICIAL_HEADERS = (
    "anthropic-ratelimit-requests-limit",
    "anthropic-ratelimit-tokens-limit",
    "openai-organization",
    "openai-processing-ms",
    "x-ratelimit-limit-requests",
    "cf-ray",
    "request-id",
)


async def channel_signature(session: Session) -> Finding:
    marks = _marks(session)
    if gateways := _gateways(marks):
        # Any other gateway stands in front of Azure's, so it is the one that the caller deals with.
        nearest = min(gateways, key=lambda name: name == "azure")
        return passed("channel_signature.known", signature=nearest)
    weights = {
        source: sum(weight for sign, weight in signs.items() if _has(marks, sign))
        for source, signs in _SOURCES.items()
    }
    if any(weights.values()):
        return passed("channel_signature.known", signature=max(weights, key=weights.__getitem__))
    if _has(marks, "id:msg_01"):
        return warned("channel_signature.relay", signature="relay")
    return warned("channel_signature.unknown", signature="unknown")


async def official_headers(session: Session) -> Finding:
    found = _marks(session).intersection(_OFFICIAL_HEADERS)
    note = passed if len(found) >= 3 else warned
    return note("official_headers.counted", count=len(found), headers=[*sorted(found)])


async def multi_hop(session: Session) -> Finding:
    marks = _marks(session)
    gateways = _gateways(marks)
    names = ", ".join(gateways)
    if len(gateways) > 1:
        return failed("multi_hop.several", names=names, gateways=[*gateways])
    if gateways and (marks & {"via", "forwarded"} or _has(marks, "x-forwarded-")):
        return warned("multi_hop.forwarded", names=names, gateways=[*gateways])
    return passed("multi_hop.direct", gateways=[*gateways])


def _marks(session: Session) -> set[str]:
    marks: set[str] = set()
    for reply in session.all_replies():
        marks.update(reply.headers)
        marks.add(f"id:{reply.id}")
        marks.add(f"request:{reply.headers.get('request-id')}")
    return marks


def _has(marks: set[str], start: str) -> bool:
    return any(mark.startswith(start) for mark in marks)


def _gateways(marks: set[str]) -> list[str]:
    return [name for name, signs in _GATEWAYS.items() if any(_has(marks, s) for s in signs)]
