"""Pictures and scans through the real service."""

import base64
import io
import json

import numpy as np
from PIL import Image, ImageColor

from fairsense.reports.highlight import COLOURS
from tests.documents.samples import FULL_PAGE, at, finding, lines, pdf, scan, upload
from tests.fake_llm import claim, planted
from tests.harness import ROOT
from tests.vision.adverts import saved, sign

EXAMPLE = ROOT / "examples" / "advert.png"


def encoded(data):
    return base64.b64encode(data).decode()


def decoded(url):
    return Image.open(io.BytesIO(base64.b64decode(url.rpartition(",")[2])))


def sent(call):
    [part, _] = call.body["messages"][-1]["content"]
    return decoded(part["source"]["data"] if call.anthropic else part["image_url"]["url"])


def has_frame(picture, corner):
    """Whether the colour of age is in the square of 20 pixels that starts here."""
    square = np.array(picture.crop((*corner, corner[0] + 20, corner[1] + 20)), int)
    return bool((abs(square - ImageColor.getrgb(COLOURS["age"])).max(axis=2) < 25).any())


def test_an_advert_is_read_captioned_audited_and_annotated(keyless):
    response = upload(keyless, "advert.png", EXAMPLE.read_bytes()).json()
    result, run_id = response["bias_result"], response["run_id"]
    assert (response["workflow_id"], result["status"]) == ("bias_image", "success")
    assert result["merged_text"] == f"{result['ocr_text']}\n\n{result['caption_text']}"
    assert len(result["caption_text"].split()) > 2
    assert result["metadata"]["versions"]["ocr"] == "PaddleOCR PP-OCRv6_small"

    wrapped = next(f for f in result["bias_instances"] if f["text_span"] == "young and energetic")
    assert result["text"][wrapped["start_char"] : wrapped["end_char"]] == wrapped["text_span"]
    left, top, right, bottom = wrapped["box"]
    assert wrapped["evidence_source"] == "ocr_text"
    assert 520 < left < right < 960 and 255 < top < bottom < 350
    picture = decoded(result["image_base64"])
    assert picture.size == (1000, 620)
    # The phrase ends one line and starts the next, so two corners of its box are not framed.
    upper_left, upper_right = (left - 4, top - 4), (right - 16, top - 4)
    lower_left, lower_right = (left - 4, bottom - 16), (right - 16, bottom - 16)
    corners = upper_left, upper_right, lower_left, lower_right
    assert [has_frame(picture, corner) for corner in corners] == [False, True, True, False]

    events = keyless.http.get(f"/v1/runs/{run_id}/events").text
    for step in ("ocr", "caption", "merge", "analyze", "highlight"):
        assert f"bias_image_{step}_start" in events

    run = keyless.client.run(run_id)
    run.refine(dismiss=[wrapped["id"]])
    refined = run.result().bias_result
    assert len(refined.bias_instances) == len(result["bias_instances"]) - 1
    assert not has_frame(decoded(refined.image_base64), lower_left)
    history = keyless.history_bytes(run_id)
    assert b"salesman" not in history and b"iVBOR" not in history


def test_a_scanned_page_goes_through_ocr_and_no_text_enters_history(keyless):
    data = pdf(
        lines("Please ask our chair-", "man for help."),
        FULL_PAGE + at(300, 760, "Page 2"),
        picture=scan("We are looking for a sales-", "man to join our team."),
    )
    response = upload(keyless, "handbook.pdf", data)
    found = [finding(response, word) for word in ("chairman", "salesman")]
    assert [(each["page"], each["evidence_source"]) for each in found] == [
        (1, "text"),
        (2, "ocr_text"),
    ]
    assert response.json()["bias_result"]["text"].count("Page 2") == 1
    history = keyless.history_bytes(response.json()["run_id"])
    assert b"OCR of page 2" in history
    assert b"salesman" not in history and b"handbook" not in history


def test_a_truncated_picture_is_refused(keyless):
    body = {"content": encoded(EXAMPLE.read_bytes()[:9000])}
    response = keyless.http.post("/v1/analyze", json=body)
    assert response.status_code == 422 and "cut short" in response.json()["detail"]


def test_pages_reach_an_llm_as_text_although_the_caption_failed(start_service, llm):
    service = start_service(
        **llm.settings(),
        FAIRSENSE_IMAGE_ANALYSIS_MODE="traditional",
        FAIRSENSE_OCR_TOOL="tesseract",
        FAIRSENSE_CAPTION_MODEL="not a model",
    )
    pages = [sign("Fresh bread"), sign(f"No {planted(7)} here", (700, 100))]
    tiff = encoded(saved(pages[0], "TIFF", save_all=True, append_images=pages[1:]))
    result = service.http.post("/v1/analyze", json={"content": tiff}).json()["bias_result"]
    [found] = result["bias_instances"]
    assert (found["text_span"], found["page"], len(found["box"])) == (planted(7), 2, 4)
    assert result["status"] == "partial" and "was not examined" in result["warnings"][0]
    assert all(isinstance(call.body["messages"][-1]["content"], str) for call in llm.calls)

    run_id = result["metadata"]["run_id"]
    first = service.http.get(f"/v1/runs/{run_id}/events").text
    assert "bias_image_caption_start" in first
    run = service.client.run(run_id)
    run.retry()
    assert run.result().bias_result.status == "partial"
    events = service.http.get(f"/v1/runs/{run_id}/events").text
    assert events.count("bias_image_caption_start") == 2 * first.count("bias_image_caption_start")


def test_a_vision_model_sees_the_picture_and_heeds_its_critic(llm_service, llm):
    def script(call):
        if call.is_critic:
            return None if "a leash" in call.user else {"score": 40, "feedback": "See the imagery."}
        findings = [claim("Men only", type="gender", visual_element=None)]
        if "See the imagery." in call.user:
            findings.append(claim("", type="gender", visual_element="a leash", fix="rework"))
        return {"description": "A poster.", "transcript": "Hello. Men only", "findings": findings}

    llm.script = script
    url = f"data:image/png;base64,{encoded(saved(sign('Hello. Men only', (2200, 1100))))}"
    response = llm_service.http.post("/v1/analyze", json={"content": url}).json()
    result = response["bias_result"]
    assert (response["workflow_id"], result["status"]) == ("bias_image_vlm", "success")
    assert [
        (f["text_span"], f["start_char"], f["visual_element"], f["evidence_source"])
        for f in result["bias_instances"]
    ] == [("Men only", 7, None, "ocr_text"), ("", 0, "a leash", "visual")]
    assert (result["ocr_text"], result["caption_text"]) == ("Hello. Men only", "A poster.")
    assert result["metadata"]["refinement_count"] == 1
    side = 1568 if llm.calls[0].anthropic else 2048
    assert [sent(call).size for call in llm.calls] == [(side, side // 2)] * 4
    assert b"leash" not in llm_service.history_bytes(response["run_id"])


def test_a_damaged_picture_fails_alone_and_is_never_sent(openai_service, llm, tmp_path):
    clean = {"description": "A sign.", "transcript": "Fresh bread", "findings": []}
    llm.script = lambda call: None if call.is_critic else clean
    (tmp_path / "a.jpg").write_bytes(saved(sign("Fresh bread"), "JPEG")[:2000])
    (tmp_path / "b.jpg").write_bytes(saved(sign("Fresh bread"), "JPEG"))
    printed = openai_service.cli("analyze", tmp_path, "--format", "json").stdout
    damaged, whole = (row["bias_result"] for row in json.loads(printed)["results"])
    assert (damaged["status"], damaged["bias_detected"]) == ("failed", None)
    assert (whole["status"], whole["bias_detected"]) == ("success", False)
    assert len(llm.calls) == 2
