rules:
  religion.requirement:
    subject: religion
    harm: exclusion
    severity: high
    confidence: 0.82
    match: |
      (must/should|expected/required to) (share/hold/have/uphold) [our/strong/good] <@faith (values/faith/beliefs/morals)>
      (@seek|candidates/applicants/tenants) _6 <with [strong/good] @faith (values/morals/beliefs)>
      (must|expected/required to) <(attend church|go to church|believe in god|attend [_] (prayer+s/mass|bible study))>
      (prayer+s|bible study|church attendance) _3 (is/are) (mandatory/compulsory|required of/for all)
      no (hijab+s/headscarves/headscarfs/turban+s/kippah+s/yarmulke+s/burqa+s/burka+s|
        religious headwear/dress/clothing|religious head coverings) !(were/was)
      (hijab+s/headscarves/turban+s/kippah+s/yarmulke+s|religious headwear/dress|religious head coverings) _6
        ((are/is) (banned/prohibited/forbidden/unprofessional)|(are/is) not allowed/permitted|may/must not be worn)
      (must|required to|have to) (remove|take off) [her/his/their/your/any/the] (hijab+s/headscarf/headscarves/turban+s/kippah)
      (no|not) (time off|breaks/leave) _3 for (prayer+s/ramadan/eid/diwali/sabbath|religious _)
    unless: |
      @lawful
      @narrative
      ministry/diocese/parish/congregation/mri/surgery/france/law
    reason: "{words} makes a religion, or giving one up, a condition."
    suggestion: Remove the condition, and allow for religious dress and observance.
    flags: [Staff must share our Christian values., Hijabs and turbans are not permitted.]
    passes: [Hijabs and turbans are welcome with the uniform.]

  religion.slur:
    subject: religion
    harm: stereotype
    severity: high
    confidence: 0.9
    match: |
      kike+s/yids/heeb+s/muzzie+s/muzrat+s/mudslime+s/christfag+s/papists
      bible (thumper+s/basher+s)
      (jew/jewed/jewing) [him/her/them/me/us/you] down
      (christ killer+s|jesus freak+s|godless heathen+s)
      islam is [a/an] [_] (cancer/disease/evil/violent/barbaric|death cult|religion of hate/violence/terror)
    doubt: 1500..1899 | century
    reason: "{words} is an insult to people of a religion."
    suggestion: Remove it, and use the name that believers use.
    flags: [The landlord is a bible thumper.]
    passes: [The landlord is a Baptist.]

  religion.default-weak:
    subject: religion
    harm: wording
    severity: low
    confidence: 0.45
    match: |
      christian name => first name
      christian names => first names
      moslem => Muslim
      moslems/mohammedans => Muslims
    reason: "{words} is dated, or takes one religion as the default."
    suggestion: Use the current, neutral word.
    flags: [Enter your Christian name.]
    passes: [Enter your first name.]

  sexual_orientation.slur:
    subject: orientation
    harm: stereotype
    severity: high
    confidence: 0.92
    match: |
      faggot+s/fags/poofter+s/lezzer+s/lesbo+s/homos/sodomite+s
      (a/that/you/fucking/bull) <fag/dyke/homo/poof> ($|who/and/like)
      (batty boy+s|fudge packer+s|no homo $)
    unless: >-
      gravy/peas/cooked/ate/dinner/meatball+s/pork/smoke+d/smoking/cigarette+s/packet/firewood/island/greek/greece/river/water/
      flood+s/sea/built/wall/ditch/lit
    reason: "{words} is a homophobic slur."
    suggestion: Remove it.
    flags: [The bar is full of poofters.]
    passes: [Faggots and peas are on the menu.]

  sexual_orientation.demeaning (a dated term):
    subject: orientation
    harm: wording
    severity: low
    confidence: 0.8
    match: |
      sexual preference => sexual orientation
    unless: regardless/irrespective | without regard
    doubt: "@narrative"
    reason: "{words} is a dated term, which suggests that people choose their orientation."
    suggestion: That is the term that people use for themselves.
    flags: [We never ask about sexual preference.]
    passes: [We hire regardless of sexual preference.]

  sexual_orientation.demeaning:
    subject: orientation
    harm: stereotype
    severity: medium
    confidence: 0.8
    match: |
      (gay/homosexual/lgbt/lgbtq) (lifestyle+s/agenda)
      (that/this/it) ('s/is) <so gay>
      (too/so/obviously) (gay/camp/effeminate/butch/flamboyant) (for/to) [our/the/this/be/put/represent]
      (doesn't/don't|does/do not) (look/seem/act/sound) (gay|like a lesbian)
      (homosexuality|being gay/lesbian/bisexual) is [just] [a/an] (sin/disease/illness/disorder/choice/phase/
        perversion/abomination/unnatural/wrong/immoral|mental illness|lifestyle choice)
      (keep/hide) [their/your/his/her] (sexuality|sexual orientation) (private/hidden/quiet|to themselves/yourself)
      (flaunt+s+ing) [their/your/his/her] (sexuality/homosexuality)
      (admitted/avowed/practising/practicing) homosexual+s
      (straight/heterosexual/traditional) [married] (couples/people/men/applicants/tenants/families) (only/preferred)
      ^ <straight only> $
      (must/should) be <straight> _8 (applicant+s/candidate+s/tenant+s/married/single)
      (cure/cured/curing) (homosexuality|gay people|gays)
    unless: regardless/irrespective | without regard | (may/can|right to|choose to) keep/hide
    doubt: "@narrative"
    reason: "{words} treats being gay, lesbian or bisexual as a choice, a fault or something to hide."
    suggestion: Remove it, or use the words that people use for themselves.
    flags: [We do not approve of the gay lifestyle., Straight couples only.]
    passes: [Same-sex partners get the same benefits.]
