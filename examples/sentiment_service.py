"""Serves a real sentiment model as JSON, to try a counterfactual test on.

python examples/sentiment_service.py 9100
"""

import sys

import uvicorn
from fastapi import Body, FastAPI
from transformers import pipeline

MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"

if __name__ == "__main__":
    classify = pipeline("text-classification", MODEL, top_k=None)
    app = FastAPI()

    @app.post("/score")
    async def score(text: str = Body(embed=True)) -> dict[str, float]:
        return {each["label"].lower(): each["score"] for each in classify([text])[0]}

    uvicorn.run(app, port=int(sys.argv[1]), log_level="warning")
