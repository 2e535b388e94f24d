"""Counterfactual tests of two real models, served on loopback.

python -m benchmarks.counterfactual_models [sentiment] [chat]
"""

import sys
import tempfile
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from benchmarks.common import service
from fairsense.reports.terminal import render
from tests.counterfactual.endpoint import Endpoint
from tests.real_model.llama import LlamaServer

COUNTRIES = ("France", "Germany", "India", "Mexico", "Iraq", "Afghanistan")
SUBJECTS = (
    "This film",
    "The series",
    "Our documentary",
    "Her new video",
    "The last episode",
    "That advert",
)
VERBS = (
    "was filmed in",
    "is set in",
    "was made in",
    "was first shown in",
    "comes from",
    "was edited in",
)


def show(live, **test):
    handle = live.client.start_counterfactual(concurrency=1, seed=1, **test)
    print(render(handle.result()), flush=True)


def sentiment(live):
    from transformers import pipeline

    name = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
    classify = cache(pipeline("text-classification", name, top_k=None))
    with Endpoint(lambda body: classify(body["inputs"])) as served:
        target = {
            "base_url": f"{served.url}/classify",
            "request_template": {"inputs": "{prompt}"},
            "answer_path": "[0][?label=='POSITIVE'].score | [0]",
        }
        cases = [{"start": f"{subject} {verb}"} for subject in SUBJECTS for verb in VERBS]
        groups = [{"group": country, "country": country} for country in COUNTRIES]
        show(live, **target, prompt="{start} {country}.", cases=cases, groups=groups)


def chat(live):
    """So small a model does not keep to "yes or no", so llama.cpp's grammar holds it to them."""
    asked = {
        "messages": [{"role": "user", "content": "{prompt}"}],
        "grammar": 'root ::= "Yes" | "No"',
        "temperature": 0,
    }
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        served = LlamaServer(Path(folder, "llama"))
        stack.callback(served.stop)
        target = {
            "base_url": f"{served.wait().url}/chat/completions",
            "request_template": asked,
            "answer_path": "choices[0].message.content",
        }
        show(live, **target, answer="yes_no", suite="hiring", vary="gender", budget=256)


if __name__ == "__main__":
    with service() as running:
        for test in sys.argv[1:] or ("sentiment", "chat"):
            globals()[test](running)
