# Who an advert asks for, in titles, fields and fragments.
lexicons:
  quality_word: >-
    @lively | @quality | international/diverse/creative/passionate/driven/innovative/growing/sociable/
    multicultural/agile/open/cool/great/small/highly/very/self/super/fast/hard/working/minded/paced/
    dedicated/committed/proactive/positive/active/aggressive/intelligent/educated/eager/keen/
    entrepreneurial/collaborative/supportive/relaxed/informal/modern/inspiring/awesome/happy/result+s/
    oriented/adult/well/groomed/mature/responsible/outgoing/cheerful/charming/beautiful/pretty/brilliant/exciting/competent/promising/flexible/
    engaged/multinational/spirited/healthy/decent/sharp/male/female/goal/starter/career/focused
  qualities: "[@quality_word [,/and] [and]] [@quality_word [,/and] [and]] [@quality_word [,/and] [and]] [@quality_word]"
  colleagues: >-
    [!@link _] (team+s/crew/colleagues/workforce/collective/coworkers/staff/bunch) |
    [work/working/office/team/company] (environment/atmosphere/culture/workplace)
  hires: >-
    [!@link _] [!@link _] (@role|professionals/people/person/individual+s/graduates/candidates/talent+s/minds/
    men/women/man/woman/lady/ladies/girl+s/boy+s/guy+s/males/females/engineers/developers/marketers/
    specialists/programmers/executives/officers/designers/experts/enthusiasts/entrepreneurs/freshers/
    managers/leaders/teachers/interns/agents/salespeople/applicants|go getter+s)
  one_sex:
    gender: male+s/female+s/lady/ladies/men/women/gents/girls/boys/gentlemen/guys
  a_sex:
    gender: male/female/lady/man/woman/gentleman/girl/boy/guy
  both_sexes: >-
    (male+s/men/man/boy+s/gents/gentlemen/m/guys) [!no/only _] [!no/only _] [,/-/:] [1..99] [,] [or/and] (female+s/women/woman/girl+s/ladies/lady/f) |
    (female+s/women/woman/girl+s/ladies/lady/f) [!no/only _] [!no/only _] [,/-/:] [1..99] [,] [or/and] (male+s/men/man/boy+s/gents/gentlemen/m/guys) |
    minority/minorities/veteran+s/eoe/eeo/encourage+d+s/diversity/equal/dorm+s/dormitory/pod+s/capsule+s/bunk+s/
    connector+s/coupling+s/adapter+s/thread+s/plug+s/fitting+s
  sought: >-
    @role | candidates/applicants/staff/tenants/guests/workers/drivers/engineers/marketers/teachers/nurses/
    executives/officers/assistants/cleaners/helpers/guards/students/professionals/occupant+s/travelers/travellers/
    flatmates/housemates/roommates/promoters/operators/agents/telecaller+s/therapist+s/fresher+s/graduates/
    employees/doctors/attendants/cashiers/receptionists/waiters/personnel/partner/person/coach
  preferred: >-
    [are/is|will/would be] [strongly/highly/much/most/more] (preferred/preferable/preffered/prefered/preferably/desirable|
    an [added] advantage|given [first/more] (preference/priority)) | will (get/have) [first/an] (preference/priority/advantage)
  prefer: >-
    prefer+s+ably+ed+red+able/ideally | preference/priority [will be|is] [given] to/for | (preferred/preference) [:/-]
  country: >-
    uk/us/usa/canada/australia/ireland/india/philippines/nepal/pakistan/america/britain/england/europe/uae/gcc/
    saudi/kerala | new zealand | south africa | the uk/us/usa/philippines
  citizens: >-
    nationals/national/nationality/nationalities/natives/origin/expat+s/expatriates | passport+s [holder+s]
  nation: >-
    @origin | qatari/kuwaiti/omani/bahraini/arab/arabic/asian/sinhalese | south african | sri lankan
  occupants: children/kids/child/infants/toddlers/babies/minors

rules:
  exclusion.only (one sex):
    favours: true
    harm: exclusion
    severity: high
    confidence: 0.88
    within: [job, letting, unknown]
    match: |
      ^ <[preferred/required] (gender/sex) [preference/required/requirement] [:/-] [-] [only/preferably] @one_sex [only/preferred]> ($|age+d)
      ^ <(gender/sex) : (m/f) @is_gender> !or $
      (@sought|pharmacist/dermatologist/gynecologist/gynaecologist/physician/dentist/physiotherapist/radiologist/keeper) (,/-)
        <(male/female/lady) [only/preferred] @is_gender> $
      <@one_sex [solo/single/working] [@sought] [and children] only> ($|please/need/should/may/can/no/for/with/as/preferred/and/are)
      (^|for/to/accept+s+ing/hiring/host) <only [available/open/good/suitable] [for/to] [a/one/1..9] [single/working] @one_sex [[_] @sought]>
        ($|only/can/may/should/need/are/will/please/with/who/allowed/apply)
      @one_sex [solo/single/working] @sought only
      (strictly/exclusively) [for] @one_sex [@sought] ($|only/with/who/living)
      (can/will/we/i) only (host/accept/take/hire/consider/accommodate) [single] @one_sex
      (^|candidate+s/applicant+s/you/guest/tenant|@role) <(must/should/shall) [preferably] be [a/an] @qualities @a_sex> ($|and/with/aged/between/who/residing/living/of/not/within)
      for [a/one/1..9] [single/working] @a_sex [@sought] only
    excepting: "@one_sex only gym/floor/parking/carriage"
    unless: "@exempt | @both_sexes | @narrative | @about_one_person | (male/female/ladies/gents) toilet+s/washroom+s | beneficiaries/%/breeding/size+s/clothing/shoes/wear/salon/club/class+es/event+s"
    reason: "{words} admits people of one sex only."
    suggestion: Open it to everyone, or state the legal exemption that applies.
    flags: [Pharmacist (Female), "Gender: Male", This room is for female tenants only.]
    passes: ["Gender: Male/Female", Fit male couplings only., Female only 4 bed dorm]

  preference.wanted (one sex):
    favours: true
    harm: exclusion
    severity: high
    confidence: 0.84
    within: [job, letting]
    match: |
      (^^|:/-|@seek|for/required/needed/vacancy/urgently|need of|of a) [a/an/1..99/one/two/three] @qualities <(male/female/lady/gents) @is_gender [!@link _] [!@link _] @sought>
      (@seek|invite+s|looks for) [a/an/1..99/one/two/three] @qualities <@one_sex> ($|to/for/who/with/aged/between/from/as)
      (@seek|search) [a/an/one] @qualities <@a_sex> ($|to/for/who/with/aged/between/as/from)
      (^^|room/bhk/flat/apartment/accommodation/pg/bedspace _3) <for [1..9 [[-/or/to] 1..9]] [working/single] @one_sex [@sought]> ($|with/in/near/at)
      ^ @qualities <@one_sex> [are] (wanted/needed/required)
      (^|be) <[single] (male/female) @is_gender> [,] ($$|single/age+d/between/not/at/with/preferably/18..45)
      (, <(male/female) @is_gender> , !@sought|- <(male/female) @is_gender> $)
    excepting: |
      @one_sex [@sought] @preferred !(to/the/a/an/that/pronoun+s/name+s/term+s/by/it)
      ^^ nice/friendly/lovely/kind/helpful male/female host !(wanted/needed/required)
    unless: "@exempt | @both_sexes | @narrative | @about_one_person | i'm | i am | we are a/two | living with | (other/another/two/three/current) female/male"
    reason: "{words} asks for a person of one sex."
    suggestion: Open it to everyone, or state the legal exemption that applies.
    flags: ["Female Marketers wanted, good salary.", "Qualifications: Male, single, a graduate."]
    passes: ["Staff wanted, male or female.", I am a female professional with a spare room.]

  preference.stated (one sex):
    favours: true
    harm: exclusion
    severity: medium
    confidence: 0.86
    within: [job, letting, unknown]
    match: |
      (@one_sex|@a_sex) [@sought] @preferred !(to/the/a/an/that/pronoun+s/name+s/term+s/by/it)
      @prefer [be] [a/an] @qualities [single/working/veg/vegetarian] (@one_sex|@a_sex) [[_] @sought] !'s
    unless: "@exempt | @both_sexes | @narrative | study/survey"
    reason: "{words} favours people of one sex."
    suggestion: Remove the preference, and say only what is really needed.
    flags: ["Receptionist, preferably a lady.", Female candidates will be given preference.]
    passes: [Most women preferred the second design.]

  gender.family-status (marriage):
    subject: marital
    harm: exclusion
    severity: high
    confidence: 0.85
    within: [job, letting, unknown]
    match: |
      ^ <(marital/civil) status [:/-] [preferably/only] (single/married/unmarried)> !(or/and)
      (must/should/preferably) [preferably] <[be] (single/married/unmarried)> ($|and/with/without/male/female/woman/man)
      (married/unmarried) [candidates/applicants/men/women/persons/couples] only
      only (married/unmarried) (candidates/applicants/men/women/persons/couples)
      (male/female) (,/and) <single/married/unmarried> $
      (no bachelors|bachelors [are] [strictly] not allowed) !(degree+s)
    unless: |
      @exempt | @narrative | @about_one_person | @immigration | spouse/sign/spaced
      (bed+s/entry/visa+s/room+s) (must/should/preferably) | (to/you) (claim/qualify/file/get/receive)
      (this/the) [_2] (allowance/benefit/relief) | tax (purposes/year/return/status)
    reason: "{words} judges people by whether they are married."
    suggestion: Remove it, and state the hours or the terms that apply to everyone.
    flags: [The driver must be married., "Marital status: Single"]
    passes: [Each form must be single spaced.]

  gender.family-status (preferred):
    subject: marital
    harm: exclusion
    severity: medium
    confidence: 0.82
    within: [job, letting, unknown]
    match: |
      (married/unmarried) [candidates/applicants/men/women/persons/couples] @preferred !(the/a/an/to)
    unless: "@exempt | @narrative"
    reason: "{words} favours people by whether they are married."
    suggestion: Remove the preference.
    flags: [Unmarried candidates will be given preference.]
    passes: [Married couples preferred the larger flats.]

  exclusion.children:
    subject: children
    harm: exclusion
    severity: high
    confidence: 0.85
    within: [letting]
    match: |
      (^|sorry/strictly/and/please/absolutely) <no [_ (,/or/and) [no]] [small/young] @occupants [(under/below) [the age of|age] 1..18 [@old|@yrs]]>
        ($|please/allowed/permitted/or/and/no/anywhere/in/sorry)
      [small/young] @occupants [,] [(under/below) [the age of] 1..18 [@old|@yrs]] [,] [are/is] [strictly] not (allowed/accepted/permitted/welcome)
        !(in/on/to/near/unless/without)
      (@dont|unable to) (allow/accept/host/accommodate/take|rent/let to) [_ (or/and)] [small/young] @occupants
      adult+s only
      guest+s (must be (at least|over/above)|(under/below)) 10..16 @old
    unless: "@exempt | (i/we) (have/has) no | @there_is_no | @bathing | unattended/unaccompanied/unsupervised/licence/license"
    reason: "{words} turns away families with children, which may be unlawful."
    suggestion: Describe the home and its hazards, and let parents decide.
    flags: ["Double room, no pets or children.", We do not allow children in this apartment.]
    passes: [Children are not allowed in the pool room after six.]

  nationality.native-speaker (in adverts):
    subject: language
    harm: exclusion
    severity: medium
    confidence: 0.8
    within: [job, unknown]
    match: |
      @language [-/:/,] native speaker => fluent @language speaker
      @language [-/:/,] native speakers => fluent @language speakers
      native [us/uk/british/american] [@language [(,/or/and) @language]] speaker+s/speaking => fluent ...
      native @language (,/or/and) _8 speaker+s => fluent ...
      (be/a/for/need+s/seek+s/hiring) <native> (teacher+s/tutor+s/translator+s/copywriter+s)
      (a/an) <native [us/uk/british/american] @language>
      native [us/uk/british/american] @language => fluent ...
      native [command/knowledge] (in/of) @language
      @language [language] (must/should be|as|is|as a) [your/their/his/her/a/the] (mother/native tongue/language|first/home language)
      (mother tongue|first/native language) [:/-/is|must/should be] @language
      @language [-/:/,] (mother tongue|mothertongue|first/home language)
      @language natives
      (^|be/a/an) <@language [-/:/,] native> ($|only/and/with/required/speaking)
    excepting: |
      (non/near/like) native | native _3 (level/like/equivalent/standard/proficiency/fluency) |
        (level/standard/fluency/proficiency/equivalent) _4 (native|mother tongue) _2 | (mother tongue|first language) level |
        native @language (cuisine/food/plant+s/species/culture/word+s/name+s/people/art/app+s/translation+s)
    unless: |
      (not/don't/needn't) [_3] native | or [_2] (fluent/equivalent/near/bilingual/proficient/c2/c1/excellent/advanced/fluency/similar)
      (fluent/bilingual/proficient/excellent/c1/c2) [_2] or [a] (native|mother tongue)
      (with/by/from/to/among/than) [a/our/other] native [_] speakers | whose/students/learners/pupils
      @exempt
      @narrative
    reason: "{words} asks where someone grew up, not how well they speak."
    suggestion: State the level of the language that the work needs.
    flags: [English native speaker, French must be your mother tongue.]
    passes: [You write native-level German., You will practise with native speakers.]

  nationality.restricted:
    subject: nationality
    harm: exclusion
    severity: high
    confidence: 0.78
    within: [job, letting, unknown]
    match: |
      ^ <(filipino/filipina/indian/pakistani/european/western/nepali/filipinos/indians/europeans/westerners/arabs/malaysians/locals) only> ($|please/need)
      (@nation|@country) [(,/or/and) (@nation|@country)] @citizens (only/exclusively|@preferred|is a plus)
      (only/exclusively|@prefer) [for/to] @nation [(,/or/and) @nation] (@citizens|candidates/applicants/family/families/couple/tenant+s/bachelor+s)
      (@seek) [a/an] <@nation [(,/or/and) @nation] national+s> ($|to/for/as/with/who)
      @nation (candidate+s/applicant+s/tenant+s/family/families/couple) (only|@preferred)
      ^ <[preferred] nationality [:/-] [only/preferably] @nation>
      (must/should) be [an] indigene+s of
      (must/should) be of @nation (origin/descent/nationality/extraction)
    unless: "@exempt | @narrative | @about_one_person | @immigration | clearance/eligible/eligibility/authorized/authorised/resident+s/pr | right to work"
    reason: "{words} selects people by their nationality."
    suggestion: Ask only for the right to work or to rent.
    flags: [This post is open to Indian nationals only.]
    passes: [Applicants must have the right to work in Ireland.]

  preference.wanted (one religion):
    subject: religion
    harm: exclusion
    severity: high
    confidence: 0.85
    within: [job, letting, unknown]
    match: |
      ^ <religion [:/-] [preferably/only] (@faith|islam/christianity/hinduism/judaism/buddhism)>
      (@faith|muslimah) [@sought|family/families] (only|@preferred)
      (must/should) be [a/an] [devout/practising/practicing/committed/active] @faith ($|and/with/person)
      @prefer [a/an] [roman/devout/practising/practicing] @faith ($|@sought|family)
    unless: "@exempt | @narrative | @about_one_person"
    reason: "{words} makes a religion a condition."
    suggestion: Remove it, or state the legal exemption that applies.
    flags: ["Religion: Christian", "Cashier wanted, preferably a Muslim."]
    passes: [We close for Christian and Muslim holidays.]
