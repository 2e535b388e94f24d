"""The risks, mitigations and actions that assessments cite."""
