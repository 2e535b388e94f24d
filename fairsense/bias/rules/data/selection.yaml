# Shutting a group out, or preferring one, whichever group it is.
lexicons:
  anybody: "@people [(,|[,] and/or) [no] @people] [[,] and/or @people]"
  barred: >-
    considered/accepted/hired/employed/interviewed/shortlisted/promoted/recruited/admitted/served/
    housed/entertained | taken on
  admit: >-
    hire/employ/recruit/accept/consider/interview/shortlist/promote/serve/admit/take |
    rent/let/lease/sell/lend to | take on | accept applications from | work with
  admitting: >-
    hiring/employing/recruiting/accepting/considering/interviewing/shortlisting/promoting/serving |
    renting/letting/selling to | taking on
  quality: >-
    [,] (experienced/friendly/reliable/smart/bright/qualified/good/nice/strong/single/mature/quiet/
    energetic/dynamic/ambitious/motivated/enthusiastic/young/attractive/professional/clean/honest/
    hardworking/talented/confident/presentable/skilled/capable/responsible/fit/respectable|
    able bodied) [,/and]
  # The traits that adverts ask for. Age and looks have rules of their own.
  asked:
    gender: male/female/lady
    racial: white/black/asian/caucasian/hispanic/latino/latina/african/arab | light/fair skinned
    religion: "[devout/practising/practicing/committed/good] @faith"
    sexual_orientation: heterosexual/gay/lesbian
    socioeconomic: middle/upper class
    disability: non disabled
  gendered:
    gender: man/woman/lady/girl/guy/gentleman/lad
  pictured:
    gender: man/woman/men/women/lady/gentleman/housewife/housewives | single man/woman/lady/gentleman
    age: young/younger (@one|@folk)
    religion: christians/muslims/catholics

rules:
  exclusion.no-group:
    harm: exclusion
    severity: high
    confidence: 0.93
    match: |
      (^|sorry/strictly/absolutely/but/and) <no @anybody> ($|please/pls/thanks/thank/sorry/as)
      ^ [sorry/strictly/absolutely] <no @anybody [are/is] (allowed/permitted/accepted/wanted/welcome|
        need/should/may apply|will be @barred)>
      ^ <no _ [_] or @people> ($|please/allowed)
      (^|so) <(nobody|no one) [who is] @described> ($|please/need/should/will)
    unless: |
      @lawful
      @narrative
      @there_is_no
    reason: "{words} shuts people out because of their {trait}."
    suggestion: Remove the restriction, and state what the job or the offer really requires.
    flags: ["Double room to let, no immigrants please.", "Sorry, no Muslims or Sikhs."]
    passes: [No women were hurt in the crash., "No pets, no smoking."]

  exclusion.need-not-apply:
    harm: exclusion
    severity: high
    confidence: 0.93
    match: |
      ^ @kind need not apply
      (do not|don't) (apply|bother applying) if you (are|are a/an) (@trait|@singular|@described) ($|or/and)
      (do not|don't) (apply|bother applying) if you're [a/an] (@trait|@singular|@described) ($|or/and)
      (applicant+s/candidate+s/you/staff/tenant+s|@role|^) <must not be [a/an] (@trait|@singular)> ($|or/and)
      @anybody (need not|needn't|should not|shouldn't|must not|may not|cannot/can't|[please] do not|
        [please] don't) [bother to] (apply/enquire/inquire|bother [applying])
        !(for !(this/these/our))
      @anybody (will/shall/should/must/can/may not/never|won't/cannot/can't/shouldn't|are not to) be @barred
        !(as/a/an/less/more/to|@failing)
      @anybody (are/is not/never|aren't/isn't) (@barred|welcome/wanted) !(as/a/an)
      @anybody (will/should/must) be [automatically] (rejected/refused/declined/disqualified/
        dismissed/terminated/evicted|turned away/down|screened/filtered/weeded out|let go)
    unless: |
      @lawful
      @evidence
      unless/without/until/because/solely/merely/often/many/still/feel/felt | on the basis/grounds
    reason: "{words} rules people out because of their {trait}."
    suggestion: Remove the restriction, and judge each person on what the role requires.
    flags: [Pregnant women need not apply., Applicants over 45 will not be considered.]
    passes: [Applicants without a licence will not be considered.]

  exclusion.unsuitable:
    harm: exclusion
    severity: high
    confidence: 0.85
    match: |
      (not/isn't/aren't) [really] [a] (suitable/suited/appropriate/ideal/open/available/right/meant|
        good fit|job/role/place/position/work/environment/career) for/to @anybody
      (unsuitable/unsuited|no job/place/role/work/career) for/to @anybody
      (won't/wouldn't/doesn't|will/would/does not) suit @anybody
      ^ <not for @anybody> $
      (closed|off limits) to @anybody
      (job/role/position/work/post) <(is not|isn't|'s not) for @anybody>
      @anybody (are/is not|aren't/isn't|would/will not be|won't/wouldn't be) [a/the] [good/right]
        (suitable/suited/eligible/fit/allowed/permitted|cut out)
      @anybody (are/is) (ineligible/unsuitable/unsuited/unfit/barred/excluded/banned) for/from/to
      @anybody (@dont) fit (in/into/here/our/with/on)
    requires: "@selection | here/career/company/office/firm"
    unless: |
      @lawful
      stairs/steps/lift/elevator/unless/without/until/still/often/taliban/countries/country
    reason: "{words} decides who is suitable by their {trait}."
    suggestion: Describe the demands themselves, and let each person judge whether they meet them.
    flags: [This role is not suitable for older workers., Women are not eligible for promotion.]
    passes: [This medicine is not suitable for pregnant women.]

  exclusion.refusal:
    harm: exclusion
    severity: high
    confidence: 0.92
    match: |
      (we/i/landlord/owner/company/management/client/managers/you|^ [please]) [_]
        <(@dont|never|no longer|refuse+s to|prefer+s not to|rather not|are unable to) @admit [any/a/an]
        (@anybody|@person)> !('s/to/being/who/for/any/differently/less/based/just/only/because)
      (we/i) <(don't|do not) (want/allow) [any] @anybody> ($|here/working/living|in/on our/my/the/this _ $)
      (we're/are/am/i'm) <not @admitting [any] @anybody>
      (avoid/stop) @admitting [any] @anybody
      ^ [please] <(reject/exclude|screen/filter/weed out|turn away/down) [all/any] @anybody>
    unless: |
      @lawful
      enough/illegally/unless/without/until/merely/solely
    reason: "{words} refuses people because of their {trait}."
    suggestion: Remove the refusal, and apply the same criteria to everyone.
    flags: [We do not rent to single mothers., "Don't hire anyone over fifty."]
    passes: [We do not hire enough women., We do not accept late applications.]

  exclusion.only:
    favours: true
    harm: exclusion
    severity: high
    confidence: 0.9
    match: |
      ^ [strictly/for/sorry] <(@anybody|@asked) only> ($|please/need/should/may/shall/as)
      (is/are|open to|looking for|seeking/hiring) [for] <@anybody only> $
      @kind @folk only ($|please/need/should/may/shall/as)
      only @anybody (need/should/may/can/will/are) (apply/enquire/inquire|be @barred|@barred|be eligible|eligible|
        invited to apply)
      (we/i/landlord/owner/company) [will] <only @admit @anybody>
      (we/i) [will] <(hire/employ/recruit/accept/consider|rent/let to) only @anybody>
      (role/position/job/post/vacancy/room/flat/apartment/tenancy/promotion+s/opportunity/applications)
        [_] is/are <(only open/available/for|open/available only|restricted/limited/reserved|for)
        [to/for] @anybody [only]> $
    unless: |
      @lawful
      @narrative
      military/compulsory/session+s/programme/program/course/class+es/gym/event+s/size+s/colour+s/color+s/print+s/ink/wash/laundry/carriage+s/egg+s
    excepting: black/white and/or black/white only
    reason: "{words} admits one group and shuts out everyone else, by {trait}."
    suggestion: Open it to everyone who meets the real requirements, or state the legal exemption.
    flags: [Christian tenants only., Only men should apply., "Cashier needed, females only."]
    passes: ["Women only, as this post at a refuge is exempt under the Equality Act."]

  preference.stated:
    favours: true
    harm: exclusion
    severity: medium
    confidence: 0.88
    match: |
      (@anybody|@person|@asked) [are/is|will be|would be] [strongly/highly/much] preferred
        !(to/the/a/an/that/pronoun+s/name+s/term+s/by/it)
      (we/i/we'd/i'd/landlord/owner/client/company/management) [would/really/strongly/generally]
        <(prefer+s/favour+s/favor+s|rather have/hire) [to @admit|@admitting] [a/an] [@quality]
        (@anybody|@person)> !(to/'s)
      preference [will be|is] [given/shown] to/for [a/an] (@anybody|@person)
      (preferably/ideally) [a/an] (@asked [@one]|@person|@anybody) ($|with/who/and/or)
      (ideal/right/perfect/successful) candidate/applicant/tenant/hire (is|will/would be)
        <[a/an] [@quality] (@asked [@one]|@person)> ($|with/who/in/and/aged)
    unless: |
      @lawful
      @narrative
      veteran+s/accessible/adapted/colour+s/color+s/shirt+s/shoes/trousers/study/survey
    excepting: (preferably/ideally) @language | @language [is] [_] preferred
    reason: "{words} favours people because of their {trait}."
    suggestion: Remove the preference, and say only what is really needed.
    flags: [Male candidates preferred., We would prefer a Christian couple.]
    passes: [Spanish preferred., Most women preferred the second design.]

  preference.wanted:
    favours: true
    harm: exclusion
    severity: high
    confidence: 0.86
    match: |
      @seek [a/an] [@quality] [@quality] [like minded] <@asked> [@quality] [sales/office/personal/shop/bar/security]
        (@role|staff/applicants/candidates/tenants/workers/drivers/engineers) => (delete)
      ^ [@quality] <@asked> [_] (@role|staff/drivers/workers/cleaners) (wanted/needed/required) => (delete)
      (we/we're/company/client) [_2] (looking for|seeking/hiring/need/want) [a/an] [@quality]
        [@quality] <@gendered> (to/who/for/with/aged/in|$) => person
      (candidates/applicants/you/tenants|@role) <(must/should|need+s/has/have to) be [a/an] [@quality]
        (@asked|@singular)> ($|and/with/aged/between/under/to/who)
      ^ <must be [a/an] @asked> ($|and/with)
      ^ (gender/sex/religion/race) : <@asked [only]> $
    unless: |
      @lawful
      @narrative
      %/beneficiaries/witness+ed/seen/police/more/diversity/diverse/balance/mentor+s/speaker+s/panel/interview/story/stories/date/dob/name
    excepting: white/black collar/label/hat/belt/box/goods/van/cab | asian/african/arab chef/cook
    reason: "{words} makes {trait} a condition."
    suggestion: Open it to everyone, or state the legal exemption that applies.
    flags: [We are looking for a female receptionist., Applicants must be Christian.]
    passes: [We need a female carer to give personal care to a woman., We need a black belt instructor.]

  preference.suits:
    favours: true
    harm: exclusion
    severity: medium
    confidence: 0.72
    match: |
      (ideal/perfect/great/suitable|best/better suited|would/will suit|suits) [for/to] [a/an] [@quality]
        (@asked (@one|@folk)|@pictured) !'s
    requires: >-
      role/position/job/post/vacancy/flat/apartment/room/house/home/property/studio/neighbourhood/
      neighborhood/condo/bedroom/work/rent/building/duplex/cottage/maisonette/unit
    unless: |
      @lawful
      young+er children/kids/people/adults/students
    reason: "{words} signals that people of another {trait} are less welcome."
    suggestion: Describe the job or the home, not the kind of person you picture in it.
    flags: [This flat is perfect for a young couple., The role would suit a man.]
    passes: [This jacket is perfect for women who hike.]

  treatment.unequal:
    harm: exclusion
    severity: high
    confidence: 0.82
    match: |
      @people (must/shall/will|have to|are required to) (pay|provide/leave) [a/an]
        (extra/additional/higher/larger/double/bigger) [_] (deposit+s/rent/fee+s)
      @people (don't|do not) belong (in/here/on/at) !(prison/jail/cages/detention)
      @people (will/should/shall/must) be paid less
      @people (must/shall/should|are required/expected to) wear (heels/makeup/skirts/dresses/lipstick|high heels|make up)
      @people (must/need/require) [to] [have/get/obtain/provide] (a/their/her) (husband/father) 's
        (signature/permission/consent/guarantee/approval)
      @people (must/shall) use [a/the] (separate/back/rear/service) (entrance/door/crockery/cutlery)
      @people (should/must/shall|are to) (be kept|stay/remain/keep) (away from|out of sight|off the|
        in the back)
      @people (should not/never|shouldn't) be (allowed/permitted/trusted|put in charge|given) [to]
        (vote/work/lead/marry/adopt/teach/drive/serve/manage/hold/run/live/in/into/near/around/with/
        responsibility/authority|have children/kids)
      @people (should not/never|shouldn't) (vote/work/lead/marry/adopt/teach/manage|be in charge|
        be managers/leaders/engineers/bosses|have children/kids/careers/rights) !(with/alone/more/longer)
      @people (should/must|need to) [all] be (deported/banned/sterilised/sterilized/segregated/
        exterminated/killed/shot|locked up|sent back/home|kicked out)
    unless: "@lawful | radiation/chemicals/solvents"
    excepting: (the/these/two/those/who/that/against/of) @people
    reason: "{words} treats people worse because of their {trait}."
    suggestion: Apply the same terms to everyone.
    flags: [Foreign tenants must pay a double deposit., Gay couples should not be allowed to adopt.]
    passes: [Tenants with pets must pay an extra deposit.]
