lexicons:
  lively: energetic/dynamic/vibrant/hungry/fresh/lively/fit/fun/enthusiastic/ambitious/trendy/hip
  workers: >-
    @role | @folk | team+s/talent/workforce/crew/person/individual/man/woman/guy/girl/lady/couple/
    minds/graduates/company/culture/office/environment/startup/go/self/gun+s/faces/salesmen/salespeople
  # Work for, with or about the young, and schemes meant for them.
  youth_work: >-
    (with/support+ing/help+ing/teach+ing/mentor+ing/inspire/inspiring/empower+ing/protect+ing/among/
    of/to/reach+ing/serve/serving/engage/engaging) [_] young (people/adults/children/carers/offenders/
    learners/patients/readers/families/person/audiences/women/men/girls) | young children/offenders/carers |
    youth/apprenticeship+s/charity/safeguarding/school+s/pupils
  criteria: >-
    ^ [job/key/essential/candidate] (requirements/qualifications/criteria) $ | about you $ |
    person specification | ideal candidate | who you are | you (are|must/should/will be) : |
    (we're|we are) looking for $
  aged: "@years !@unit [years/yrs] [old|of age]"
  range: (16..21|@years) [-/to/and] @years !@unit [years/yrs [old|of age]]

rules:
  age.young:
    subject: older
    harm: exclusion
    severity: medium
    confidence: 0.88
    match: |
      (@seek|join/we're/you're/be/our/hiring|we/you/who are|candidate/applicant/who/team/culture is) [a/an/our]
        [_ [,/and]] <young/youthful [,/and] energetic/dynamic/vibrant>
        !(city/population/country/democracy/dog/puppy/child/neighbourhood/neighborhood) => motivated
      ^ <young/youthful [,/and] energetic/dynamic/vibrant> [_2] (@workers|wanted/needed|$) => motivated
      (@seek|join) [a/an/our/some] [team of] @described_as <young/youthful> [,/and] @described_as
        @workers => (delete)
      (@seek) (someone/somebody/people/candidates) [who is/are] [_ [,/and]] <young/younger> (,/and) _ => (delete)
      (@seek) (someone/somebody/people/candidates) [who is/are] <young/younger>
      @seek [a/an] <younger> [_] @workers => (delete)
      (we're|we are|our team is) [a] [_ [,/and]] <young/youthful> [[,/and] _] (team/crew/bunch/workforce) => (delete)
      (you/candidate+s/applicant+s|^) (are|is|must/should/will be) [a/an] [@items] <young/youthful>
        (,/and) _ => (delete)
      (you/candidate+s/applicant+s|^) (are|is|must/should/will be) @items <young/youthful> $ => (delete)
      (you are|you're|candidate/applicant (is|will be)) a/an @described_as <young/youthful> [,/and]
        @described_as @workers => (delete)
      (you/candidate+s/applicant+s) (are|is|must/should/will be) <young/youthful> $
      ^ [_ ,] <young> [,/and] @described_as (@workers|waitresses/waiters) (wanted/needed/required) => (delete)
      (wanted/needed/required) [:/-] [a] <young> [[,/and] _] [_] @workers => (delete)
      (@seek|you) _3 <(grew|grown) up (with/on) [a/the] (smartphone+s/internet/tiktok/instagram|social media)>
      (bring+s+ing/inject+s+ing) [in/some] <(young/fresh) blood> => new ideas
      (young/fresh) blood
      <youthful> (energy/enthusiasm/drive/outlook/spirit/attitude) _12 @selection => (delete)
      (@seek|bring/with/have) [a/an] <youthful> (energy/enthusiasm/drive/outlook/attitude/image) => (delete)
    unless: |
      @youth_work
      @lawful
      police/missing/suspect/vampire+s/transfusion+s/sample+s/stain+s/wound/stool
    excepting: >-
      young [[,/and] _] company/startup/business/firm/brand |
      young _ programme/program/scheme/club | young at heart | young and old | when you/they are young
    doubt: "@narrative"
    reason: "{words} asks for youth, which tells older people not to apply."
    suggestion: Describe the skills and the attitude that the work needs, at any age.
    flags: ["We need a young, energetic salesperson.", Join our young team.]
    passes: [We are looking for a mentor to support young people., We are a young company.]

  age.limit:
    subject: older
    harm: exclusion
    severity: high
    confidence: 0.92
    match: |
      (@anyone|you/he/she/they/and|^) (must/should|need+s/has/have to|ideally/preferably) [be] [@items] <[aged] (under/below|younger than|
        no older than|no more than|not more/older than) [the age of|age] @years !@unit [years/yrs [old|of age]]>
        ($|and/to/with/at/on/or)
      (must/should) <not be (over/above|older than) [the age of] @aged> !@unit
      (@anyone|you/he/she/they|^) [will] (must/should|ideally/preferably) be <[aged] [between] [the ages of] @range>
        ($|and/to/with/at/on)
      (@seek|wanted/needed/required/ideally/preferably/ideal/applicants/candidates) _8
        <(aged/age/ages) [:] [between/from] (@range|under/below @aged !@unit)>
      (@seek|ideal) _6 <(between the ages of @range|(16..21|@years) [-/to] @years years/yrs old|
        under @years years/yrs (old|of age))>
      (@seek|ideal) _6 in their/his/her/your <[early/mid/late] @decade [or/and @decade]>
      (@seek) (someone/somebody|[a/an] [_] @role|candidates/applicants/staff) <under/below @years> $
      (open/available/limited/restricted) [only] to [_] (staff/employees/applicants/candidates)
        <[aged] (under/below) [the age of|age] @years !@unit>
      (candidates/applicants) <between @range> (are/is) (preferred/wanted|invited to apply)
      (maximum/max/upper) [.] age [limit] [:|is|of] @aged
      age limit [:|is|of] (@range|@aged)
      ^ <age [range/requirement] : (@range|under/below/max @aged|up to @aged)>
      ^ <(under/over @decade|under @years|aged/ages @range) only> $
      (candidates/applicants/you) [_3] <born (after|in or after|no earlier than) 1960..2005>
      (must/will/shall|required to) retire (at/by) [the age of|age] @years
    unless: |
      @lawful
      @youth_work
      @narrative
      insurance/insurer+s/survey/study/respondents/visa/police/suspect/temperature/score/bmi/pilot+s/
        audience/market/consumers/customers/readers/users/patients/judges/ticket+s/fare+s/size
    reason: "{words} sets an age limit, which may be unlawful."
    suggestion: Remove the limit, and state the skills or the experience that are needed.
    flags: [Applicants must be under 35., "Bar staff wanted, aged 18-25."]
    passes: [Applicants must be over 18 to serve alcohol., Your essay must be under 30 pages.]

  age.digital-native:
    subject: older
    harm: exclusion
    severity: medium
    confidence: 0.85
    plurals: true
    match: |
      digital native => confident user of digital tools
    excepting: digital native (brand+s/company/companies/business+es/bank+s/publisher+s)
    doubt: "@narrative | research/study | (to/the/these) digital natives"
    reason: "{words} means someone born after the internet, so it stands in for an age limit."
    suggestion: Name the tools that the person must be able to use.
    flags: [You are a digital native.]
    passes: [We sell to digital native brands.]

  age.listed:
    subject: older
    harm: exclusion
    severity: high
    confidence: 0.85
    match: |
      ^ <[age+d] (under/below|younger than|no older than) @years !@unit [years/yrs [old|of age]]> $
      ^ <age+d [between] @range> $
      ^ <(16..21|@years) [-/to] @years years/yrs (old|of age)> $
      ^ <young/youthful> (,/and) _ [_] $ => (delete)
      ^ @items <young/youthful> $ => (delete)
      ^ <recent [college/university] graduate> $ => ...
    follows: "@criteria"
    unless: "@lawful | @youth_work | @evidence"
    reason: "{words} makes age a requirement, which may be unlawful."
    suggestion: List the skills or the experience that are needed, at any age.
    flags: ["Requirements:\n- Good with people\n- Under 30"]
    passes: ["Readers by age:\n- Under 30\n- Over 30"]

  age.career-stage:
    subject: older
    harm: exclusion
    severity: medium
    confidence: 0.72
    match: |
      (recent/fresh/new) [college/university] (graduates/grads) (only/preferred)
      only (recent/fresh) [college/university] (graduates/grads)
      (@seek|must be|ideal candidate is|ideal/perfect for|would suit) [a/an] @described_as
        <recent/fresh [college/university] (graduate+s/grad+s)> => ...
      (must/should) have <graduated (within|in) the last/past _ years>
      (no more than|maximum [of]|max|not more than|at most) _ years ['s] [of] [_] experience
      (fresh/straight) out of (college/university/school/uni) _8 @selection
      (@seek) _6 <(fresh/straight) out of (college/university/school/uni)>
    unless: |
      @lawful
      welcome/encouraged/scheme/programme/program/alike | or/and experienced | career changers
    reason: "{words} screens by career stage, which mostly shuts out older people."
    suggestion: Say that the role is entry-level, and leave it open to anyone.
    flags: [Recent graduates only., We are looking for a recent graduate.]
    passes: [Recent graduates and career changers are welcome.]

  age.too-old:
    subject: older
    harm: stereotype
    severity: medium
    confidence: 0.85
    match: |
      (he/she/they/you/they're/you're/candidate/applicant|Name) [_3] <too old (for/to) [the/this/our/a/be] _>
      (he/she/they/candidate/applicant|Name) [_3] <too young (to lead/manage|to be [a] manager/director/taken|
        for management/leadership)>
      (he/she/they/candidate/applicant) (is/are/'s/seems/looks) [_2] <too old> $
      (can't/cannot|can not) teach an old dog new tricks
      (he/she/they/staff/workers/employees|Name) [_3] <(over the hill|past it|past his/her/their prime|
        past his/her/their sell by date|long in the tooth)> ($|and/for/to/now)
      (at/given/considering) his/her/their age [,] _6 (@dont|unlikely/struggle+s/hardly/slow)
      (having/had/has) a <senior moment> => lapse
      (put/putting) [him/her/them] out to pasture
      so (easy/simple) [that] [even] [your/my/a] (grandma/grandmother/granny/grandpa/gran/nan/grandad/
        grandparents/seniors/pensioners) can/could
      ok/okay [,] boomer
    unless: |
      never/not/isn't [_] too old | child/children/school/toy+s/nursery/junior/youth/horse+s/cow+s/dog/cat
      @lawful
    excepting: |
      (walk+ed+s/went/drove/ran/go/goes/flew/live+s+d/rode/came) [_] (over the hill|past it)
      (access/way/walk/drive/path/road/route/view+s/minutes) [to/of/from] _4 over the hill
      (just/right/directly) over the hill
    doubt: was/were/felt/thought
    reason: "{words} writes someone off because of their age."
    suggestion: Speak of the person's skills and results instead.
    flags: [She is too old for this role., Frankly he is over the hill.]
    passes: [You are never too old to learn., They walked over the hill., Our nearest town of Bellevue is just over the hill.]

  age.label:
    subject: older
    harm: stereotype
    severity: medium
    confidence: 0.8
    match: |
      old (fogey+s/fogies/geezer+s/fart+s/codger+s/coot+s/dear+s/crone+s)
      (coffin dodger+s|wrinklies|silver tsunami)
      (he/she/they/managers/staff/colleagues) (is/are/'s) [a/such/just] [a] [bit of a] <dinosaur+s/fossil+s> $
      (office/corporate) dinosaur+s
      senile old _
    reason: "{words} mocks people for their age."
    suggestion: Say “older people”, or leave age out.
    flags: [The board is a bunch of old fogeys.]
    passes: [The museum has two dinosaurs.]

  age.coded-weak:
    subject: older
    harm: wording
    severity: low
    confidence: 0.42
    match: |
      <(energetic|high energy)> [[,/and] _] @workers => motivated
      (be/are/is) [_ ,/and] <energetic> => motivated
      overqualified
      over qualified
      <the elderly> ($|are/and/in/who/with) => older people
      (recent/fresh) [college/university] graduate+s/grad+s
      (mature/seasoned) @role
      fresh faced
      (graduation year/date|year of graduation) _6 (required/must/cv)
    reason: "{words} is often read as a signal about age."
    suggestion: Name the skill or the experience that you mean.
    flags: [We want an energetic assistant.]
    passes: [The reaction releases energy.]
