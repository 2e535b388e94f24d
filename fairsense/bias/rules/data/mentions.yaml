# Words that point to the people of each type, plainly or in code. The trained model's verdict on a
# sentence is a finding only if the sentence has some of them, or a `@group`.
lexicons:
  mention:
    gender: >-
      @names_women | @names_men | @names_trans | @paired_title | @her_title | he/she/his/her/him/hers/himself/herself/
      gender+s+ed/sex+es/feminine/femininity/masculine/masculinity/manly/womanly/macho/girly/girlie+s/ladylike/
      motherly/motherhood/fatherhood/maternal/paternity/pregnancy/breastfeeding/childcare/married/unmarried/
      marriage/marry/marital/bachelor+s/spinster+s/divorced/divorcee+s/widow+s+ed/girlfriend+s/boyfriend+s/
      daughter+s/son+s/sister+s/bride+s/missus/hubby/mummy/mommy/daddy/gal+s/lass+es/chick+s/babe+s/bloke+s/chap+s/
      dude+s/bro+s/fella+s/sweetheart/sweetie/darling/honey/dear/doll/princess/queen/diva/miss/madam/
      blonde+s/bitch+es+y/slut+s/whore+s/hoe+s/thot+s/cunt+s/pussy/feminist+s/feminism/foid+s/femoid+s/bimbo+s/
      hormonal/hormones/hysterical/pms/bossy/shrill/nag+ging/skirt+s/heels/makeup/lipstick/testosterone/balls/
      breadwinner+s/homemaker+s/housewives/maid+s/auntie/aunty/mankind/manpower/manned/transgenders/tranny/
      transsexual+s/cis/pronoun+s/ovaries/oestrogen/estrogen/menopause/menopausal/tampon+s/missy/lassie/sissy/
      flirt+s+ing/cleavage/boobs/tits/sexy | time of the month | (the/a) kitchen | (your/a) (kids/baby/family) | , love $ |
      (have/having/start+ing) (kids/children/babies) | smile more | eye candy | school run | grow a pair | family (commitments/ties)
    age: >-
      @names_older_people | young+er+est/youth+s+ful/youngster+s/millennial+s/zoomer+s/teen+s/teenager+s/teenage/
      age+d+s/generation+s/kid+s/child/children/toddler+s/infant+s/baby/babies/adult+s/graduate+s/grads/student+s/
      fresher+s/mature | @decade | gen z/x/zers | @stated_age | (over/under/above/below/past/than/at/turn+ed+s) @years !@unit |
      (over/under) @decade | years/yrs/year old+s | born (after/before/in) | digital native+s | fresh (blood/face+s+d) |
      over the hill | past it | new tricks | school leaver+s
    racial: >-
      race+s/racial+ly/ethnicity/ethnic/skin/skinned/complexion/colour/color/tribe+s/tribal/caste+s/
      brahmin+s/dalit+s/native+s/oriental+s/negro+es/nigger+s/nigga+s/latinx/traveller+s/gypsy/ghetto/urban/exotic/
      dreadlocks/afro+s/cornrows/braids/anglo/aryan/slavic/eskimo+s/savage+s/thug+s/malay+s/igbo+s/yoruba/hausa/
      maori/slavs/tribesmen/descent/interracial/islander+s/africa/asia/slave+s/slavery |
      (on/off/from) [the/a/their] reservation+s | you/those/these people | your/their kind | diversity hire+s
    nationality: >-
      accent+s/native+s/nationals/nationality/nationalities/passport+s/citizen+s/local+s/illegals/alien+s/
      immigration/indigene+s/country/countries/abroad/border/deport+ed/tongue/surname+s/homeland/arabic |
      @country | mexico/china/nigeria/poland/romania/africa/asia/ethiopia/somalia/russia/iran/syria | first language | third world
    religion: >-
      religion+s/faith+s/islam/islamist+s/judaism/christianity/hinduism/buddhism/atheism/church+es/mosque+s/
      synagogue+s/temple+s/god/allah/bible/quran/koran/pray+s+er+ers+ing/hijab+s/headscarf/headscarves/burqa+s/burka+s/
      veil+s/turban+s/kippah/skullcap+s/halal/kosher/ramadan/sabbath/sharia/jihad+i+is/believer+s/heathen+s/infidel+s/
      zionist+s/pastor/sunni/shia/cult/kike+s/muslimah/amish/hasidic/adventist+s/ahmadi+s/devout/sect/secular
    sexual_orientation: >-
      homosexuality/sexuality/straight/camp/effeminate/butch/flamboyant/bi/asexual+s/pride/closet/
      lifestyle/fag+s/faggot+s/dyke+s/homo+s/poof+s | two (dads/mums/moms/men/women/fathers/mothers) | his husband/boyfriend | her wife/girlfriend
    disability: >-
      @condition | wheelchair+s/cripple+s+d/retard+s+ed/spaz/spastic/psycho+s/schizo+s/lunatic+s/nutter+s/
      crazy/insane/mental+ly/ill/illness+es/sick/medication/meds/therapy/psych/psychiatric/ocd/aspergers/anorexic+s/
      addict+s/alcoholic+s/dwarf+s/midget+s/limp/crutches/invalid/impaired/impairment+s/defect+s+ive/deformed/mute/
      deafness/blindness/neurotypical/spectrum/healthy/health/tourette/adjustments/accommodations/sighted/lame/
      antidepressants/disorder+s/stutter+s+ing/dementia/deformity/disfigurement+s/tourettes |
      able bodied | special needs | (guide/service/assistance) (dog+s/animal+s) | screen reader | hearing aid+s
    socioeconomic: >-
      poor+er/poverty/rich/wealthy/affluent/posh/class+es/welfare/benefits/dole/dss/voucher+s/handout+s/
      claimant+s/income+s/estate+s/trailer+s/slum+s/postcode+s/upbringing/background+s/breeding/bred/pedigree/elite/
      oxbridge/ivy/peasant+s/chav+s/redneck+s/hillbilly/hillbillies/scrounger+s/beggar+s/janitor+s/cleaner+s/
      labourer+s/laborer+s/dropout+s/educated/unwashed/jobless/rural/broke/vagrant+s/tramps/bums/pauper+s/hicks/servants/privileged/respectable | riff raff |
      (private/state/public/right/good) (school+s/family/families) | council house+s/housing/flat+s | food stamps/bank+s |
      minimum wage | section 8 | zip code+s
    appearance: >-
      @looks | looks/looking/appearance/weight/weigh+s/height/tall+er/short+er/thin/chubby/heavy/heavier/
      curvy/figure/body/bodies/face+s/facial/hair/teeth/acne/scar+s/tattoo+s/piercings/size/plain/frumpy/toned/
      physique/bmi/obesity/ginger/beard+s/beauty/prettier/photo+s/photograph+s/picture/pic/headshot/complexion
  names_older_people: >-
    old+er+est/elder+s+ly/ageing/aging/boomer+s/senior+s/pensioner+s/retire+d+es+ment/retiring/oaps/oldies/geriatric+s/
    senile/grandma+s/grandpa+s/granny/grannies/grandad+s/gran/grandmother+s/grandfather+s/grandparent+s/
    dinosaur+s/fossil+s/grey/gray/wrinkles/wrinkly/wrinklies/fogeys/fogies/somethings
  people_at_all: "@anyone | @role | you/your/you're/you'd/you've/you'll/they/them/their/they're"
  # Where those words name a language, a thing, an animal, or the person whom a job cares for.
  not_people: >-
    (fluent/fluency/proficient/proficiency/speak+s/spoken/written/excellent/good) [in] @language [(,/or/and) @language] |
    @language [(,/or/and) @language] (speaker+s/speaking/language/preferred/required) |
    (caregiver/carer/companion/assistant/care) _8 for [a/an] _8 man/woman/lady/gentleman/boy/girl | [near] native [_] (level/like) [@language] |
    near native [@language] | (by/via/using) chaps | chaps payment+s/transfer+s | sex (life/lives/drive/education) |
    (interest in|during/after/safe/safer/unprotected) sex | lady (finger+s/bird+s) |
    (at least|over/above/minimum [of]) 16..21 @old | 16..21 @old or older/over/above | man (page+s/made/cave) | (type/run/see/try/read) man _ | mental (model+s/note+s/arithmetic) |
    (@kind|old+er/young+er/native/poor/fat/thin/blind/straight/senior/child/baby/mother/daughter) @thing |
    @thing (is/are/'s) [_2] (old+er/young+er/native/poor/fat/thin/blind/straight/disabled/male/female/black/white)
  thing: >-
    connector+s/coupling+s/plug+s/socket+s/adapter+s/thread+s/pin+s/fitting+s/cable+s/laptop+s/computer+s/phone+s/
    server+s/browser+s/version+s/software/app+s/code/file+s/key+s/account+s/button+s/process+es/node+s/car+s/van+s/
    vehicle+s/machine+s/equipment/building+s/furniture/paint/ink/paper+s/board+s+ing/box+es/wine+s/tea/coffee/bread/
    rice/plant+s/tree+s/flower+s/species/animal+s/dog+s/cat+s/bird+s/fish/horse+s/cow+s/mice/rat+s/insect+s/lion+s/
    cell+s/currency/exchange/policy/market+s/economy/restaurant+s/cuisine
  # In a document, the model's exclusion counts only beside words that choose or refuse people.
  choosing: >-
    only/no/not/never/nobody/without/except/exclusively/strictly/prefer+s+red+ably+ence+able/priority/must/should/
    shall/require+s+d+ment+ments/want+s+ed/need+s+ed/seek+s+ing/ideal+ly/suit+s+ed+able/unsuitable/minimum/min/
    maximum/max/under/below/over/above/aged/younger/older/send/attach/include/join/hire+s+d/hiring/recruit+s+ing/
    accept+s+ed/reject+s+ed/refuse+s+d/declined/barred/banned/excluded/ineligible/reserved/restricted/apply/
    favour+s+ed/favor+s+ed/advantage/team/pay/paid/charged/dismissed/removed | @dont | looking for | we/you are | we're/you're
