# Context that rules share. The engine applies the first five lexicons to every rule.
lexicons:
  # Anywhere in the sentence, unless a word such as "but" lies between it and the finding.
  comment: >-
    myth+s/misconception+s/stereotype+s/stereotyping/stereotypical/prejudice+s+d/bigot+s+ry+ed/
    sexist/sexism/racist/racism/ageist/ageism/ableist/ableism/classist/homophobic/homophobia/
    transphobic/xenophobic/xenophobia/antisemitic/antisemitism/islamophobic/islamophobia/misogyny/
    misogynistic/misogynist/discriminatory/discrimination/discriminate+s+d/discriminating/slur+s/
    derogatory/pejorative/demeaning/dehumanising/dehumanizing/patronising/patronizing/trope+s/
    microaggression+s/tribunal/lawsuit/sued/fined/apologised/apologized/debunk+s+ed/disproved/
    disproven/unlawful+ly/harassment/biased/wrongly/falsely/mistakenly/stigma/stigmatising/
    stigmatizing/condemn+s+ed/segregation/apartheid | jim crow | hate speech | anti semitic |
    (is/are/was/were/'s/be/considered|seen/regarded as) [_] illegal/offensive/untrue/false/nonsense/
    insulting/hurtful/baseless/unfounded/misconduct | (is/'s) [_] (wrong/unfair/unacceptable) (to|$) |
    (is/'s) [simply/just/really] not (true/okay/ok|a/an defence/defense/excuse) |
    isn't true | against the law | not be tolerated |
    outdated/dated/offensive/gendered/coded/harmful/exclusionary/loaded/obsolete
    term+s/word+s/wording/language/phrase+s/label+s/idea+s/view+s/belief+s/notion+s/title+s/remark+s/
    comment+s/assumption+s | gender neutral | inclusive language/wording/alternative+s |
    (unconscious/implicit/gender/age/racial/hiring) bias
  # The same, but only before the finding.
  frame: >-
    (idea+s/belief+s/notion+s/assumption+s/claim+s/view/suggestion+s/perception/lie/rumour/rumor/
    attitude/fiction/implication/cliche/cliché/narrative/remark+s/comment+s/joke+s) that |
    (said/wrote/claimed/alleged/argued/insisted/remarked/complained/joked/testified/believed/
    assumed/tweeted/shouted/declared/stated/ruled/recalled/implied/asserted) !, |
    (was/were/been/being/got) told/called/labelled/labeled/branded/dismissed/mocked |
    (told/called) him/her/me/them | used to think/believe/say/be/call/read |
    (some/many/critics/others/people) [people] [who] [still] think/believe/say/claim/assume/argue |
    (my/his/her/their) _ says/thinks/believes/claims | not found/shown/show/find/mean that |
    (calling/call) (someone/anyone/people/somebody) | (is/are) [also] (called/nicknamed) |
    (@dont|never/nor|(nobody|no one) should/may) [_] say/assume/write/call/describe/refer/tell/
    specify/state/imply/suggest/claim/think/believe/mean/presume/label/advertise |
    (avoid/stop/reject/challenge/replace/remove/removed/replaced/ban/banned/drop/dropped)
    [_2] (saying/writing/assuming/calling/describing/term+s/word+s/wording/phrase+s/label+s/language) |
    (term+s/word+s/phrase+s/label+s/wording/language/expression+s/comments/remarks/statements)
    (like|such as) | the term/word/phrase/label/expression | no [_] evidence/proof/basis/truth | (sick/tired) of hearing |
    no such thing as | (inaccurate/incorrect/wrong/misleading/unfair/mistake) to
    (say/claim/assume/suggest/think) |
    not (true|the case) | (sign+s/advert+s/ad+s/listing+s/notice+s) (reading/saying/read/stating) |
    prefer _3 to | (formerly/once/then/previously/historically) (known/called/termed/referred) | accused of
  # Directly before the finding.
  denial: >-
    not all/every/just/only | (@dont need/have|needn't|need not|no need) [to] be [a/an] |
    whether [or not] [you are|you're] | neither/nor | not (a/an) | regardless of |
    rather than | instead of | replace/replacing | (write/say/use/prefer) _3 [,] (not/never/for)
  # With a term's replacement in the same sentence, shows that the term is only being discussed.
  advising: write/say/use/prefer/replace/instead/rather/avoid/not/becomes
  # Directly before a comment, which it disarms: "It is not sexist to say ...".
  negation: (not/isn't/don't/never) [being/a/to] [sound/be]
  # Makes words in quotation marks a quotation, rather than emphasis.
  quoting: >-
    said/says/say/saying/wrote/writes/write/writing/read/reads/reading/told/tells/called/calls/call/
    asked/quote+s+d/term+s/word+s/wording/phrase+s/label+s+led+ed/avoid/replace+s+d/instead/use+s+d/
    using/described/describes/title+d/song/album/film/novel/book/episode/poem/play/headline/
    example+s/nickname/means/meant/remove+d/change+d/stated/added/according/heard/flag+s+ged | rather than |
    such as

  dont: >-
    don't/doesn't/didn't/won't/can't/cannot/shouldn't/mustn't/wouldn't/couldn't |
    do/does/did/will/can/should/must/would/could/may/shall not
  cant: can't/cannot/couldn't | can/could not/never | are unable/incapable to/of | will never
  are: are/aren't/re | tend to be | can be | will [always] be | seem [to be] | are known to be
  really: >-
    all/just/simply/always/so/too/often/usually/generally/typically/naturally/inherently/innately/
    mostly/far/much/very/really/basically/notoriously/obviously/frankly/biologically/genetically/
    fundamentally/plain/rather/pretty/more/also/such/totally/inevitably/clearly | by nature |
    a bit/little/lot | nothing but | a bunch of
  seek: >-
    (looking/searching/look) for | seek+s+ing/need+s/want+s/require+s/hiring/recruiting/wanted/
    hire/recruit | (we're/are) after | in search/need of
  # Up to three items of a list, before its next one.
  items: "_ [_] (,|[,] and) [_ [_] (,|[,] and)] [_ [_] (,|[,] and)]"
  # Up to two words that describe whoever is named next.
  described_as: "[!@link _ [,/and]] [!@link _ [,/and]]"
  link: to/for/with/of/in/on/at/by/from/about/who/that/more/help/support
  # Shows that a claim about a group reports a measurement, or concerns animals.
  evidence: >-
    %/percent/statistics/statistically/rate+s/study/survey/data/figures/average/species/breeding/
    mating/nest+s+ing/herd+s/larvae/territorial
  # Shows that someone is being chosen for a job, a home or a service.
  selection: >-
    apply/applying/applicant+s/application+s/candidate+s/hire+s+d/hiring/recruit+s+ing+ed+ment/
    role+s/position+s/job+s/vacancy/vacancies/post+s/interview+s+ed/shortlist+ed/promotion+s/
    promote+d/employ+ed+ment/staff/employee+s/tenant+s/tenancy/rent+al/let/lease/room+s/flat+s/
    apartment+s/flatshare/houseshare/housemate+s/flatmate+s/roommate+s/property/wanted/required/
    team/cv+s/resume+s/salary/training/management/leadership/considered/shift+s/work/house/building
  # Grounds on which the law lets a group be singled out. Most hold for some traits only:
  # personal care may call for a woman, but never for someone white.
  exempt: "@exempt_any | @exempt_trait"
  exempt_any: >-
    occupational requirement/qualification | bona fide | bfoq/gor | equality act |
    by/under [current/federal/the] law | legal requirement+s/reason+s | schedule 9 |
    legally !([_2] [to] work/reside/live|allowed/entitled/eligible/authorized/authorised/able/resident/single/married) |
    statutory !(benefit+s/leave/holiday+s/deduction+s/contribution+s/bonus) | exemption | exempt under/from |
    positive/affirmative action | underrepresented | under represented |
    casting !(operator+s/machine+s/worker+s/plant/factory/shop) | actor+s/actress+es/audition+s/portray/voiceover |
    to play | clinical/research trial+s/study | scholarship+s/bursary/bursaries
  exempt_trait:
    gender: >-
      refuge/survivors/victims/rape/choir | @shelter | domestic abuse/violence | personal/intimate care |
      changing/locker/fitting room+s | @dormitory | @clergy
    age: >-
      hopa/licensing/choir | legal age/limit | government funding | @dormitory |
      apprentice+s+ship+ships/traineeship+s _8 16 | retirement/senior community/village/living/housing/development
    disability: guaranteed interview | disability confident
    nationality: itar/legally | government funding
    religion: "@clergy"
  shelter: (^^|!(animal/dog/cat/pet/bus) _) shelter
  # Lodging that comes with a job is no reason to choose who gets the job.
  dormitory: (^^|!(free/company/staff) _) dormitory/dorm+s !([is/are|will be] provided/included)
  clergy: chaplain/priest/imam/rabbi/pastor/clergy/vicar
  # The same, with what else shows that a limit outside an advert is an ordinary one.
  lawful: "@exempt | @ordinary_any | @ordinary_trait"
  ordinary_any: >-
    syndrome/disease/cancer/diabetes/breeding/participants/volunteers/donor+s/screening/
    vaccine+s/vaccination/dose+s/medication/symptoms/fellowship+s |
    (this/the/our/these/a/an) [_3] (survey/mentoring|award+s !winning) | (survey/mentoring/award+s) (is/are/for/scheme+s/programme+s/program+s) |
    (staff/employee/professionals/'s/this/the) network !(engineer/team) |
    support/peer group+s | (this/the/these) [_2] visa+s/permit+s
  ordinary_trait:
    gender: "@entitlement | @contest | @exposure | @bathing | toilet+s/restroom+s/ward+s/mammogram+s"
    age: "@entitlement | @contest | @exposure | @concession | @bathing | ward+s/mammogram+s | sheltered/supported housing"
    disability: "@entitlement | @contest | @concession | toilet+s/restroom+s/sauna | sheltered/supported housing"
    socioeconomic: "@entitlement | @concession | sheltered/supported housing"
    nationality: "@entitlement | @contest | @immigration | pending | security clearance"
    appearance: "@contest"
  entitlement: >-
    (benefit/allowance/grant/loan/credit/pension/subsidy/relief/scheme) (is/are) [only] (available/open/paid/payable/for) |
    (eligible/qualify/entitled) (for/to) [_3] (benefit+s/allowance/grant/loan/credit/pension/subsidy/relief) |
    state pension
  contest: prize/tournament/championship+s/category | (football/rugby/netball/masters/veterans) league
  # An employer who arranges the visa has no reason to ask for one nationality.
  immigration: >-
    (no/without) [_] visa+s/sponsorship |
    (^^|!(free/parking/guest) _) permit+s/visa+s/sponsor+ship !([sponsorship] [is/are|will be] provided/available/given/offered/arranged/included)
  bathing: (in/at/near/around/use/using) [_3] pool/tub | sauna/swim | swimming !pool+s
  exposure: radiation | x ray+s
  concession: (^^|!(staff/employee) _) discount+s | concession+s/railcard | (full/half/reduced) (price/fare+s)
  # Tells who is absent, and bars nobody.
  there_is_no: there (is/are/was/were/'s|_ be/been) [_] no | there $
  # Shows that fields such as "Sex: Male" describe one person, as in a CV or a medical record.
  about_one_person: name/dob/patient/deceased/missing | date of birth
  # Shows that the sentence tells of particular people or of the past, and advertises nothing.
  narrative: said/says/told | ^^ !(_99 @advert) _99 @past
  past: >-
    was/were/say/denied/accused/arrested/charged/became/had/served/worked/died/won/joined/founded/
    began/appointed/elected/resigned/retired/named/played/starred/announced/declined/confirmed/
    arrived/took/went/came/saw/gave/former/whose/century/met/killed/rescued/smiled/brought/asked/
    looked/replied/walked/stood/sat/knew/turned/nodded/laughed | works as | the late | called for |
    born !(after/from/between/in/no/and/again/leader/salesman) |
    (in/since/from/until/between/of) 1500..2025 | my father/grandfather/uncle/brother/mother/sister
  advert: >-
    (we/we're/i/i'm) [are/am] [now] (need/looking/hiring/seeking/require/recruiting) |
    ^ _ [_] [_] !(was/were) _ (wanted/needed/required) $ | ^ _ (wanted/needed/required) $ | must be
