"""Runs an audit as a child workflow. It needs only `temporalio` and `fairsense-client`.

TEMPORAL_ADDRESS=HOST:PORT python examples/temporal_caller.py "We need a young salesman."
"""

import asyncio
import sys
import uuid

from temporalio import workflow
from temporalio.client import Client
from temporalio.contrib.pydantic import pydantic_data_converter
from temporalio.envconfig import ClientConfig
from temporalio.worker import Worker

with workflow.unsafe.imports_passed_through():
    from fairsense.contracts.callers import AuditRequest
    from fairsense.contracts.runs import Response


@workflow.defn
class PublishAdvert:
    @workflow.run
    async def run(self, advert: str) -> str:
        response: Response = await workflow.execute_child_workflow(
            "fairsense.Audit",
            AuditRequest(content=advert, input_type="bias_text"),
            task_queue="fairsense-workflows",
            result_type=Response,
        )
        result = response.bias_result
        if result.status == "success" and not result.bias_detected:
            return f"Published after run {response.run_id}."
        quotes = [finding.text_span for finding in result.bias_instances]
        return f"Held back by run {response.run_id}: {', '.join(quotes + result.warnings)}"


async def main(advert: str) -> None:
    config = ClientConfig.load_client_connect_config()
    client = await Client.connect(**config, data_converter=pydantic_data_converter)
    async with Worker(client, task_queue="adverts", workflows=[PublishAdvert]):
        name = f"advert-{uuid.uuid4()}"
        print(
            await client.execute_workflow(PublishAdvert.run, advert, id=name, task_queue="adverts")
        )


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
