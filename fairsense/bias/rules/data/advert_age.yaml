# Age in adverts. The setting does much of the work here, so the patterns can be loose.
lexicons:
  spelt: (twenty/thirty/forty/fifty/sixty) [one/two/three/four/five/six/seven/eight/nine]
  # An upper limit, perhaps repeated in brackets: "forty-five (45)".
  cap: (22..65|@spelt) [, 22..65 ,] !@unit
  floor: 16..55|eighteen/nineteen|@spelt
  yrs: years/year/yrs/yr
  old: "@yrs [.] (old+s|of age) | y [./or] o | yo"
  through: "[-/to/and/until/till|up to]"
  span_of_years: "[between/from/within] @floor [@yrs] @through @cap"
  # An age below 22 is mostly a legal minimum, unless it ends a range.
  span_of_youth: "[between/from] 14..20 [@yrs] @through 17..21 !@unit"
  at_most: >-
    under/below/within/max/maximum/upto | up to | (less/younger) than | at most | max/maximum [./:/of] |
    till |
    (no/not) [be/to] ((more/older/elder/greater) than/then|above/over/exceed+ing/beyond|have attained/reached/exceeded)
  or_younger: "[,] (or/and) (younger/below/under/less) | [,] max/maximum"
  age_is: >-
    age+d+s [limit/range/bracket/group/requirement+s/criteria/preference/bar/required/preferred]
    [, _ [_] ,] [:/-] [-] [(should/must/shall/to) [be]|is/of] [preferably/ideally/around/about/strictly]
  # People whom the work serves, whose age is no limit on who may do it.
  served: >-
    students/pupils/learners/children/kids/patients/clients/customers/consumers/users/audience+s/
    market/demographic/farmers/readers/listeners/viewers/youth+s/adolescents/dependents/dependants/
    beneficiaries/participants/players/athletes/population/targeting/serving/teaching |
    young people/adults/women/men | (with/for/of/to/among) adults/women/men/people/individuals/girls/boys
  about_years: >-
    experience/exp/service/history/track/record/career/warranty/mortgage/term/contract/old/ago/
    standing/tenure/business/operation+s/expertise/industry
  stated_age: >-
    @age_is (@span_of_years|@at_most @cap|@cap [@yrs] @or_younger) [@old|@yrs] |
    @at_most [the] @age_is [of] @cap [@old|@yrs] | (maximum/max/upper) [.] @age_is @cap [@old|@yrs] |
    age limit/bar [:/-/is/of] @cap [@old|@yrs] | between the ages/age of @span_of_years [@old|@yrs] |
    (@span_of_years|@at_most @cap) @old | @cap @old @or_younger | @cap @or_younger @old |
    @span_of_years @yrs age | @at_most @cap @yrs age
  age_exempt: >-
    @exempt | apprentice+s+ship+ships/traineeship+s/funding/funded/insurance/insurer+s/coverage/pension/
    retirement/dependent+s/dependant+s/contribution+s/leave/free/holiday/ticket+s/fare+s/wage/
    building+s/house/vehicle+s/car/truck/equipment/adea/protected/military/conscription/compulsory/regiment | working holiday |
    (company/business/firm/brand/bank/organisation/organization/home/apartment) (is|that is) | i (am|have) | i'm

rules:
  age.limit (in adverts):
    subject: older
    harm: exclusion
    severity: high
    confidence: 0.88
    within: [job]
    match: |
      @stated_age
      (^|be/are) <(between/from) @floor [@yrs] @through @cap @yrs> !([of] [_2] @about_years)
      (^|be/are) <17..40 [-/to] (24..60) @yrs> ($|only/and/with/male/female)
      (^|be/are/is/candidate+s/applicant+s/preferably) <(under/below/till|not [be] (above/over|more than)|not exceeding|not have crossed) @cap [@yrs]> ($|and/as/at/by/on/with/to/preferred/only/can/may/are)
      ((no/not) [be] older/elder|younger) than/then @cap [@old|@yrs]
      (under/below) 25s/30s/35s/40s/45s/50s only
      (^|be/are) <@cap [@yrs] @or_younger> ($|and/as/at/by/on/with/to)
      ((must/should) be|candidate/applicant is) <18..35 [-/to] 24..60> ($|and/with)
      (candidates/applicants/officers/graduates|@role) <not (above/over|more/older than) @cap @yrs> !([of] [_2] @about_years)
      (male/female/males/females/ladies/girls/boys/girl/lady/woman/man) [,] [from/between] <18..35 [-/to/and] 23..60 !@unit [@yrs]>
      (@anyone) <(above/over|older than) @cap [@old|@yrs]> (need/should/will/are/do/can/may/must) [requested] not
      (candidate+s/applicant+s/be/you/someone/ideally/preferably|@role) _3 in [their/his/her/your] [or her] <[early/mid/late]
        [[-/to/or] mid/late] @decade [or/and/to [early/mid/late] @decade]>
      (^|candidate+s/applicant+s/be) _2 <born (after/between/from|in or after|not/no earlier than|not before) 1960..2010>
      (men/women/ladies/girls) <up to @cap>
    excepting: |
      @served _6 (@stated_age|@span_of_years)
      @stated_age _2 @served
      (experience/exp/service/tenure/duration) _4 [:/-] [-] [@at_most] (@span_of_years|@cap) @yrs !(old|of age)
    unless: "@age_exempt | @narrative"
    reason: "{words} sets an age limit, which may be unlawful."
    suggestion: Remove the limit, and state the skills or the experience that are needed.
    flags:
      - "Cashier needed. Age: 20 - 30 years."
      - Applicants should not be more than forty-five (45) years of age.
      - "Dispatch rider wanted, 25-40yrs, with a permit."
    passes:
      - The teacher will work with students aged 16 to 25.
      - "Manager needed. Experience: 20-25 years."

  age.limit (up to 21):
    subject: older
    harm: exclusion
    severity: high
    confidence: 0.85
    within: [job]
    match: |
      ^^ <@span_of_youth @old> (only|$$)
      (^^|you/candidate+s/applicant+s) (are|must/should be) <[aged] @span_of_youth @old>
      (^^|must/should be|candidate+s/applicant+s) <@age_is @span_of_youth [@old|@yrs]> ($$|only)
      (^^|position/role/job/post/vacancy [is]) [only] (for|suitable for|open to) <@span_of_youth @old>
      only <@span_of_youth @old> (may/can/should/need) apply
      we [only] (hire/employ/recruit) [only] <@span_of_youth @old>
    unless: "@age_exempt | @narrative | @served | pay/paid/rate+s/hour+s/hourly/£"
    # The advert has named the scheme already, mostly in its title.
    doubt_after: apprentice+ship+ships/traineeship+s
    reason: "{words} sets an age limit, which may be unlawful."
    suggestion: Remove the limit, or state the scheme that allows it.
    flags: [Applicants must be 16-18 years old., "Cashier wanted. Only 16 to 19 year olds may apply."]
    passes:
      - The teacher will coach 16-18 year olds.
      - "Cashier wanted. 16-18 year olds only, due to government funding."

  age.limit (alone):
    subject: older
    harm: exclusion
    severity: high
    confidence: 0.85
    within: [unknown, letting, job]
    match: |
      ^^ [you (are|must/should be)|you're|must/should be] <@stated_age> [only/please] $$
      ^^ [ideally/preferably] [,] (you (are|must/should be)|you're|must/should be) <(((no/not) older|younger) than @cap|between @floor and @cap|
        in your [early/mid/late] @decade [or @decade])> $$
      (tenant+s/flatmate+s/housemate+s/roommate+s/lodger+s) (must/should) be <@stated_age>
      (open/offered/available/limited/restricted/given) [only] to [_] (staff/employees/workers/applicants/candidates)
        <[aged] (under/below) [the age of|age] @cap>
    unless: "@age_exempt"
    reason: "{words} sets an age limit, which may be unlawful."
    suggestion: Remove the limit, and state what is really needed.
    flags: ["You are 28 years old, or younger.", "Age: 20-30"]
    passes: [This oak is under 40 years old., "Ages 3-12"]

  age.limit (minimum):
    subject: younger
    harm: exclusion
    severity: high
    confidence: 0.7
    within: [job]
    match: |
      (^|be/are) <(at least|minimum [of]|above/over|not [be] (less/younger than|below/under)) 26..55 @old>
      (^|be/are) <26..55 @old (and/or) (above/over/older)>
      [minimum/min] @age_is (at least|minimum|above/over|not (less/younger than|below/under)) 26..55 !@unit [@old|@yrs]
      minimum/min [.] @age_is 26..55 !@unit [@old|@yrs]
      @age_is 26..55 [@yrs] (plus|and/or above/over/older)
      (must/should) <not be younger than 26..55 [@old|@yrs]>
    excepting: "@served _8 26..55"
    unless: "@age_exempt | @narrative"
    reason: "{words} sets a minimum age that no law asks for."
    suggestion: Remove the limit, and state the experience that is needed.
    flags: [Candidates must be at least 35 years old.]
    passes: [Candidates must be at least 21 years old.]

  age.young (team):
    subject: older
    harm: exclusion
    severity: medium
    confidence: 0.8
    within: [job, unknown]
    match: |
      (a/an/our/the/with/of/in/and/,/are) <young/youthful> [,/and] @qualities @colleagues => (delete)
      ^ <young/youthful> (,/and) @quality_word [[,/and] @qualities] (@colleagues|@hires) => (delete)
      ^ [a] <young/youthful @qualities @colleagues>
      ^^ a <young> @qualities @role $ => (delete)
      (team/crew/colleagues/staff) (is/are/'s) [@items] [very] <young/youthful> (,/and) _ => (delete)
      (team/crew/colleagues/staff) (is/are/'s) [@items] [very] <young/youthful> $
      (@seek|invite+s/inviting|applications from|bunch of|opportunity/opening+s/vacancy/vacancies for|team/group of|we are|we're|are you|you are|as) [a/an/some/1..20]
        @qualities <young/youthful> [,/and] @qualities @hires => (delete)
      @seek [a/an] @qualities <young> (,/and) @quality_word => (delete)
      ^ <young/younger @qualities @hires> _4 (wanted/needed/required/preferred/only|can/may/should apply)
      (must/should|need+s to) be @qualities <young> (,/and) _ => (delete)
      (team/squad/bunch/group/crew) of <(twenty/thirty/20/30) somethings>
      average age [of|in] [our/the] [team/staff/employees] (is/of) [around/about/just/only] 20..35
      ^ <young> (,/and) @quality_word [(,/and) _ [_]] $ => (delete)
    excepting: |
      young [[,/and] _] [_] company/startup/business/firm/brand/organisation/organization/agency | young at heart |
        young and old/older | young _ programme/program/scheme/club/award+s/network
    unless: "@youth_work | @exempt | @narrative | season/league/coach/squad/match/goals/players"
    reason: "{words} makes youth the norm here, which tells older people that they will not fit."
    suggestion: Describe how the team works instead.
    flags: ["Join a fun, young and very sociable team.", "Young crew, friendly atmosphere"]
    passes: [We are a young company with a small team., You will coach a young squad this season.]
