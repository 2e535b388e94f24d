"""The start page's example endpoint, which is a real model."""

from api.example_model import NAME
from tests.verify.scenarios import check_url, probe


async def test_the_example_endpoint_keeps_to_its_protocol(keyless):
    only = ["model_catalog", "schema", "invalid_model", "error_envelope", "sse_format"]
    result = await check_url(keyless, f"{keyless.url}/examples/v1", NAME, key=None, only=only)
    assert {probe(result, name).status for name in only} == {"pass"}
    assert result.authenticity == "third_party"
