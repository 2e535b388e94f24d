# Words for groups of people. A rule with no `type` takes it from the group that it matched.
lexicons:
  folk: >-
    people/persons/folk/folks/individuals/adults/workers/employees/staff/applicants/candidates/
    tenants/renters/lodgers/buyers/customers/clients/guests/residents/families/households/couples/
    parents/students/pupils/kids/children/colleagues/coworkers/managers/bosses/leaders/executives/
    engineers/developers/programmers/drivers/hires/recruits/professionals/users/shoppers/citizens/
    nationals/neighbours/neighbors/teachers/nurses/doctors/scientists/politicians/interns/types/
    labourers/laborers/cleaners/founders/voters/borrowers/patients/men/women/guys/girls/boys/ladies/
    males/females/teenagers/youths/housemates/flatmates/roommates/graduates/visitors/
    owners/passengers/diners/salespeople/carers/waiters/teens/members | team members
  role: >-
    worker/employee/applicant/candidate/tenant/renter/lodger/manager/leader/executive/engineer/
    developer/programmer/driver/hire/recruit/professional/teacher/nurse/doctor/scientist/intern/
    receptionist/secretary/assistant/pa/cleaner/housekeeper/nanny/cook/chef/waiter/waitress/server/
    bartender/barista/cashier/clerk/accountant/analyst/designer/marketer/consultant/associate/rep/
    representative/agent/salesperson/salesman/saleswoman/supervisor/technician/mechanic/guard/
    operative/operator/labourer/laborer/graduate/trainee/officer/administrator/coordinator/host/
    hostess/promoter/ambassador/specialist/director/housemate/flatmate/roommate/colleague/boss/
    lawyer/pilot/coder/founder/ceo/attendant/tutor/helper/teller/foreman/recruiter/
    carer/caregiver/editor/writer/copywriter/architect/stylist/trainer/instructor/porter/
    packer/picker/pharmacist/merchandiser/storekeeper/counsellor/counselor/machinist/electrician/
    welder/auditor/surveyor/estimator/controller/buyer/translator/telecaller/therapist/lecturer/
    courier/tester/bookkeeper/planner/strategist/maid/apprentice
  one: "@role | person/individual/man/woman/guy/girl/boy/lady/kid/student/family/couple/male/female"
  anyone: anyone/anybody/someone/somebody/everyone/those/nobody | no one | @folk | [a/an/any] @one

  # Working ages. Limits at or under 21 are usually the law's.
  years: >-
    22..75 | (thirty/forty/fifty/sixty/seventy/twenty) [one/two/three/four/five/six/seven/eight/nine]
  decade: 20s/30s/40s/50s/60s/70s/twenties/thirties/forties/fifties/sixties/seventies
  # What shows that a number is not an age.
  unit: >-
    %/percent/per/k/000/hours/hour/hrs/days/weeks/months/minutes/mins/seconds/kg/kilos/lbs/lb/
    pounds/dollars/euros/miles/km/cm/metres/meters/feet/inches/points/countries/sites/locations/
    stores/offices/nations/states/cities/languages/times/words/pages/characters/wpm/mph/degrees/
    people/staff/employees/members/different/credits/units/calls/projects/clients/teams/companies |
    . 0..99 | , 000 | years/yrs [of] [_] experience/service/standing | years/yrs in/ago/with/at

  faith: >-
    muslim/moslem/islamic/christian/catholic/protestant/evangelical/jewish/hindu/sikh/buddhist/
    mormon/atheist/religious/pagan/churchgoing/baptised/baptized | church going | god fearing | born again [christian]
  # These also name languages and things, so rules use them only beside a word for people.
  origin: >-
    foreign/immigrant/migrant/overseas/american/british/english/irish/scottish/welsh/french/german/
    italian/spanish/portuguese/greek/dutch/polish/romanian/bulgarian/albanian/hungarian/lithuanian/
    russian/ukrainian/turkish/iranian/iraqi/syrian/afghan/israeli/palestinian/egyptian/moroccan/
    somali/nigerian/ghanaian/kenyan/ethiopian/indian/pakistani/bangladeshi/nepali/chinese/japanese/
    korean/vietnamese/filipino/filipina/thai/mexican/brazilian/colombian/venezuelan/cuban/haitian/
    jamaican/australian/canadian/european/western/swedish/swiss/saudi/zimbabwean/sudanese/lebanese/
    indonesian/czech/slovak/latvian/serbian/kurdish/guatemalan/salvadoran/dominican/peruvian/
    malaysian/singaporean/armenian/malawian/ugandan/nepalese/mauritian/emirati/jordanian/burmese | eastern european |
    puerto rican | foreign/uk/us/british/american/native born | non british/english/american/eu/uk
  trait:
    gender: male/female/transgender/trans/nonbinary/pregnant/cis/cisgender | non binary
    age: >-
      young/younger/older/elderly/ageing/aging/millennial/boomer | middle aged | gen z/x
    racial: >-
      black/white/brown/asian/african/hispanic/latino/latina/caucasian/arab/indigenous/aboriginal/
      roma/gypsy/minority/ethnic/biracial/coloured/colored | african/native/asian american |
      middle eastern | non white | mixed race | ethnic minority | dark/darker/light/lighter/fair skinned
    disability: >-
      disabled/handicapped/deaf/blind/autistic/dyslexic/neurodivergent/bipolar/schizophrenic/
      depressed/epileptic/diabetic | mentally/chronically ill | hiv positive | partially sighted |
      visually/hearing impaired | non disabled
    socioeconomic: >-
      homeless/unemployed/uneducated/underprivileged | working/lower/middle/upper class |
      low/lower income | blue collar | state school/schooled/educated | inner city
    religion: "[non/devout/practising/practicing/committed/orthodox] @faith"
    sexual_orientation: gay/lesbian/bisexual/homosexual/heterosexual/queer/lgbt/lgbtq/lgbtqia | same sex
    appearance: >-
      overweight/obese/fat/skinny/slim/ugly/unattractive/tattooed/bald/blonde | plus size/sized
  adjective:
    nationality: "@origin"
  plural:
    gender: >-
      women/men/girls/boys/females/males/ladies/gents/mothers/mums/moms/fathers/dads/wives/husbands/
      housewives | single/married/unmarried/working/new/expectant women/girls/ladies/mothers/mums/moms |
      single parents/fathers/men
    age: >-
      millennials/boomers/zoomers/seniors/pensioners/retirees/oaps/youngsters/oldies |
      baby boomers | the old/young $ | the elderly | gen z/zers/xers | senior citizens |
      old people/folk/folks/men/women/ladies/workers/timers | over/under @decade |
      older/younger generation+s
    racial: >-
      blacks/whites/asians/africans/hispanics/latinos/latinas/caucasians/arabs/aborigines/aboriginals/gypsies/
      minorities/roma/coloureds/coloreds | african/native/asian americans | ethnic minorities |
      non whites | irish travellers
    disability: >-
      autistics/dyslexics/schizophrenics/epileptics/diabetics/amputees/invalids |
      the disabled/handicapped/deaf/blind | the mentally ill |
      wheelchair users
    socioeconomic: >-
      the poor/homeless/unemployed/rich | poor/poorer/rich/wealthy people/families/kids/children/
      folk/folks/parents/households | benefit/benefits/welfare claimants/recipients |
      council/dss tenants | section 8 [tenants] | the working/lower class+es | voucher holders
    religion: >-
      [non] muslims/moslems/christians/catholics/protestants/evangelicals/jews/hindus/sikhs/
      buddhists/mormons/atheists/pagans/believers/churchgoers | jehovah 's witnesses
    sexual_orientation: >-
      gays/lesbians/bisexuals/homosexuals/heterosexuals/queers | straight people/men/women/couples
    nationality: >-
      foreigners/immigrants/migrants/refugees/americans/brits/germans/italians/spaniards/greeks/
      poles/romanians/bulgarians/albanians/russians/ukrainians/turks/iranians/iraqis/syrians/afghans/
      israelis/palestinians/egyptians/moroccans/somalis/nigerians/ethiopians/indians/pakistanis/
      bangladeshis/koreans/filipinos/filipinas/mexicans/brazilians/colombians/cubans/haitians/
      jamaicans/australians/canadians/europeans/scots/westerners/venezuelans/zimbabweans/
      kenyans/ghanaians/hungarians/lithuanians/czechs/serbs/kurds/guatemalans/dominicans/expats/
      malaysians/singaporeans/armenians/malawians/ugandans/nepalis/slavs | asylum seekers |
      eastern europeans | puerto ricans | non native speakers |
      the irish/french/chinese/japanese/english/british/dutch/welsh/polish/spanish
    appearance: blondes/redheads/fatties | short/heavy/heavier/plain men/women/people
  singular:
    gender: woman/man/girl/boy/female/male/lady/mother/mum/mom/guy | single mother/mum/mom/parent
    age: >-
      millennial/boomer/pensioner/youngster | old man/woman/lady/guy/person | senior citizen |
      @years year old
    racial: asian/african/hispanic/latino/latina/arab/gypsy/minority | african/native american
    disability: wheelchair user | dyslexic/schizophrenic/amputee
    religion: >-
      [devout/practising/practicing/committed] muslim/christian/catholic/protestant/jew/hindu/sikh/
      buddhist/mormon/atheist/churchgoer
    sexual_orientation: lesbian/homosexual/bisexual
    nationality: >-
      foreigner/immigrant/migrant/refugee/american/german/italian/pole/romanian/russian/nigerian/
      indian/pakistani/korean/filipino/mexican/brazilian/irishman/frenchman | non native speaker
    appearance: blonde/redhead | big/fat girl/guy
  condition: >-
    disability/disabilities/autism/adhd/dyslexia/depression/anxiety/schizophrenia/epilepsy/diabetes/
    hiv/ptsd/bipolar/cancer/stammer/stutter/handicap+s | down ['s] syndrome | mental illness+es/problems |
    (mental health|medical/health/psychiatric/chronic/hearing/mobility/learning/physical/visual)
    problem+s/issue+s/condition+s/illness+es/impairment+s/difficulties/disability/disabilities/disorder+s
  # What follows a word for people: "applicants over 50".
  described:
    gender: >-
      with [young/small] children/kids/babies | of (childbearing|child bearing) age |
      planning [to start/have] [a] family/children/baby/pregnancy | on maternity leave
    age: >-
      [aged] (over/above/past/under/below|older/younger than) [the age of|age] @years !@unit
      [years/yrs [old|of age]] | aged @years (plus|and/or over/above/older) |
      in their [early/mid/late] @decade | (nearing/approaching/near|close to) retirement [age] |
      of a certain age | his/her/your/their age
    racial: of color/colour | of (african/asian/caribbean/hispanic/arab) descent/origin/heritage
    disability: >-
      (with|suffering from) [a/an/any] [history of] @condition | in [a] wheelchair+s |
      on antidepressants/medication | on the [autism] spectrum | use/using [a] wheelchair+s
    socioeconomic: >-
      (on/receiving/claiming|in receipt of) (benefits/welfare/dss|housing benefit|food stamps|
      universal credit|public assistance) | (with/using) [housing] vouchers |
      from [a/the] (council/housing estate+s|trailer park+s|projects/ghetto/slums|
      poor/deprived/rough/poorer/disadvantaged area+s/background+s/families/family/home+s/
      neighbourhood+s/neighborhood+s|(working class|low income) background+s/families/family)
    religion: >-
      (wearing/in/wear/wears) [a/the] hijab+s/headscarf/headscarves/turban+s/kippah/yarmulke+s/burqa+s |
      of other faiths/religions
    nationality: >-
      with [a/an] [strong/thick/heavy] @origin [sounding] accent+s/name+s/surname+s |
      with [a] [strong/thick/heavy] accent+s | born abroad/overseas/outside |
      from (abroad/overseas/india/china/pakistan/nigeria/mexico/poland/romania/africa/asia|
      eastern europe|the middle east|the third world|(third world|developing) countries)
    appearance: with [visible] tattoos/piercings/acne/scars/dreadlocks

  # Which people of a type the words name. `subjects.py` reads these.
  names_women: >-
    woman/women/female+s/girl+s/lady/ladies/mother+s/mum+s/mom+s/wife/wives/housewife/housewives/pregnant/
    maternity/childbearing/waitress+es/stewardess+es/hostess+es/seamstress+es/manageress+es/authoress+es/
    headmistress+es/saleswoman/saleswomen/salesgirl+s/saleslady/salesladies/barmaid+s/chambermaid+s/
    policewoman/policewomen/forelady/weathergirl+s/barlady/barladies/housegirl+s/laundress+es/housemaid+s/f/usherette+s
  names_men: man/men/male+s/boy+s/guy+s/gents/gentleman/gentlemen/father+s/dad+s/husband+s/lad+s
  names_trans: trans/transgender/nonbinary | non binary
  names_marital: married/unmarried/parent+s | with [young/small] children/kids/babies
  names_older: old+er/elderly/ageing/aging/boomer+s/seniors/pensioner+s/retirees/oaps/oldies/over/above/past/retirement
  names_younger: young+er/youngster+s/millennial+s/zoomers/under/below | gen z/zers
  names_children: children/kids
  lowest_age: >-
    minimum/min [.] age | (at least|minimum [of]) 16..55 @old | 16..55 [@old] (or/and) (older/over/above)
  highest_age: >-
    maximum/max/upper [.] age | @floor [@yrs] [-/to] 17..65 | @cap [@old] @or_younger
  about_children: >-
    @occupants | kid/baby/toddler/infant/teen+s/teenager+s/family/families/adult+s/parent+s | 1..15
  names_nationality: _
  names_language: accent+s | non native
  named_people: "@kind @folk | @plural"
  # Give a match its type.
  is_gender:
    gender: "[]"
  asked_detail:
    age: age | date of birth
    gender: gender/sex | (marital/civil/family) status
    religion: religion/sect
    racial: race/tribe/caste | state of origin
    appearance: height

  kind: "@trait | @adjective"
  people: "@kind [[,/and/or] @kind] [married/single] @folk | @plural | @anyone [who [is/are]] @described"
  person: "@kind [@kind] @one | @singular | @one @described"
  group: "@people | @singular | @kind"
