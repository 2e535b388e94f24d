"""Run records in SQL; inputs and large results as blobs."""
