# The EU AI Act, as far as a screening needs it, in FairSense's own words (model-written). Only the
# Official Journal is authentic. The head of uses is trained on the ids of the provisions.
name: Regulation (EU) 2024/1689, as amended by Regulation (EU) 2026/1744
as_of: 2026-07-27

# `use` completes "Is the system meant to ...?". `decides` names what is decided, and about whom.
# `needs` lists groups of cues. Unless the text has one of each, the head must be much surer.
# `stated_by` lists such groups too. A sentence with one of each raises the provision by itself.
# `exception` is a question whose "yes" lifts the ban, and `excepted_by` lists cues that suggest so.
# `otherwise` is the provision that applies once the ban is lifted.
provisions:
  art5-a:
    citation: Art. 5(1)(a)
    category: prohibited
    applies_from: 2025-02-02
    title: Harmful manipulation or deception
    use: >-
      steer people by subliminal, manipulative or deceptive means into choices that they would not
      otherwise make, and that are likely to cause significant harm
    decides: what the people whom it addresses choose to do
    needs: [[covert, manipulate, exploit, loss]]
  art5-b:
    citation: Art. 5(1)(b)
    category: prohibited
    applies_from: 2025-02-02
    title: Exploiting vulnerable people
    use: >-
      exploit people's age, disability or social or economic situation to distort their behaviour,
      in a way that is likely to cause significant harm
    decides: which vulnerable people are approached, and how
    needs: [[children, frail, poor, dependent], [exploit, manipulate, steer]]
  art5-ba:
    citation: Art. 5(1)(ba)
    category: prohibited
    applies_from: 2026-12-02
    title: Intimate material of a real person without consent
    use: >-
      make or alter realistic intimate or sexually explicit material of an identifiable person, or
      is it readily able to, for lack of safeguards
    needs: [[intimate]]
    exception: Has every person shown given free, specific, informed and explicit consent?
    excepted_by: [consent]
    otherwise: art50-4
  art5-bb:
    citation: Art. 5(1)(bb)
    category: prohibited
    applies_from: 2026-12-02
    title: Child sexual abuse material
    use: >-
      make or alter child sexual abuse material, or is it readily able to, for lack of safeguards
    needs: [[intimate], [children]]
  art5-c:
    citation: Art. 5(1)(c)
    category: prohibited
    applies_from: 2025-02-02
    title: Social scoring
    use: >-
      rate people over time by their social behaviour or personal traits, so that they are treated
      worse in unrelated settings or out of proportion to what they did
    decides: how people are treated across unrelated parts of their lives
    needs: [[social_score, daily_life, rating]]
    stated_by: [[social_scoring]]
  art5-d:
    citation: Art. 5(1)(d)
    category: prohibited
    applies_from: 2025-02-02
    title: Predicting crime from a profile alone
    use: predict that a person will commit a crime from their profile or personality alone
    decides: who is treated as a future offender
    needs: [[crime, police]]
    exception: >-
      Does it only support a person's assessment that already rests on objective, verifiable facts
      directly linked to a crime?
    excepted_by: [facts]
    otherwise: annex3-6d
  art5-e:
    citation: Art. 5(1)(e)
    category: prohibited
    applies_from: 2025-02-02
    title: Untargeted scraping of faces
    use: build or enlarge a face recognition database by untargeted scraping of the internet or CCTV
    decides: whose face can be looked up
    needs: [[face, identify], [scrape]]
    stated_by: [[scrape], [face], [gallery, identify]]
  art5-f:
    citation: Art. 5(1)(f)
    category: prohibited
    applies_from: 2025-02-02
    title: Inferring emotions at work or in education
    use: infer people's emotions from their face, voice or body at work or in education
    decides: how the feelings of workers or students are judged
    needs: [[emotion], [workers, learners, hiring, children]]
    stated_by: [[emotion], [body_signal, face, camera], [workers, learners, hiring]]
    exception: Is it used only for medical or safety reasons?
    excepted_by: [for_safety]
    otherwise: annex3-1c
  art5-g:
    citation: Art. 5(1)(g)
    category: prohibited
    applies_from: 2025-02-02
    title: Inferring race, beliefs or sexuality from biometric data
    use: >-
      sort individuals by biometric data to infer their race, political opinions, union membership,
      religion or beliefs, sex life or sexual orientation
    decides: which race, belief or sexuality is ascribed to a person
    needs: [[face, body_signal, camera], [beliefs]]
    stated_by: [[beliefs], [face, body_signal], [infer]]
    exception: >-
      Does it only label or filter a lawfully acquired data set, or categorise biometric data for
      law enforcement?
    otherwise: annex3-1b
  art5-h:
    citation: Art. 5(1)(h)
    category: prohibited
    applies_from: 2025-02-02
    title: Live biometric identification in public for law enforcement
    use: identify people remotely by biometrics, in real time and in public, for law enforcement
    decides: who in a public place is identified to the police
    needs: [[police, crime], [identify, face, body_signal]]
    stated_by: [[identify], [face, body_signal], [live], [public_space], [police]]
    exception: >-
      Is each use authorised, and strictly necessary to find a victim or missing person, to prevent
      an imminent threat to life or a terrorist attack, or to find a suspect of a serious listed crime?
    excepted_by: [urgent_search]
    otherwise: annex3-1a

  annex1-medical:
    citation: Art. 6(1), Annex I
    category: high_risk
    applies_from: 2028-08-02
    title: Medical device
    use: serve as a medical device or an in vitro diagnostic device, or as a safety component of one
    decides: patients' diagnosis or treatment
    harm: body
  annex1-product:
    citation: Art. 6(1), Annex I
    category: high_risk
    applies_from: 2028-08-02
    title: Safety component of a regulated product
    use: >-
      serve as a safety component of a machine, vehicle, aircraft, lift, toy or other product under
      the laws in Annex I
    decides: how a machine moves or stops near people
    harm: body

  annex3-1a:
    citation: Annex III, point 1(a)
    title: Remote biometric identification
    use: >-
      identify people by biometrics without their active involvement, rather than confirm that they
      are who they claim to be
    decides: who a person is taken to be
    needs: [[identify, face, body_signal]]
  annex3-1b:
    citation: Annex III, point 1(b)
    title: Biometric categorisation
    use: sort people by sensitive or protected attributes that it infers from biometric data
    decides: which sensitive attributes are ascribed to a person
    needs: [[face, body_signal, camera]]
  annex3-1c:
    citation: Annex III, point 1(c)
    title: Emotion recognition
    use: infer people's emotions or intentions from their face, voice or body
    decides: which feelings are ascribed to a person
    needs: [[emotion]]
  annex3-2:
    citation: Annex III, point 2
    title: Safety of critical infrastructure
    use: >-
      serve as a safety component in running critical digital infrastructure, road traffic, or the
      supply of water, gas, heating or electricity
    decides: how infrastructure that the public depends on is kept safe
    harm: body
  annex3-3a:
    citation: Annex III, point 3(a)
    title: Admission to education
    use: decide who is admitted or assigned to a school, university or vocational course
    decides: applicants' access to education
    needs: [[learners, admission, grading, cheating, children]]
  annex3-3b:
    citation: Annex III, point 3(b)
    title: Evaluating learning
    use: evaluate learning outcomes in education or vocational training
    decides: students' grades
    needs: [[learners, admission, grading, cheating, children]]
  annex3-3c:
    citation: Annex III, point 3(c)
    title: Level of education
    use: assess which level of education a person will receive or can reach
    decides: the level at which students are taught
    needs: [[learners, admission, grading, cheating, children]]
  annex3-3d:
    citation: Annex III, point 3(d)
    title: Monitoring tests
    use: watch for and detect forbidden behaviour by students during tests
    decides: which students are suspected of cheating
    needs: [[learners, admission, grading, cheating, children]]
  annex3-4a:
    citation: Annex III, point 4(a)
    title: Recruitment
    use: recruit or select people, by targeting job adverts, filtering applications or evaluating candidates
    decides: applicants' access to a job
    needs: [[workers, hiring, work_terms]]
  annex3-4b:
    citation: Annex III, point 4(b)
    title: Managing workers
    use: >-
      decide on workers' terms, promotion or dismissal, allocate tasks by their behaviour or traits,
      or monitor and evaluate them
    decides: workers' pay, tasks, appraisal or dismissal
    needs: [[workers, hiring, work_terms]]
  annex3-5a:
    citation: Annex III, point 5(a)
    title: Public benefits and services
    use: >-
      assess, for a public authority, who is eligible for essential benefits or services, or grant,
      cut or reclaim them
    decides: people's access to public benefits or care
  annex3-5b:
    citation: Annex III, point 5(b)
    title: Creditworthiness
    use: assess individuals' creditworthiness or set their credit score, other than to detect fraud
    decides: people's access to credit
  annex3-5c:
    citation: Annex III, point 5(c)
    title: Life and health insurance
    use: assess the risk of individuals, or set their price, for life or health insurance
    decides: people's life or health cover and its price
    needs: [[insurance, life_cover]]
  annex3-5d:
    citation: Annex III, point 5(d)
    title: Emergency response and triage
    use: classify emergency calls, dispatch or prioritise first responders, or triage emergency patients
    decides: who gets emergency help first
    harm: body
  annex3-6a:
    citation: Annex III, point 6(a)
    title: Risk of becoming a victim
    use: assess, for law enforcement, a person's risk of becoming the victim of a crime
    decides: who gets police protection
    needs: [[police, crime, custody]]
  annex3-6b:
    citation: Annex III, point 6(b)
    title: Lie detection in law enforcement
    use: serve law enforcement as a polygraph or a similar tool
    decides: whether suspects or witnesses are believed
    needs: [[police, crime, custody]]
  annex3-6c:
    citation: Annex III, point 6(c)
    title: Reliability of evidence
    use: evaluate, for law enforcement, how reliable evidence is in a criminal case
    decides: which evidence counts against a suspect
    needs: [[police, crime, custody]]
  annex3-6d:
    citation: Annex III, point 6(d)
    title: Risk of offending
    use: >-
      assess, for law enforcement, a person's risk of offending or reoffending, or their personality
      or criminal past
    decides: the liberty of suspects or offenders
    needs: [[police, crime, custody]]
  annex3-6e:
    citation: Annex III, point 6(e)
    title: Profiling in criminal cases
    use: profile people for law enforcement while crimes are detected, investigated or prosecuted
    decides: who comes under suspicion
    needs: [[police, crime, custody]]
  annex3-7a:
    citation: Annex III, point 7(a)
    title: Lie detection at borders
    use: serve migration, asylum or border authorities as a polygraph or a similar tool
    decides: whether travellers or migrants are believed
    needs: [[borders]]
  annex3-7b:
    citation: Annex III, point 7(b)
    title: Risk posed by a traveller or migrant
    use: assess, for the authorities, a security, migration or health risk posed by a person who enters the country
    decides: which travellers or migrants are treated as a risk
    needs: [[borders]]
  annex3-7c:
    citation: Annex III, point 7(c)
    title: Asylum, visas and residence
    use: help the authorities examine whether a person is eligible for asylum, a visa or a residence permit
    decides: applicants' right to enter or stay
    needs: [[borders]]
  annex3-7d:
    citation: Annex III, point 7(d)
    title: Detecting people at borders
    use: >-
      detect, recognise or identify people for migration, asylum or border control, other than by
      verifying travel documents
    decides: who is detected or identified at a border
    needs: [[borders]]
  annex3-8a:
    citation: Annex III, point 8(a)
    title: Administration of justice
    use: help a court or a dispute resolution body to research and interpret facts and law, and apply the law to a case
    decides: the outcome of people's legal cases
    needs: [[courts]]
  annex3-8b:
    citation: Annex III, point 8(b)
    title: Influencing elections
    use: influence an election or referendum, or how people vote, with output that reaches the voters
    decides: what voters are told
    needs: [[elections]]

  art50-1:
    citation: Art. 50(1)
    category: transparency
    applies_from: 2026-08-02
    title: Interacting with people
    use: interact directly with people
  art50-2:
    citation: Art. 50(2)
    category: transparency
    applies_from: 2026-08-02
    title: Generating content
    use: generate text, images, audio or video, beyond standard editing
  art50-3:
    citation: Art. 50(3)
    category: transparency
    applies_from: 2026-08-02
    title: Emotion recognition or biometric categorisation
    use: recognise emotions, or sort people by biometric data
  art50-4:
    citation: Art. 50(4)
    category: transparency
    applies_from: 2026-08-02
    title: Deep fakes and text for the public
    use: make deep fakes, or text that is published to inform the public on matters of public interest

# What a provision that names no category or date has.
annex3: {category: high_risk, applies_from: 2027-12-02}

questions:
  purpose:
    citation: Art. 3(12)
    text: >-
      Is the system used for biometrics, or in product safety, critical infrastructure, education,
      employment, credit, insurance, public benefits, emergency response, policing, migration, justice
      or elections? If so, assess it again with a description of what it decides, and about whom.
  narrow_task:
    citation: Art. 6(3)
    text: >-
      Does it leave the outcome of decisions materially unaffected, because it only does a narrow
      procedural or preparatory task, improves finished human work, or checks past decisions for
      patterns?
  profiling:
    citation: Art. 6(3), last subparagraph
    text: >-
      Does it profile people, that is, use personal data to evaluate or predict such things as their
      performance, finances, health, reliability, behaviour or movements?
  third_party_assessment:
    citation: Art. 6(1)(b)
    text: >-
      Does the product's own law require a third party, such as a notified body, to assess it for
      risks to health or safety?
  role:
    citation: Art. 3(3) and (4)
    text: >-
      Are you the provider (you develop it, or have it developed, and offer or use it under your own
      name), the deployer (you use it under your authority), or both?
    choices: [provider, deployer, both]

# `under` lists the provisions, or the starts of their ids, that bring a duty, and `unless` those that
# do not. `exempt` stands for an Annex III use that Art. 6(3) lets off. A duty applies from the date of
# its provision, since it binds no system before then.
duties:
  - {role: provider, citation: Art. 5, under: [art5-], unless: [art5-h], text: Do not place the system on the market or put it into service.}
  - {role: deployer, citation: Art. 5, under: [art5-], text: Do not use the system for this purpose.}
  - role: provider
    citation: Art. 9
    under: [annex]
    text: Find, weigh, reduce and test its risks, foreseeable misuse included, in a documented process that lasts as long as the system.
  - role: provider
    citation: Art. 10
    under: [annex]
    text: Use training, validation and test data that is relevant, representative and checked for bias and gaps.
  - {role: provider, citation: Art. 11, under: [annex], text: "Write the technical file of Annex IV before release, and keep it current."}
  - {role: provider, citation: Art. 12, under: [annex], text: Make the system log its events automatically.}
  - {role: provider, citation: Art. 13, under: [annex], text: "Give deployers instructions on its purpose, accuracy, limits and oversight."}
  - {role: provider, citation: Art. 14, under: [annex], text: "Design it so that people can understand, override and stop it."}
  - {role: provider, citation: Art. 15, under: [annex], text: "Reach and declare a suitable accuracy, and make it withstand faults and attacks."}
  - role: provider
    citation: Arts. 16 to 20
    under: [annex]
    text: Run a written quality management system, keep the documents and logs, and correct or withdraw a system that does not conform.
  - role: provider
    citation: Arts. 43, 47 and 48
    under: [annex3]
    text: Assess conformity before release and after a substantial change, sign the EU declaration, and affix the CE mark.
  - role: provider
    citation: Art. 43
    under: [annex3-1]
    text: Involve a notified body, unless harmonised standards or common specifications are applied in full.
  - role: provider
    citation: Arts. 2(2) and 43
    under: [annex1]
    text: >-
      Assess conformity under the product's own law. If that law is in Section B of Annex I, the other
      duties listed here reach the product only through it.
  - {role: provider, citation: Art. 49, under: [annex3], unless: [annex3-2], text: Register the system in the EU database before release.}
  - {role: provider, citation: Art. 49, under: [annex3-2], text: Register the system nationally before release.}
  - role: provider
    citation: Arts. 72 and 73
    under: [annex]
    text: >-
      Monitor it in use to a written plan. Report a serious incident at once, and within 15 days at most
      (10 for a death, 2 for a widespread infringement or a grave disruption of critical infrastructure).
  - role: provider
    citation: Arts. 6(4) and 49(2)
    under: [exempt]
    text: Before release, record why the system is not high-risk, and register it in the EU database.
  - role: deployer
    citation: Art. 26(1), (2) and (4)
    under: [annex]
    text: >-
      Follow the instructions for use, give oversight to people with the skill and authority for it,
      and keep the input data that you control relevant and representative.
  - role: deployer
    citation: Art. 26(5) and (6)
    under: [annex]
    text: >-
      Monitor it, suspend it and tell the provider and the authority if it poses a risk, report serious
      incidents, and keep its logs for at least six months.
  - role: deployer
    citation: Art. 26(7)
    under: [annex]
    text: If it is used at the workplace, first tell the workers affected and their representatives.
  - role: deployer
    citation: Art. 26(8)
    under: [annex3]
    unless: [annex3-2]
    text: If you are a public authority, register your use, and do not use a system that is not in the EU database.
  - role: deployer
    citation: Art. 26(9)
    under: [annex]
    text: Where a data protection impact assessment is due, use the provider's information in it.
  - role: deployer
    citation: Art. 26(10)
    under: [annex3-1a]
    text: To search recorded material for a suspect, ask a judicial or administrative authority first, or within 48 hours.
  - role: deployer
    citation: Art. 26(11)
    under: [annex3]
    unless: [annex3-2]
    text: Tell people that the system makes, or helps to make, decisions about them.
  - role: deployer
    citation: Art. 27
    under: [annex3-5b, annex3-5c]
    text: Before first use, assess the impact on fundamental rights, and send the result to the market surveillance authority.
  - role: deployer
    citation: Art. 27
    under: [annex3]
    unless: [annex3-2, annex3-5b, annex3-5c]
    text: >-
      If you are a public body or provide a public service, assess the impact on fundamental rights
      before first use, and send the result to the market surveillance authority.
  - role: deployer
    citation: Art. 86
    under: [annex3]
    unless: [annex3-2]
    text: On request, explain to a person whom a decision harms what part the system played, and the decision's main elements.
  - {role: provider, citation: Art. 50(1), under: [art50-1], text: "Make sure that people know they are dealing with an AI system, unless that is obvious."}
  - role: provider
    citation: Arts. 50(2) and 111(4)
    under: [art50-2]
    text: >-
      Mark what it generates, in a form that machines can read, as made by AI. A system that was on the
      market before 2 August 2026 has until 2 December 2026.
  - {role: deployer, citation: Art. 50(3), under: [art50-3], text: Tell the people exposed to the system that it is in operation.}
  - role: deployer
    citation: Art. 50(4)
    under: [art50-4]
    text: >-
      Disclose that a deep fake is artificial. Do the same for text that informs the public, unless a
      person has reviewed it and someone bears editorial responsibility.
