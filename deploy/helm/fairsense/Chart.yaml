apiVersion: v2
name: fairsense
description: Durable bias audits, AI risk assessments and LLM endpoint checks, on Temporal
type: application
version: 0.1.0
appVersion: 0.1.0
