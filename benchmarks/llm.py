"""Audits with a simulated LLM and the critic on: time, tokens and memory."""

import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from benchmarks.common import memory_mb, seconds, service, simulated_llm
from tests.texts import document


def check(result, phrases):
    assert [finding["text_span"] for finding in result["bias_instances"]] == phrases


def main():
    llm, began = simulated_llm(), time.perf_counter()
    with service(**llm.settings()) as live:

        def audit(length, findings):
            text, phrases = document(length, findings)
            check(
                live.http.post("/v1/analyze", json={"content": text}).json()["bias_result"], phrases
            )

        def first_finding(ending):
            text, began = document(2500, 4)[0] + ending, time.perf_counter()
            run = live.client.start(text)
            next(run.provisional())
            taken = time.perf_counter() - began
            run.wait()
            return taken

        def batch():
            documents = [document(2500, 4) for _ in range(50)]
            rows = live.client.start_batch([text for text, _ in documents]).rows()
            for row, (_, phrases) in zip(rows, documents, strict=True):
                check(row.bias_result, phrases)

        def at_once():
            with ThreadPoolExecutor(200) as pool:
                list(pool.map(lambda _: audit(2500, 4), range(200)))

        audit(150, 1)
        print(f"Process start to first result: {time.perf_counter() - began:.2f} s")
        print(f"150 characters: {seconds(lambda: audit(150, 1), 5):.2f} s")
        print(f"2,500 characters: {seconds(lambda: audit(2500, 4), 5):.2f} s")
        for name, ending in (("a clear rule hit", " No women need apply."), ("none", "")):
            taken = median(first_finding(ending) for _ in range(5))
            print(f"First provisional finding, with {name}: {taken:.2f} s")
        print(f"Memory of all processes: {sum(memory_mb(live)):.0f} MB")
        print(f"100,000 characters: {seconds(lambda: audit(100_000, 40)):.2f} s")
        print(f"1,000,000 characters: {seconds(lambda: audit(1_000_000, 400)):.2f} s")
        print(f"Batch of 50: {seconds(batch):.2f} s")
        print(f"200 at once: {seconds(at_once):.2f} s")


if __name__ == "__main__":
    main()
