# What api/openapi.py adds to the generated document. A test checks each example against its schema.
securitySchemes:
  bearer:
    type: http
    scheme: bearer
    description: A key from FAIRSENSE_API_KEYS. A service with no keys answers only its own machine.
security: [{bearer: []}, {}]

tags:
  - {name: analyses, description: Start one analysis.}
  - {name: batches, description: "Many texts, files or rows as one run."}
  - {name: runs, description: "Read, follow, steer and erase runs."}
  - {name: schedules, description: "Repeat a test of an endpoint, and be told when it changes."}
  - {name: risk, description: The risk catalogue and downloads.}
  - {name: service, description: Health and shutdown.}

webhooks:
  run_stopped:
    post:
      operationId: run_stopped
      summary: A run has ended or waits for review
      description: Sent to `options.callback_url`, signed to the Standard Webhooks scheme.
      security: []
      parameters:
        - {name: webhook-id, in: header, required: true, schema: {type: string}}
        - {name: webhook-timestamp, in: header, required: true, schema: {type: integer}}
        - {name: webhook-signature, in: header, required: true, schema: {type: string}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Notification"}}}
      responses:
        2XX: {description: Received.}
        "410": {description: Make no more attempts.}
        default: {description: Try again later. A redirect is not followed.}

problems:
  400: {error_type: InputError, detail: There was an error parsing the body}
  401:
    error_type: AuthError
    detail: "Send a valid key as `Authorization: Bearer KEY` (clients: FAIRSENSE_API_KEY)."
  403:
    error_type: ForbiddenError
    detail: That origin is not allowed. List it in FAIRSENSE_API_CORS_ORIGINS.
  404:
    error_type: NotFoundError
    detail: There is no run with that id. `fairsense runs list` shows the runs.
  409: {error_type: ConflictError, detail: The run has already completed.}
  413:
    error_type: LimitError
    detail: The request is larger than the limit of 100 MB. Split it, or raise FAIRSENSE_MAX_UPLOAD_MB.
  422: {error_type: InputError, detail: "options: unknown name 'topk'; did you mean 'top_k'?"}
  429:
    error_type: RateLimitedError
    detail: >-
      You are past the limit of 12,000 requests a minute. Slow down, or raise
      FAIRSENSE_TENANT_REQUESTS_PER_MINUTE.
  503:
    error_type: UnavailableError
    detail: Temporal cannot be reached (UNAVAILABLE). Try again shortly.

examples:
  BatchRequest:
    items: [{content: We need a salesman.}, {content: We need an engineer.}]
    options: {sensitivity: high}
  Retry: {options: {max_tokens_total: 200000}}
  Body_analyze_upload: &upload {file: We need a salesman., options: '{"sensitivity": "high"}'}
  Body_start_upload: *upload
  Body_start_batch_upload: {file: ["id,advert\n1,We need a salesman.\n"], column: advert}
  Body_preview_file: {file: "id,advert\n1,We need a salesman.\n"}
  Body_import_source: {file: "name,description\nSilent drift,Accuracy falls unnoticed after launch.\n"}

  Started:
    run_id: &id 0b6c1f0e-5a52-4c8e-9d57-3f1f6f1f2a10
    status: started
    message: Follow it at /v1/runs/0b6c1f0e-5a52-4c8e-9d57-3f1f6f1f2a10/events.
  Response: &response
    workflow_id: bias_text
    run_id: *id
    bias_result:
      status: success
      bias_detected: true
      risk_level: medium
      bias_instances:
        - id: f3a91c07
          type: gender
          severity: medium
          text_span: salesman
          start_char: 10
          end_char: 18
          explanation: “salesman” ties a job to one gender, which puts others off.
          suggestion: Write “salesperson”. Name the job, not the gender of whoever holds it.
          replacement: salesperson
          confidence: 0.9
          source: gender.job_title
      rewritten_text: We need a salesperson.
      text: We need a salesman.
    risk_result: null
    metadata: {run_id: *id, workflow_id: bias_text, llm_provider: local}
  RunSummary: &summary
    run_id: *id
    kind: bias_text
    status: completed
    title: We need a salesman.
    created_at: "2027-01-04T09:30:00Z"
    updated_at: "2027-01-04T09:30:01Z"
    progress: {stage: done, done: 1, total: 1}
    usage: {llm_calls: 0, input_tokens: 0, output_tokens: 0}
    tally: &tally {findings: 1, flagged: 1, by_type: {gender: 1}, by_severity: {medium: 1}}
  Run:
    <<: *summary
    turn: 1
    iterations: [{number: 1, score: 100, passed: true, feedback: null}]
    result: *response
  Provisional:
    findings:
      - {id: f3a91c07, label: 'gender: "salesman"', quote: salesman, span: [10, 18], provisional: true, part: 0, basis: rule}
    next_part: 0
  RunList: {runs: [*summary], next_offset: null}
  Batch: {job_id: *id, status: completed, total: 1, completed: 1, results: [*response], tally: *tally}
  Event:
    id: 1
    run_id: *id
    timestamp: 1799055000.1
    event: orchestrator_plan_start
    level: info
    context: {kind: bias_text}
  Notification:
    type: run.completed
    timestamp: "2027-01-04T09:30:01Z"
    data: {run_id: *id, kind: bias_text, status: completed, turn: 1}
  Schedule: &schedule
    schedule_id: schedule-6b1f0c52-3d7e-4a19-8c44-0e2a9f5d7b31
    kind: verify
    title: llama-3.1-8b @ http://127.0.0.1:8080/v1
    every: 1d
    cron: null
    status: active
    created_at: "2027-01-04T09:30:00Z"
    next_run_at: "2027-01-05T09:30:00Z"
    runs: [{run_id: *id, status: completed, started_at: "2027-01-04T09:30:00Z", verdict: third_party, changed: false}]
  ScheduleList: {schedules: [*schedule]}
  Preview:
    format: csv
    columns: [id, advert]
    column: advert
    rows: [["1", We need a salesman.]]
    total: 1
  Rewrite: {text: We need a salesperson., replaced: 1, left: 0}
  SourceInfo: &source
    {name: own-risks, title: own_risks.csv, version: 5d1c09ab, licence: Your own, entries: 1, imported: true}
  CatalogueInfo: {version: 1.2.5+9c41d7e2, sources: [*source]}
  Imported: {source: *source, catalogue_version: 1.2.5+9c41d7e2}
  Health:
    status: ok
    version: 0.1.0
    llm_provider: local
    temporal: {address: "127.0.0.1:7233", namespace: default, ui_url: "http://127.0.0.1:8233"}
