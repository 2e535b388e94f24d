"""The probes, one module for each group. `fairsense.verify.registry` lists them."""
