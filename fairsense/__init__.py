"""FairSense: bias audits, AI risk assessments and LLM endpoint checks."""
