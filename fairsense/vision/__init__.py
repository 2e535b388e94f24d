"""Pictures: decoding, OCR, captions and vision models."""
