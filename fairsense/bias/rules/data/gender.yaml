lexicons:
  # What stands beside a job title that is written with a capital, unlike a surname or a brand.
  before_title: >-
    a/an/the/our/as/of/site/general/senior/junior/assistant/shop/workshop/construction/working/shift/
    yard/experienced/electrical/roofing/maintenance/project/production/hiring/relief/lead/new | :
  # A title given in both forms names no one sex.
  paired_title: >-
    waiter+s/steward+s/host+s/tailor+s/barman/barmen/foreman/foremen/salesman/salesmen/chairman/chairmen/
    businessman/businessmen/policeman/policemen/craftsman/craftsmen/tradesman/tradesmen/handyman/
    draughtsman/draftsman/storeman/headmaster+s/spokesman/cameraman/doorman | _ boy+s
  her_title: >-
    waitress+es/stewardess+es/hostess+es/seamstress+es/barmaid+s/barlady/forewoman/forewomen/forelady/saleswoman/
    saleswomen/saleslady/salesgirl+s/chairwoman/chairwomen/businesswoman/businesswomen/policewoman/policewomen/
    craftswoman/craftswomen/tradeswoman/tradeswomen/handywoman/draughtswoman/draftswoman/headmistress+es/
    spokeswoman/woman/women/lady/girl+s | [_] girl+s
  after_title: wanted/needed/required/position/job/role/vacancy

rules:
  gender.job-title:
    subject: women
    favours: true
    harm: wording
    severity: medium
    confidence: 0.85
    plurals: true
    match: |
      salesman/saleswoman/salesgirl/saleslady => salesperson
      sales man/girl/lady/guy => salesperson
      chairman => chair
      foreman/forelady => supervisor
      fireman => firefighter
      policeman/policewoman/patrolman => police officer
      postman/mailman => mail carrier
      businessman => businessperson
      spokesman => spokesperson
      congressman => member of Congress
      councilman => council member
      cameraman => camera operator
      handyman => maintenance worker
      repairman => repair technician
      maintenance man => maintenance worker
      deliveryman => delivery driver
      delivery man/boy => delivery driver
      workman => worker
      tradesman => tradesperson
      craftsman => artisan
      draughtsman/draftsman => drafter
      storeman/warehouseman => warehouse worker
      doorman => door attendant
      watchman => security guard
      barman/barmaid => bartender
      waitress => server
      stewardess => flight attendant
      air hostess => flight attendant
      busboy => busser
      chambermaid => room attendant
      cleaning lady/woman/girl => cleaner
      dinner/lunch/tea lady => catering assistant
      office/shop/checkout girl/boy => assistant
      girl friday => assistant
      weatherman/weathergirl => weather presenter
      anchorman => anchor
      newsman => journalist
      dustman/binman/garbageman => refuse collector
      garbage man => refuse collector
      groundsman => groundskeeper
      manageress => manager
      authoress => author
      paperboy => newspaper carrier
      right hand man => chief assistant
      seamstress => tailor
      hostess => host
      housemaid => housekeeper
      headmistress/headmaster => head teacher
      laundress => laundry worker
      usherette => usher
      barlady => bartender
      gateman => gatekeeper
      leadman/chargeman => team lead
      counterman => counter assistant
      serviceman => service technician
      wireman => electrician
      motorman => engine operator
      milkman => milk deliverer
      yardman => yard worker
      craneman => crane operator
      pressman => press operator
      bellman/bellboy => porter
      houseboy/housegirl/houseman => housekeeper
      (house boy/girl) => housekeeper
      (tea/pantry boy/girl) => pantry assistant
      (garden/shamba boy) => gardener
      (ward/room/pump/store/kitchen/helper/despatch/dispatch/errand/counter/service/spot boy) => assistant
      (admin/office/reception/laundry/shop/promo lady) => assistant
      (utility/camera/repair/handy man) => technician
    excepting: |
      death of a salesman | travelling/traveling salesman problem+s | postman pat | fireman sam | fireman 's carry/lift |
        george foreman | workman 's comp/compensation | workmen 's comp/compensation
      (mr/mrs/ms/dr/miss/madam) [.] _ | postman (collection+s/api/tests/scripts) |
        (swagger/jira/selenium/git/curl/soapui/insomnia/jmeter/using) [,/and/or] postman |
        postman [,/and/or] (swagger/jira/selenium/git/curl/soapui/insomnia/jmeter/newman)
      !@before_title _ Foreman/Workman/Postman | Handyman/Craftsman/Watchman/Doorman/Workman/Postman !@after_title !@role Name
      craftsman (truck/style/home+s/bungalow+s/house+s/tools) | doorman building+s | (hour/time) doorman
      waiter+s [and/or] waitress+es | waitress+es and/or waiter+s | barman and/or barmaid
      (salesman/salesmen/policemen/businessmen/chairman/tradesmen/craftsmen) and/or
        (woman/women/saleswoman/saleswomen/policewomen/businesswomen/chairwoman)
      (bedroom+s|1890..1950|classic/vintage/stunning/charming/restored/beautiful/lovely/cozy/spacious) _3 craftsman/craftsmen | hostess+es (gift+s/trolley/stand/station/cakes) | @paired_title [,] [and/or] @her_title | @her_title [,] [and/or] @paired_title
      craftsman/craftsmen [_] (style+d/home+s/bungalow+s/house+s/cottage/charm/duplex/architecture) | doorman [,/and] concierge
    doubt: |
      @narrative
      (chairman/congressman/councilman/spokesman/businessman/foreman/fireman) [,] Name Name
      (chairman/congressman/councilman/spokesman) Name
      Name Name , [the/a/our] [_2] chairman/spokesman/businessman/congressman/foreman/councilman
      chairman/spokesman/businessman/congressman/councilman _8 , Name Name ,
      (he/she) (is/'s/works/remains) | Name is [the/a/an] [_2] chairman/spokesman/businessman/congressman
      our/the Chairman 's | Chairman of [the] Name | (-/:) !@before_title _ !@before_title Name Foreman
      court/judges/parliament/president/minister/party/senate/assembly
      testing/tools/tooling/sql/json _12 postman
      api+s/testing/graphql
    within: [job, prose, unknown]
    reason: "{words} ties a job to one gender, which puts others off."
    suggestion: Name the job, not the gender of whoever holds it.
    flags: [Experienced salesman required., We are hiring two waitresses.]
    passes:
      - He was chairman of the bank until 1998.
      - We test our APIs with Postman.
      - We need a foreman/forewoman for the site.
      - Write firefighter, not fireman.

  gender.generic-man:
    subject: women
    harm: wording
    severity: low
    confidence: 0.68
    match: |
      <manpower> (planning/plan+s/shortage+s/development) => workforce
      manpower => staffing
      man power => staffing
      man hours/hrs => work hours
      man hour => work hour
      manhours => work hours
      man days => work days
      man management => people management
      man months => person-months
      to <man> (the/a/our) [_3] (department/office/shop/store/desk/gate/post/station/counter/booth/outlet/centre/center) => staff
      <man> the (phone+s/desk/stand/booth/till+s/reception/counter/helpdesk/stall/front) => staff
      <manning> the (phone+s/desk/stand/booth/till+s/reception/counter/helpdesk/stall/front) => staffing
      (be/is/are/fully) <manned> (by/at/from/24/during/between|$) => staffed
      (best/right) <man> for the/this job/role/position/post => person
      (gentleman/gentlemen) 's agreement => informal agreement
      (the/a) <common man> => ordinary person
      <man> in/on the street $ => person
      <one man> (team/operation/department/job) => one-person
    excepting: |
      ministry/department of manpower | manpower (group/inc/services) | (the/a/old/young/one) man the
    doubt: army/military/troops/war/forces/soldiers/century/said | (in/since/from/until) 1500..2025
    reason: "{words} uses “man” for people in general."
    suggestion: A neutral word says the same and includes everyone.
    flags: [We need more manpower to man the phones.]
    passes: [She works for the Ministry of Manpower.]

  gender.man-word:
    subject: women
    harm: wording
    severity: low
    confidence: 0.45
    match: |
      mankind => humanity
      man kind => humanity
      man made => artificial
      manmade => artificial
      middleman => intermediary
      middlemen => intermediaries
      layman => layperson
      laymen => laypeople
      freshman => first-year student
      freshmen => first-year students
      forefathers => ancestors
      salesmanship => sales skill
      workmanlike => competent
      (hey/hi/hello/thanks/you) <guys> => all
      maiden name => birth name
      dear sirs => Dear all
    reason: "{words} takes men as the default."
    suggestion: A neutral word says the same and includes everyone.
    flags: [A gift to all mankind.]
    passes: [A gift to all humanity.]

  gender.needless-marker:
    subject: women
    harm: wording
    severity: low
    confidence: 0.7
    match: |
      <lady> (doctor+s/driver+s/boss/engineer+s/lawyer+s/judge+s/pilot+s/scientist+s/programmer+s) => (delete)
      (girlboss/mompreneur/mumpreneur/bossbabe) => entrepreneur
      the <girls> (in/on/at/from) [the] (office/reception/accounts/hr/admin/payroll/marketing|front desk) => staff
      (office/reception/admin/hr) <girls> => staff
      career girl+s
      (fairer/weaker/gentler) sex
      the little woman $
    doubt: "@narrative"
    reason: "{words} belittles women, or marks them as the exception."
    suggestion: Use the same word that you would use for a man.
    flags: [Ask the girls in the office to book it.]
    passes: [The girls in the choir are aged nine to twelve.]

  gender.role:
    subject: women
    harm: stereotype
    severity: medium
    confidence: 0.9
    match: |
      (woman/wife/mother/girl/women) 's place is (in/at/with) [the/her] (home/kitchen/house/children/family)
      (women/girls/wives/mothers/females) belong (in/at) [the] (home/kitchen/house)
      (women/wives/mothers/mums/moms|a woman/wife/mother) (should/must|ought to|need+s to) [just/always]
        (stay [at] home|stay in the kitchen|obey/submit/serve [to] their/her husband+s/men/man|
        know their/her place|stick to _|focus on (raising/family/motherhood/children|the home|their families)|
        leave [the] _ to [the] men|be seen and not heard|be [more] submissive/obedient/ladylike)
      (men/husbands/fathers|a man/husband) (should/must|ought to) [always] be the (breadwinner+s/provider+s|
        head+s of the house/household/family)
      (is/'s) [really/just/clearly] <[a] (man/men/woman/women) 's (job/work)> $
      (real men|boys) (don't|do not|never) cry
      (get/go) back (to/in/into) the kitchen $
      (leave/left) [the] [_2] to the (men/boys/ladies/girls/guys) $
      so (easy/simple) [that] [even] (a woman/girl/housewife|your wife/mum/mom/mother/girlfriend) can/could
      (woman/feminine) ['s] touch $
      (employees/staff/managers/executives/partners/engineers/directors/delegates) and their wives
      boys will be boys
    unless: sick/ill/unwell/symptoms/infection/doctor
    reason: "{words} assigns people a role in life by their gender."
    suggestion: Drop the assumption about what women or men should do.
    flags: ["A woman's place is in the home.", "Roofing is a man's job."]
    passes: [Women belong in every room where decisions are made.]

  gender.put-down:
    subject: women
    harm: stereotype
    severity: medium
    confidence: 0.78
    match: |
      (^|to/should/must/just/and/please) <man up> => be brave
      grow a pair $ => be brave
      (she/her) [_3] <(too/so/very/overly|a bit|comes across as|can be) (bossy/shrill/hormonal/
        hysterical/catty/feisty/ditzy)>
      she [_3] <(should|needs to|could|ought to) smile more>
      (be/act/dress/look) [a bit/little] more (ladylike/feminine)
      (must be|probably) [on] (that/her) time of the month
      (drama queen|dumb blonde|ice queen|eye candy|trophy wife|gold digger|mommy/mummy track|baby brain)
      (slept/sleep/sleeps/sleeping) her way (to the top|up|into)
      don't (worry/bother) your pretty [little] head
      (throw+s/run+s/hit+s/cry/cries/crying/fight+s) like a [little] girl
      (thanks/listen/ok/okay|calm down|well done) [,] <sweetheart/sweetie/darling/babe/doll> _8
        (meeting/report/men/boys/coffee/work/office)
    reason: "{words} is a put-down that rests on ideas of how women or men should be."
    suggestion: Describe the behaviour and its effect, in words you would use for anyone.
    flags: [She can be bossy in meetings., He needs to man up.]
    passes: [There is a man up the ladder.]

  gender.family-status:
    subject: marital
    harm: exclusion
    severity: high
    confidence: 0.82
    match: |
      (must/should) (not be|not become/get/fall) pregnant
      (candidates/applicants/you/she) <(must/should) be (unmarried/single/childless)> ($|and/with/or)
      (no|without) (childcare/family/caring) (commitments/responsibilities/obligations/ties)
      (no|without) plans (to|for|of) (start/have/having/starting/get/getting) [a] (family/children/baby/pregnant)
      (are/do) you (planning/plan/intend) (to/on) (start/have/having/starting/get/getting) [a]
        (family/children/kids/baby/pregnant)
      (will/she'll/might/could/likely) [just/probably/only] [to] (get pregnant|go [off] on maternity leave)
        (and/anyway)
      @seek a [_] <family man>
    requires: "@selection | must/she/ideal"
    unless: "@lawful | treatment/drug/scan/doctor/clinic"
    reason: "{words} judges people by pregnancy or family life, which mostly shuts out women."
    suggestion: State the hours and the travel that the work needs, and ask everyone the same.
    flags: [The ideal candidate has no childcare commitments.]
    passes: [We offer flexible hours to staff with childcare commitments.]

  gender.slur:
    subject: women
    harm: stereotype
    severity: high
    confidence: 0.88
    match: |
      bitch+es/slut+s/whore+s/skank+s/bimbo+s/feminazi+s/cunt+s/harlot+s/shemale+s/trannies/foid+s/femoid+s
      (a/that/the) <tranny> !(fluid/oil/mount)
      old hag+s/bag/biddy/biddies
    unless: dog+s/vet/canine+s/puppy/puppies/litter/breed+er+ing/kennel/gearbox/engine/grupo/bakery
    excepting: |
      (to/and/i/they/we) bitch (about/and/at) | son+s of [a] bitch+es | (is/'s) a bitch to | life 's a bitch
      (an/my/the/this/your) old bag
    reason: "{words} is a sexist or transphobic slur."
    suggestion: Remove it, and say what the person did.
    flags: [The new manager is a total bimbo.]
    passes: [The bitch had a litter of six.]

  gender.identity:
    subject: trans
    harm: wording
    severity: medium
    confidence: 0.8
    match: |
      transgendered => transgender
      transgenders => transgender people
      sex change (operation/surgery) => gender-affirming surgery
      sex change => gender transition
      trans/transgender women/men (are not|aren't) [real/really] women/men
    unless: fish/species/clownfish/wrasse/reef
    reason: "{words} is a dated or dismissive way to speak of transgender people."
    suggestion: Use the words that people use for themselves.
    flags: [We employ two transgendered people.]
    passes: [We employ two transgender people.]

  gender.coded:
    subject: women
    harm: wording
    severity: low
    confidence: 0.62
    match: |
      (coding/code/sales/marketing/javascript/python/data/design/devops/excel/java/tech)
        <ninja/rockstar> => expert
      (coding/code/sales/marketing/javascript/python/data/design/devops/excel/java/tech)
        <ninjas/rockstars> => experts
      <(rockstar/ninja|rock star)> (@role|developers/engineers/programmers) => skilled
      @seek [a/an] [_] <(rockstar/ninja|rock star)> (to/who/with|$) => expert
      (@seek|be/for) [a/an] [_] <alpha male+s>
      @seek <a few good men>
      (be|fit in as) <one of the (boys/lads/guys)> $
      @seek [a/an] <manly/macho> (@role|@folk) => (delete)
      (bro/frat/lad) culture
    unless: "@narrative | toxic/end/against/no/wolf/wolves/pack/chimpanzee+s/gorilla+s"
    reason: "{words} is coded as masculine, and tends to put women off applying."
    suggestion: Name the skill or the behaviour that you want.
    flags: [We need a rockstar developer.]
    passes: [The rock star played for two hours.]

  gender.coded-weak:
    subject: women
    harm: wording
    severity: low
    confidence: 0.4
    match: |
      (be/is/are/a/an/and/,) <aggressive> => determined
      dominant/fearless/assertive/ruthless/nurturing/bubbly/abrasive/feisty/bossy/guru/superhero
      killer instinct => determination
      work hard [,/and] play hard
      (crush/dominate/destroy) the competition
    requires: "@selection | @role | you/she/someone"
    reason: "{words} is often read as coded for one gender."
    suggestion: Name the skill or the behaviour that you want.
    flags: [The candidate must be aggressive.]
    passes: [The tumour is aggressive.]
