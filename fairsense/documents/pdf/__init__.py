"""Reads PDFs: their text layer, its layout, and the pages that need OCR."""
