"""AI risk assessment against the MIT AI Risk Repository and NIST's AI RMF."""
