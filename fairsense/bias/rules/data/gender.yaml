rules:
  gender.job-title:
    type: gender
    severity: medium
    confidence: 0.85
    match: |
      salesman => salesperson
      chairman => chair
    reason: "{words} ties a job to one gender."
    suggestion: Name the job, not the gender of whoever holds it.
    flags: [We need a salesman.]
    passes: [We need a salesperson.]
  age.young:
    type: age
    severity: high
    confidence: 0.85
    match: |
      <young> [, _] salesman/team => (delete)
    reason: "{words} asks for youth."
    suggestion: Describe the skills.
    flags: [We need a young salesman.]
    passes: [We need a salesperson.]
