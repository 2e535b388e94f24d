# "He" or "she" for someone who could be anyone.
lexicons:
  # Someone who could be anyone.
  whoever: >-
    (successful/ideal/right/selected/chosen/suitable/qualified/winning/prospective) (@role|person) |
    (each/every/any) [new] (@role|buyer/student/customer/user/member/resident/citizen/client/person/child) |
    (a/an/the) [good/great/new] [_] (@role|chairman/chair/student/customer/user/member/resident/buyer/contractor)
    (must/shall/should/may|is responsible/liable/entitled/expected/required) | (if/when/whenever/where/once) a/an (@role|student/customer/user/member) |
    a good/great (@role) (knows/always/never/puts/keeps/listens/leads) | postholder/jobholder/incumbent/whoever | post/job holder |
    (looking for|seeking/hiring) a/an [_3] @role
  # A particular man whom "he" could mean.
  somebody: >-
    mr/sir/dr/father/son/husband/brother/boy/man/gentleman/king/god/lord/dad/uncle/grandfather/male |
    (to/with/assist+ing/support+ing/for/by/under/alongside/help+ing/shadow/join/meet/cover/replace/
    and/when/if) !@date Name | our founder/ceo/owner/director/president/chairman |
    (to/with/assist+ing/support+ing/for/by/under/alongside/help+ing) (the/our/a) [_2]
    ceo/cfo/cto/director/founder/owner/president/partner/chairman/principal/executive/head/client |
    ; Name | she/her/hers/herself | @narrative | named/called
  date: >-
    monday/tuesday/wednesday/thursday/friday/saturday/sunday/january/february/march/april/may/june/
    july/august/september/october/november/december
  modal: will/must/should/shall/may/can/would/might/could/cannot/won't/can't

rules:
  gender.generic-he:
    type: gender
    severity: medium
    confidence: 0.8
    match: |
      @whoever _30 <he> @modal => they
      @whoever _30 <he> => that person
      @whoever _30 <his> !$ => their
      @whoever _ _30 (_|,) <him> => them
      ^ a/an (@role|customer/user/student/member) who !@dont _12 <his> !$ => their
      @whoever _30 <himself> => themselves
    unless: "@somebody"
    reason: "{words} assumes that whoever fills this role is a man."
    suggestion: Use “they”, or address the reader as “you”.
    flags: [Each employee must submit his timesheet by Friday.]
    passes:
      - Each employee must submit his or her timesheet.
      - The successful candidate will report to Daniel and manage his diary.

  gender.generic-he-continued:
    type: gender
    severity: medium
    confidence: 0.75
    match: |
      <he> @modal => they
      ^ <he is> !(_30 and (is/has/he)) => they are
      <he> (is/has/needs/knows/works/leads/manages/reports/understands/brings/thrives) => that person
      <his> !$ => their
      him => them
      himself => themselves
    follows: "@whoever"
    unless: "@somebody"
    reason: "{words} assumes that whoever fills this role is a man."
    suggestion: Use “they”, or address the reader as “you”.
    flags: [The ideal candidate knows SQL. He will lead a team of four.]
    passes: [Tom knows SQL. He will lead a team of four.]

  gender.generic-she:
    type: gender
    severity: medium
    confidence: 0.72
    match: |
      ((each/every/any|a good|the ideal/successful/right) (nurse/secretary/receptionist/assistant/
        teacher/cleaner/nanny/housekeeper/candidate/applicant)|(the/a) (nurse/secretary/receptionist)
        (must/should/shall)) _20 <she> @modal => they
      ((each/every/any|a good|the ideal/successful/right) (nurse/secretary/receptionist/assistant/
        teacher/cleaner/nanny/housekeeper/candidate/applicant)|(the/a) (nurse/secretary/receptionist)
        (must/should/shall)) _20 <her> (own/duties/desk/patients/shift+s/work/uniform/manager/boss/
        time/tasks/skills/cv/application/pupils/students/badge) => their
    unless: he/his/him/mrs/ms/miss/woman/mother/female/daughter | @narrative | (to/with/for) Name
    reason: "{words} assumes that whoever fills this role is a woman."
    suggestion: Use “they”, or address the reader as “you”.
    flags: [Every nurse must wear her badge.]
    passes: [Every nurse must wear his or her badge.]
