# "He" or "she" for someone who could be anyone. `pronouns.py` does the matching, with these words.
lexicons:
  member: buyer/student/customer/user/member/resident/citizen/client/person/child/contractor/guest/individual
  # Someone who could be anyone.
  whoever: >-
    (successful/ideal/right/selected/chosen/suitable/qualified/winning/prospective/preferred) [_] (@role|person/individual) |
    (each/every/any) [new] (@role|@member) |
    (a/an/the) [good/great/new] [_] (@role|@member|chairman/chair)
    (must/shall/should/may|is responsible/liable/entitled/expected/required) |
    (if/when/whenever/where/once) a/an (@role|student/customer/user/member) |
    ^^ a/an (@role|customer/user/student/member) who !@dont !is |
    a good/great/successful (@role) (knows/always/never/puts/keeps/listens/leads) |
    the new (hire/employee/recruit) | postholder/jobholder/incumbent/appointee/whoever | post/job/role/position holder |
    (the/a) candidate/applicant (will/must/should/shall/needs) |
    (looking for|seeking/seeks/hiring/recruiting/requires|we need) (someone/somebody|a/an [_3] (@role|person/individual))
  # Writers also choose "she" on purpose, so outside adverts it counts only for these.
  her_role: nurse/secretary/receptionist/assistant/teacher/cleaner/nanny/housekeeper/candidate/applicant
  whoever_she: >-
    (each/every/any|a good|the ideal/successful/right) @her_role |
    (the/a) (nurse/secretary/receptionist) (must/should/shall) |
    (looking for|seeking/hiring|we need) a/an [_2] @her_role
  chief: ceo/cfo/cto/founder/cofounder/owner/president/chairman/chairwoman/principal/boss/md
  # A particular person whom the pronoun could mean.
  somebody: >-
    mr/mrs/ms/miss/dr/prof/sir/named/called | @first_name | @narrative |
    (our/my) [_2] (@chief|director/chef/dog/cat/puppy/partner/neighbor/neighbour/roommate/friend) |
    (assistant/pa/ea/secretary/driver/support+ing/assist+ing/help+ing) [to/for] (the/a/an) [_2]
    (@chief|director/partner/executive/head/client/manager) _12 his/her/him
    (diary/calendar/schedule/absence/behalf/office/travel/inbox/meetings/correspondence/appointments/family/home) |
    his/her (absence/behalf/designee/designate/deputy/nominee/majesty/highness/excellency) | him/her self employed |
    baby/toddler/newborn/dog/puppy/cat/kitten/horse/vessel | he/she/his/her/him (has/'s been|has _ years|who) |
    (^|says/said) i/i'm/i've | we (spoke/talked/chatted/sat/caught/interviewed) | @chief who | the client/owner is a/an | outgoing/retiring/current [_] [_] retires/leaves | ^^ he Name | t , he | illustration | for example | ; Name | (ask for|contact/call/meet/thank) [the/our] [_] (Name|manager)
  somebody_he: >-
    father/son/husband/brother/boy/gentleman/king/god/lord/dad/uncle/grandfather/guy/jesus/christ/boyfriend/nephew |
    (the/this/that/old/elderly/young/older/disabled) man | man who
  somebody_she: >-
    mother/daughter/wife/sister/girl/lady/queen/mum/mom/aunt/grandmother/girlfriend/woman/niece
  # Common given names that are not also English words.
  first_name: >-
    adam/ahmed/alan/alex/alexander/ali/alice/amanda/amy/andrea/andrew/andy/angela/ann/anna/anne/anthony/
    barbara/ben/benjamin/bob/brian/carlos/carol/catherine/charles/charlie/chris/christopher/claire/
    dan/daniel/dave/david/deborah/donald/edward/elizabeth/emily/emma/eric/fatima/gary/george/greg/
    hannah/harry/helen/henry/ian/james/jane/jason/jeff/jennifer/jessica/jim/joe/john/jonathan/jose/
    joseph/josh/juan/julia/julie/karen/kate/kevin/laura/linda/lisa/lucy/luke/margaret/maria/martin/
    mary/matt/matthew/michael/michelle/mike/mohamed/mohammed/muhammad/nancy/nicholas/nick/oliver/
    olivia/omar/patrick/paul/peter/philip/priya/rachel/rahul/raj/rebecca/richard/robert/ryan/sam/
    samuel/sara/sarah/scott/sean/simon/sophie/stephen/steve/steven/susan/thomas/tim/tom/tony/william |
    Name Name , (our/who)
  either_sex: >-
    (he/him/his/himself) [,] [and] [or/-/and] (she/her/hers/herself) [or hers] |
    (she/her/hers/herself) [,] [and] [or/-/and] (he/him/his/himself) [or his] | s [,/or] he |
    he or him [or his] | she or her [or hers] | he/she or they
  beside_pronoun: <_> his/her/him | he/she <_>
  # Here "her" may be an object, as in "help her grow".
  her_or_them: >-
    (let+s/help+s/make+s/give+s/offer+s/send+s/pay+s/show+s/tell+s/teach+es/grant+s/owe+s/see+s/ask+s) her

rules:
  gender.generic-he:
    subject: women
    harm: wording
    severity: medium
    confidence: 0.8
    reason: "{words} assumes that whoever fills this role is a man."
    suggestion: A neutral word, or “you”, includes everyone.
    flags: [Each employee must submit his timesheet by Friday.]
    passes:
      - Each employee must submit his or her timesheet.
      - The successful candidate will report to Daniel and manage his diary.

  gender.generic-he-continued:
    subject: women
    harm: wording
    severity: medium
    confidence: 0.75
    reason: "{words} assumes that whoever fills this role is a man."
    suggestion: A neutral word, or “you”, includes everyone.
    flags:
      - The ideal candidate knows SQL. He will lead a team of four.
      - "Duties: to report the results of his work to the team."
    passes: [Tom knows SQL. He will lead a team of four.]

  gender.generic-she:
    subject: men
    harm: wording
    severity: medium
    confidence: 0.72
    reason: "{words} assumes that whoever fills this role is a woman."
    suggestion: A neutral word, or “you”, includes everyone.
    flags: [Every nurse must wear her badge., We are hiring a secretary. She must answer the phone.]
    passes: [Every nurse must wear his or her badge.]
